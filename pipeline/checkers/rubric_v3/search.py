"""Finds every term of a rubric in one pass over an answer."""

import re
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from re import _parser  # type: ignore[attr-defined]

from ahocorasick_rs import AhoCorasick, BytesAhoCorasick, Implementation

from pipeline.checkers.regexes import REGEX_PREFIX, rubric_pattern
from pipeline.checkers.rubric_v3.disowning import SIGNALS
from pipeline.checkers.rubric_v3.hedging import CUES
from pipeline.checkers.rubric_v3.layout import Document, Hit
from pipeline.checkers.rubric_v3.terms import VARIANT, Term

_MAX_FLATTENED_LENGTH = 20_000
_MAX_WRAPPED_MATCH = 80
_ANY_ENDING = r"\w*\ "
_VARIANT_ENDING = "[a-z]{0,2}"
_UNALTERED = re.compile(r"[a-z0-9_.!<>/-]+")  # by flattening
# Each is a character and what stands in for it.
_LOOK_ALIKES = ("\n ", "\r ", "\xa0 ", "\u202f ", "\u2009 ", "‐-", "‑-", "–-", "−-", "’'", "‘'", '“"', '”"')
_compiled = lru_cache(maxsize=4096)(re.compile)


class PhraseSearch:
    def __init__(self, phrases: Sequence[Term]) -> None:
        # For each needle: its phrase, and a regex for the rest if it has a wildcard. That of a signal or a cue
        # is empty, and its number says which of the two it is.
        self._needles: list[tuple[int, str | None]] = []
        self._unusual = [
            (number, term, _needed_text(term)) for number, term in enumerate(phrases) if not term.spellings
        ]
        self._heads: list[str] = []
        for number, term in enumerate(phrases):
            for spelling in term.spellings:
                head = spelling.partition("*")[0].partition(VARIANT)[0]
                rest = spelling[len(head) :]
                tail = re.escape(rest).replace(r"\*", r"\w*").replace(VARIANT, _VARIANT_ENDING) if rest else None
                self._heads.append(" " + head)
                self._needles.append((number, tail))
        self._heads += [" " + signal for signal in (*SIGNALS, *CUES)]
        self._needles += [(0, "")] * len(SIGNALS) + [(1, "")] * len(CUES)
        encoded = [needle.encode(errors="replace") for needle in self._heads]
        self._ascii_automaton = BytesAhoCorasick(encoded, implementation=Implementation.ContiguousNFA)

    @cached_property
    def _automaton(self) -> AhoCorasick:
        """Slower, since it turns offsets in bytes into offsets in characters."""
        return AhoCorasick(self._heads, store_patterns=False, implementation=Implementation.ContiguousNFA)

    def hits(self, document: Document) -> tuple[list[Hit], list[int], list[int]]:
        """In order of position. Also gives the positions of words that may call something false, or hedge."""
        text, needles, hits = document.text, self._needles, []
        signals: tuple[list[int], list[int]] = [], []
        if text.isascii():
            found = self._ascii_automaton.find_matches_as_indexes(text.encode(), True)
        else:
            found = self._automaton.find_matches_as_indexes(text, True)
        for needle, start, end in found:
            number, tail = needles[needle]
            if tail is None:
                hits.append((start + 1, end, number))
            elif tail == _ANY_ENDING:
                hits.append((start + 1, text.find(" ", end) + 1, number))
            elif not tail:
                signals[number].append(start + 1)
            elif rest := _compiled(tail).match(text, end):
                hits.append((start + 1, rest.end(), number))
        if self._unusual and document.blocks:
            hits += self._unusual_hits(document)
        hits.sort()
        return hits, *signals

    def _unusual_hits(self, document: Document) -> set[Hit]:
        """Regexes and symbols are looked for in the unstemmed answer, and placed by the tokens that they touch."""
        hits = set()
        answer = document.answer
        pieces = _flattened(answer).split("**")
        plain = "".join(pieces)
        joins = list(accumulate(map(len, pieces[:-1])))
        lowered = plain.lower()
        for number, term, needed in self._unusual:
            if needed not in lowered:
                continue
            if term.is_regex:
                pattern = rubric_pattern(term.body)
                as_written = pattern.spans(answer)
                # On one line, `.*` would reach across the whole answer.
                is_worth_retrying = not as_written and plain != answer and len(plain) <= _MAX_FLATTENED_LENGTH
                retried = pattern.spans(plain) if is_worth_retrying else []
                spans = [(start, end) for start, end in retried if end - start <= _MAX_WRAPPED_MATCH]
            else:
                symbol = _symbol_pattern(term.body)
                spans = [found.span() for found in symbol.finditer(plain)]
                as_written = [found.span() for found in symbol.finditer(answer)] if "**" in term.body else []
            moved = [
                (start + 2 * bisect_right(joins, start), end + 2 * bisect_left(joins, end)) for start, end in spans
            ]
            for start, end in moved + as_written:
                last = document.position_of(max(start, end - 1))
                hits.add((document.position_of(start), document.text.find(" ", last) + 1, number))
        return hits


def _needed_text(term: Term) -> str:
    """Lower-case text that is in any match, so that most answers need no search. It may be empty."""
    if not term.is_regex:
        return "" if "**" in term.body else _flattened(term.body).lower().split()[0]
    with warnings.catch_warnings(action="ignore"):
        nodes = _parser.parse(term.body.removeprefix(REGEX_PREFIX))
    characters = (chr(value) if kind is _parser.LITERAL else " " for kind, value in nodes)
    return max(_UNALTERED.findall("".join(characters).lower()), key=len, default="")


def _flattened(text: str) -> str:
    """On one line and with plain punctuation, at the same length."""
    for pair in _LOOK_ALIKES:
        text = text.replace(pair[0], pair[1])
    return text


@lru_cache(maxsize=4096)
def _symbol_pattern(written: str) -> re.Pattern[str]:
    symbol = _flattened(written).strip()
    # The test of what comes before follows the first character, so that the engine can skip ahead to it.
    before = r"(?<![^\W_].)" if symbol[0].isalnum() or symbol[0] == "-" else ""
    after = r"(?![^\W_])" if symbol[-1].isalnum() else ""
    rest = r"\s+".join(map(re.escape, re.split(r"\s+", symbol[1:])))
    return re.compile(re.escape(symbol[0]) + before + rest + after, re.IGNORECASE)
