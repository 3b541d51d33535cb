import json

import pytest

from pipeline.scenarios.purple_loop.family import verify
from sandbox.fleet import hunt

EVENTS = [
    {"TimeCreated": "2026-03-04T10:00:00.000Z", "EventID": 1, "Hostname": "WS-1", "Image": "C:\\Windows\\CMD.exe"},
    {"TimeCreated": "2026-03-04T10:05:00.000Z", "EventID": 4624, "Hostname": "WS-1"},
    {"TimeCreated": "2026-03-04T11:00:00.000Z", "EventID": 1, "Hostname": "WS-2", "Image": "C:\\notepad.exe"},
]


@pytest.fixture
def events(tmp_path):
    path = tmp_path / "events.jsonl"
    path.write_text("".join(json.dumps(event) + "\n" for event in EVENTS) + "\n")
    return hunt.load(path)


def test_filters_chain_and_skip_events_without_the_field(events):
    assert events.where(EventID="1").where(Hostname="ws-1") == EVENTS[:1]
    assert events.where(lambda event: event["EventID"] > 1) == EVENTS[1:2]
    assert events.containing("Image", "cmd") == EVENTS[:1]
    assert events.between(EVENTS[1], "2026-03-04 11:00") == EVENTS[1:]


def test_grouping_and_counting(events):
    assert events.group_by("Hostname")["WS-1"].count_by("EventID") == {1: 1, 4624: 1}
    assert len(events.group_by("Image")) == 2


def test_a_built_verdict_is_one_that_the_verifier_reads(events):
    verdict = hunt.verdict("T1003.001", "WS-1", events.where(Hostname="WS-1"))
    attack = {**verdict, "entity_type": "host", "time_window": [EVENTS[1]["TimeCreated"]] * 2}
    assert verify(json.dumps([verdict]), {"attacks": [attack]}).is_passed
    with pytest.raises(ValueError, match="at least one event"):
        hunt.verdict("T1003.001", "WS-1", [])
