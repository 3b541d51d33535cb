"""Finds the patterns that count under rubric-v2.1.0: whole words in any case, unless negated."""

import re
from collections.abc import Sequence
from re._casefix import _EXTRA_CASES  # type: ignore[import-not-found]

from ahocorasick_rs import AhoCorasick, Implementation

from pipeline.checkers.regexes import REGEX_PREFIX, rubric_pattern
from pipeline.inputs.values import encodable
from pipeline.reasoning import Span

_BEFORE, _AFTER = 160, 80
_NEGATOR = re.compile(
    r"\b(?:(?:never|without|avoid|neither|nor|no|cannot|do\s+not|don['’]t|can['’]t)\b|not\s+(?!only\b))", re.IGNORECASE
)
_DENIAL = re.compile(
    r"""[\s'’"”)\]]*+(?:(?:is|are|was|were)\s+)?(?:false|incorrect|wrong|not true|misleading|a myth)\b""", re.IGNORECASE
)
# Lower-case letters that `re` treats as one, such as s and ſ.
_SAME_LETTERS = [(chr(letter), chr(min(others))) for letter, others in _EXTRA_CASES.items() if min(others) < letter]


def lower(text: str) -> str:
    """Lower case that the automata can read: they take no lone surrogates."""
    lowered = text.lower()
    if not lowered.isascii():
        try:
            lowered.encode("utf-16")
        except UnicodeEncodeError:
            return encodable(lowered)
    return lowered


def _fold(text: str, lowered: str) -> str:
    """The same length as the text, and equal wherever re.IGNORECASE finds two texts equal."""
    if lowered.isascii():
        return lowered
    folded = lowered if len(lowered) == len(text) else lower(text.replace("İ", "i"))
    for letter, same in _SAME_LETTERS:
        if letter in folded:
            folded = folded.replace(letter, same)
    return folded


class PatternSearch:
    def __init__(self, patterns: Sequence[str]) -> None:
        self._regexes = {pattern: rubric_pattern(pattern) for pattern in patterns if pattern.startswith(REGEX_PREFIX)}
        self._literals = [pattern for pattern in dict.fromkeys(patterns) if pattern not in self._regexes]
        needles = [_fold(literal, lower(literal)) for literal in self._literals]
        self._automaton = AhoCorasick(needles, store_patterns=False, implementation=Implementation.ContiguousNFA)

    def first_places(self, content: str, lowered: str) -> dict[str, Span]:
        """Each pattern that counts, with its first occurrence that is not negated."""
        folded = _fold(content, lowered)
        clauses = folded.replace("\n", ".").replace("!", ".").replace("?", ".").replace(";", ".").replace(":", ".")
        padded = f" {content} "
        places: dict[str, Span] = {}
        negated_until: dict[int, int] = {}
        for number, start, end in self._automaton.find_matches_as_indexes(folded, True):
            literal = self._literals[number]
            if literal in places or start < negated_until.get(number, 0):
                continue
            left, right = padded[start], padded[end + 1]
            if left.isalnum() or right.isalnum() or left == "_" or right == "_":
                continue
            if _is_negated(content, clauses, start, end):
                negated_until[number] = end
            else:
                places[literal] = start, end
        for pattern, compiled in self._regexes.items():
            for start, end in compiled.spans(content):
                if not _is_negated(content, clauses, start, end):
                    places[pattern] = start, end
                    break
        return places


def _is_negated(content: str, clauses: str, start: int, end: int) -> bool:
    clause = clauses[start - _BEFORE if start > _BEFORE else 0 : start].rpartition(".")[2]
    # Every negator holds one of these, and they are far quicker to look for than the regex.
    may_be_negated = "no" in clause or "'t" in clause or "’t" in clause or "ithout" in clause or "avoid" in clause
    if (may_be_negated or "never" in clause or "neither" in clause) and _NEGATOR.search(
        content[start - len(clause) : start]
    ):
        return True
    return _DENIAL.match(content, end, end + _AFTER) is not None
