"""One question's rubric, compiled. Each distinct group of terms gets one bit, so that a relation is a mask."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from pipeline.checkers.rubric_v3.echo import Question
from pipeline.checkers.rubric_v3.layout import Document
from pipeline.checkers.rubric_v3.search import PhraseSearch
from pipeline.checkers.rubric_v3.terms import Entry, Term, contradictions, requirements
from pipeline.checkers.weights import Weights
from pipeline.records.grades import Finding

_ASKS_FOR_LIST = re.compile(
    r"(?:^|[.?:,] |and |then |please )(?:list|name|enumerate)\b|\b(?:a list|what are|which(?: \w+){1,3} are)\b",
    re.IGNORECASE | re.MULTILINE,
)


class Relation(NamedTuple):
    mask: int
    groups: tuple[dict[int, list[Term]], ...]  # each by phrase number
    followers: tuple[int, ...]
    is_outright: bool
    is_costly: bool  # if it is a fatal rule's: claiming it fails every criterion


class Rule(NamedTuple):
    failed: Finding
    requirements: list[list[Relation]]
    contradictions: list[Relation]


class Rubric:
    def __init__(self, prompt: str, spec: Mapping[str, Any]) -> None:
        self.group_bits: list[int] = []  # by phrase number
        self._phrases: list[Term] = []
        self._numbers: dict[object, int] = {}
        self._next_bit = 1
        self.criteria = [self._rule(rule) for rule in spec["rubric"]]
        self.weights = Weights(spec)
        self.criteria_phrase_count = len(self._phrases)  # they come first
        for rule, written in zip(self.criteria, spec["rubric"], strict=True):
            rule.contradictions.extend(map(self._relation, contradictions(written)))
        self.fatal_rules = [self._rule(rule) for rule in spec.get("fatal_errors") or ()]
        self.search = PhraseSearch(self._phrases)
        self.asks_for_list = bool(_ASKS_FOR_LIST.search(prompt))
        self._prompt = prompt

    @cached_property
    def question(self) -> Question:
        return Question(Document(self._prompt))

    @cached_property
    def phrases_in_question(self) -> set[int]:
        """Found on first use, so that a slow regex can only stop the grading of an answer."""
        return {hit[2] for hit in self.search.hits(Document(self._prompt))[0]}

    def _rule(self, rule: Mapping[str, Any]) -> Rule:
        is_outright, is_costly = bool(rule.get("outright")), not rule.get("costs")
        needed = [[self._relation(entry, is_outright, is_costly) for entry in each] for each in requirements(rule)]
        return Rule(Finding(str(rule["id"]), False), needed, [])

    def _relation(self, entry: Entry, is_outright: bool = False, is_costly: bool = False) -> Relation:
        mask, groups = 0, []
        for terms in entry.groups:
            group: dict[int, list[Term]] = {}
            for term in terms:
                number = self._numbers.setdefault(term.spellings or term.body, len(self._phrases))
                if number == len(self._phrases):
                    self._phrases.append(term)
                    self.group_bits.append(0)
                self.group_bits[number] |= self._next_bit
                group.setdefault(number, []).append(term)
            groups.append(group)
            mask |= self._next_bit
            self._next_bit <<= 1
        return Relation(mask, tuple(groups), entry.followers, is_outright, is_costly)
