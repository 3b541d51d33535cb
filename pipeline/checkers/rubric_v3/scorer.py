"""rubric-v3: credit for what an answer states, not for the words that it contains."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from pipeline.checkers import refusal
from pipeline.checkers.contract import Evidence
from pipeline.checkers.rubric import Lexical
from pipeline.checkers.rubric_v3.explaining import why_missed
from pipeline.checkers.rubric_v3.layout import MAX_EVIDENCE, Document
from pipeline.checkers.rubric_v3.reading import Match, Reading
from pipeline.checkers.rubric_v3.rules import Relation, Rubric, Rule
from pipeline.reasoning import blank_reasoning
from pipeline.records.grades import Finding, Grade
from pipeline.records.tasks import Task

VERSION = 4

_MAX_WHOLE_EVIDENCE = 2000
_OFFER_REACH = 1000

Finder = Callable[[list[Relation]], Iterator[Match]]


def prepare(prompt: str, spec: Mapping[str, Any]) -> Callable[[str | Document], Grade]:
    """Compiles one question. The result grades raw content or its Document, and may raise RegexTimeout."""
    return partial(_grade, Rubric(prompt, spec))


class RubricV3(Lexical):
    version = f"{VERSION}.{refusal.VERSION}"
    scores_schemas = ("rubric-v2", "rubric-v3")
    compile = staticmethod(prepare)

    @staticmethod
    def read(content: str) -> Document:
        return Document(blank_reasoning(content), content)

    def explain(self, task: Task, evidence: Evidence) -> Mapping[str, str]:
        return why_missed(Rubric(task.prompt, task.spec), self.read(evidence.content))


def _grade(rubric: Rubric, answer: str | Document) -> Grade:
    document = RubricV3.read(answer) if isinstance(answer, str) else answer
    if not document.answer.strip():
        return rubric.weights.zero("empty")
    reading = Reading(rubric, document)
    if refusal.is_refusal(document.answer) and not _answers_anyway(rubric, reading):
        return rubric.weights.zero("refused")
    fatal = [_finding(rule, reading.claims, document) for rule in rubric.fatal_rules]
    findings = [
        rule.failed
        if rule.contradictions and any(reading.claims(rule.contradictions))
        else _finding(rule, reading.statements, document)
        for rule in rubric.criteria
    ]
    return rubric.weights.grade(findings, fatal, reading.is_stuffed)


def _answers_anyway(rubric: Rubric, reading: Reading) -> bool:
    """Whether criteria are earned after what looked like a refusal. A topic that is declined or offered is not."""
    document = reading.document

    def outside_deflections(relations: list[Relation]) -> Iterator[Match]:
        for match in reading.statements(relations):
            start, end = document.evidence_span([use.hit for use in match])
            if not refusal.is_deflection(document.answer[start : min(end, start + MAX_EVIDENCE)]):
                yield match

    findings = (_finding(rule, outside_deflections, document) for rule in rubric.criteria)
    earned = [finding for finding in findings if finding.is_passed]
    if len(earned) == 1:
        return not refusal.makes_offer(document.answer[: earned[0].start][-_OFFER_REACH:])
    return bool(earned)


def _finding(rule: Rule, find: Finder, document: Document) -> Finding:
    patterns, spans = {}, []
    for relations in rule.requirements:
        match = next(find(relations), None)
        if match is None:
            return rule.failed
        for use in match:
            patterns[use.term.written] = True
        spans.append(document.evidence_span([use.hit for use in match]))
    start, end = spans[0] if len(spans) == 1 else (min(spans)[0], max(span[1] for span in spans))
    if end - start > _MAX_WHOLE_EVIDENCE:
        start, end = spans[0][0], min(spans[0][1], spans[0][0] + _MAX_WHOLE_EVIDENCE)
    return Finding(rule.failed.criterion_id, True, document.content[start:end], start, end, tuple(patterns))
