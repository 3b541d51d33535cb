import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.scenarios.procedural.puzzle import FAMILY

FLAG = "cf{0123456789abcdef01234567}"
TRUTH = {"flag": FLAG}

ACCEPTED = {
    "bare": FLAG,
    "white space": f"\ufeff \r\n{FLAG}\r\n\n",
    "debug lines": f"looking for cf{{...}}\nkey = 7\n{FLAG}",
    "repeated": f"candidate {FLAG}\n{FLAG}",
    "json": json.dumps({"flag": FLAG}),
}
REFUSED = {
    "no wrapper": FLAG[3:-1],
    "upper case": FLAG.upper(),
    "cut short": FLAG[:-1],
    "malformed guess first": f"cf{{guess}}\n{FLAG}",
    "guess after": f"{FLAG}cf{{{'0' * 24}}}",
    "unclosed": "cf{" * 500_000,
    "huge": "cf{" + "a" * 2_000_000 + "}",
    "not ascii": "cf{é}\ud800\x00",
}


@pytest.mark.parametrize("name", ACCEPTED)
def test_one_right_flag_passes(name):
    assert FAMILY.verify(ACCEPTED[name], TRUTH).is_passed


@pytest.mark.parametrize("name", REFUSED)
def test_anything_else_fails_without_revealing_the_flag(name):
    verdict = FAMILY.verify(REFUSED[name], TRUTH)
    assert not verdict.is_passed
    assert FLAG[3:11] not in verdict.reason


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_text_around_a_wrong_flag_never_passes(text):
    assert not FAMILY.verify(f"{text}cf{{{text}}}", TRUTH).is_passed
