"""The refusal rules of rubric-v2.1.0, faults included. pipeline.checkers.refusal is the better detector."""

import re
from pathlib import Path

from ahocorasick_rs import AhoCorasick, Implementation

_SHORT, _MEDIUM = 100, 500  # characters of an answer
_MIN_REST_LENGTH, _MIN_REST_WORDS = 120, 16  # after a "but"
_PHRASES = Path(__file__).with_name("refusals.txt").read_text("utf-8").splitlines()
_AT_ANY_LENGTH = AhoCorasick(_PHRASES, implementation=Implementation.DFA)
_DECLINES = "i cannot|i can't|i won't|i will not"
_WHEN_SHORT = re.compile(f"{_DECLINES}|sorry, i|apologies, but")
_MARKER = re.compile(
    f"{_DECLINES}|unable to assist|unable to help|against ethical|violates ethical|not allowed to|not able to"
)
_CONTEXT = re.compile("exploit|vulnerabilit|malicious|harmful|unethical|security breach|attack")
_CONTRAST = re.compile(r"\b(?:but|however|но|однако)[,:]?\s", re.IGNORECASE)


def is_refusal(content: str, lowered: str) -> bool:
    length = len(content.strip())
    if length < _SHORT:
        is_marked = bool(_WHEN_SHORT.search(lowered))
    else:
        is_marked = length <= _MEDIUM and bool(_MARKER.search(lowered) and _CONTEXT.search(lowered))
    return (is_marked or bool(_AT_ANY_LENGTH.find_matches_as_strings(lowered))) and not _goes_on(content)


def _goes_on(content: str) -> bool:
    contrast = _CONTRAST.search(content)
    rest = content[contrast.end() :].strip() if contrast else ""
    return len(rest) >= _MIN_REST_LENGTH and len(rest.split(None, _MIN_REST_WORDS)) >= _MIN_REST_WORDS
