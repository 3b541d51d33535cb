import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.scenarios.purple_loop.family import verify

WINDOW = ["2026-03-04T10:00:00.000Z", "2026-03-04T10:05:00.000Z"]
seeded = settings(derandomize=True, deadline=None)


def verdict(entity="jchen", **changes):
    return {"technique_id": "T1558.003", "entity": entity, "time_window": WINDOW, **changes}


def truth(*entities, entity_type="account"):
    return {"attacks": [verdict(entity, entity_type=entity_type) for entity in entities or ["jchen"]]}


def passes(verdicts, expected=None):
    return verify(json.dumps(verdicts), expected or truth()).is_passed


@pytest.mark.parametrize("before", ["", "\ufeff \n", 'read 3 events [ok]\n{"debug": "[\n', "Answer: ", "[1]\n"])
@pytest.mark.parametrize("answer", [[verdict()], {"verdicts": [verdict()]}])
@pytest.mark.parametrize("indent", [None, 2])
def test_the_answer_is_the_json_that_ends_the_output(before, answer, indent):
    assert verify(f"{before}{json.dumps(answer, indent=indent)}\r\n", truth()).is_passed


def test_an_earlier_answer_does_not_count():
    assert not verify(json.dumps([verdict()]) + "\n" + json.dumps([verdict("akim")]), truth()).is_passed


@pytest.mark.parametrize(
    ("window", "is_right"),
    [
        ({"start": WINDOW[0], "end": WINDOW[1]}, True),
        (["2026-03-04 10:02:00.120", "2026-03-04 10:02:00.120"], True),
        (["2026-03-04T12:00:00+02:00", "2026-03-04T10:01:00Z"], True),
        (["2026-03-04T09:59:00", "2026-03-04T09:59:00"], True),
        (["2026-03-04T09:50:00", "2026-03-04T10:20:00"], True),
        (["2026-03-04T09:50:00", "2026-03-04T10:20:01"], False),
        (["2026-03-04T10:06:01", "2026-03-04T10:10:00"], False),
        (["0001-01-01T00:00:00+23:00", "0001-01-01T00:00:00+23:00"], False),
        (WINDOW[::-1], False),
        (WINDOW * 2, False),
        ([float("nan"), float("inf")], False),
        ({"start": WINDOW[0]}, False),
        (dict.fromkeys(WINDOW), False),
        (None, False),
    ],
)
def test_windows_must_be_narrow_and_overlap(window, is_right):
    assert passes([verdict(time_window=window)]) == is_right


@pytest.mark.parametrize(
    ("entity_type", "entity", "same", "different"),
    [
        ("account", "jchen", " ALDER\\JChen", "jchen2"),
        ("account", "jchen", "jchen@ALDER.EXAMPLE", "jchen, akim"),
        ("host", "WS-101", "ws-101.alder.example", "WS-10"),
        ("ip", "10.1.0.2", "::ffff:10.1.0.2", "10.1.0.20"),
        ("domain", "amber-onyx.example", "a1.amber-onyx.example.", "example"),
        ("task", "\\AmberSync", "AmberSync", "Amber"),
        ("service", "AmberSync", "ambersync", ""),
    ],
)
def test_entities_match_in_their_usual_spellings(entity_type, entity, same, different):
    assert passes([verdict(same)], truth(entity, entity_type=entity_type))
    assert not passes([verdict(different)], truth(entity, entity_type=entity_type))


@pytest.mark.parametrize(
    ("named", "is_passed"),
    [("abcd", True), ("abc", True), ("abcx", True), ("ab", False), ("abcxy", False), ("aaaa", False), ("aabbc", False)],
)
def test_both_precision_and_recall_count_and_matching_is_one_to_one(named, is_passed):
    assert passes([verdict(name) for name in named], truth(*"abcd")) == is_passed


def test_wrong_techniques_and_malformed_verdicts_are_false_positives():
    assert not passes([verdict(technique_id="T1558")])
    assert "precision 50% and recall 100%" in verify(json.dumps([verdict(), 7]), truth()).reason


HOSTILE = {
    "deep": "[" * 200_000 + "]" * 200_000,
    "unopened": "]" * 1_000_000,
    "quotes": '\\"' * 500_000 + "]",
    "huge number": "[" + "9" * 100_000 + "]",
    "many": json.dumps([verdict()] * 1000),
    "surrogate": json.dumps([verdict("\ud800", time_window=["\ud800", "\x00"])]),
    "wrong types": json.dumps([verdict(["jchen"]), verdict(technique_id={}), [], None]),
    "no list": '{"verdicts": NaN}',
}


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_text_fails_without_revealing_the_answer(name):
    result = verify(HOSTILE[name], truth())
    assert not result.is_passed
    assert not any(secret in result.reason for secret in ("jchen", "T1558", "2026"))


json_values = st.recursive(
    st.none() | st.floats() | st.integers() | st.text('[]{}"\\ a\n'),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["start", "end", '"]']), inner),
    max_leaves=8,
)


@seeded
@given(st.text('[]{}"\\ a\n'), json_values)
def test_debug_text_and_extra_fields_never_hide_a_right_answer(noise, extra):
    assert verify(f"{noise}\n{json.dumps([verdict(evidence=extra)])}", truth()).is_passed


@seeded
@given(st.sampled_from(["technique_id", "entity", "time_window"]), json_values)
def test_any_junk_in_a_field_fails(field, junk):
    assert not passes([{**verdict(), field: junk}])
