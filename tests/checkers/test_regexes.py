import pickle
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from pipeline.checkers.regexes import RegexTimeout, compile_pattern
from pipeline.checkers.rubric_v2 import scorer as rubric_v2
from pipeline.checkers.rubric_v3 import scorer as rubric_v3

EXPLOSIVE = r"^(a|a)+\1$"


def test_searching_works_in_any_thread():
    pattern = compile_pattern(r"^a\w", re.IGNORECASE | re.MULTILINE)
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(pattern.spans, "Ab\nac").result() == pattern.spans("Ab\nac") == [(0, 2), (3, 5)]
    assert pattern.fullmatch("ab")
    assert not pattern.fullmatch("abc")


@pytest.mark.parametrize("text", ["(", r"\p{L}", "((a{999}){999}){999}", "a{99999999999}", "(" * 2000, "a" * 10_001])
def test_a_bad_or_oversized_pattern_is_refused(text):
    with pytest.raises(ValueError, match="regex"):
        compile_pattern(text)


@pytest.mark.parametrize("scorer", [rubric_v2, rubric_v3])
def test_an_explosive_pattern_cannot_hang_a_scorer(scorer):
    grade = scorer.prepare("", {"rubric": [{"id": "c", "patterns": [f"regex:{EXPLOSIVE}"]}]})
    with pytest.raises(RegexTimeout) as raised:
        grade("a" * 60 + "!")
    assert repr(EXPLOSIVE) in str(pickle.loads(pickle.dumps(raised.value)))
    assert grade("aaa").score == 100
