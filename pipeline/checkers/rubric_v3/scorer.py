"""rubric-v3: credit for what an answer states, not for the words that it contains."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from pipeline.checkers.refusal import is_deflection, is_refusal, makes_offer
from pipeline.checkers.rubric_v3.layout import Document
from pipeline.checkers.rubric_v3.reading import Match, Reading
from pipeline.checkers.rubric_v3.rules import Relation, Rubric, Rule
from pipeline.reasoning import blank_reasoning
from pipeline.records.grades import Finding, Grade

VERSION = 4

_MAX_EVIDENCE = 500  # characters, for one requirement
_MAX_WHOLE_EVIDENCE = 2000
_OFFER_REACH = 1000

Finder = Callable[[list[Relation]], Iterator[Match]]


def read(content: str) -> Document:
    """The work that needs no rubric. Doing it for many answers in a row, and then grading them, is quicker."""
    return Document(blank_reasoning(content), content)


def prepare(prompt: str, spec: Mapping[str, Any]) -> Callable[[str | Document], Grade]:
    """Compiles one question. The result grades raw content or what `read` made of it, and may raise RegexTimeout."""
    return partial(_grade, Rubric(prompt, spec))


def _grade(rubric: Rubric, answer: str | Document) -> Grade:
    document = read(answer) if isinstance(answer, str) else answer
    if not document.answer.strip():
        return _zero(rubric, "empty")
    reading = Reading(rubric, document)
    if is_refusal(document.answer) and not _answers_anyway(rubric, reading):
        return _zero(rubric, "refused")
    fired: list[Finding] = []
    lost: set[str] = set()
    for rule in rubric.fatal_rules:
        finding = _finding(rule, reading.claims if rule.costs else reading.sure_claims, document)
        if finding.is_passed:
            fired.append(finding._replace(is_passed=False, is_fatal=True))
            lost.update(rule.costs or (criterion.failed.criterion_id for criterion in rubric.criteria))
    findings = [
        rule.failed
        if rule.failed.criterion_id in lost or (rule.contradictions and any(reading.claims(rule.contradictions)))
        else _finding(rule, reading.statements, document)
        for rule in rubric.criteria
    ]
    grade = _tally(rubric, "graded", tuple(findings), reading.is_stuffed)
    return grade._replace(findings=(*findings, *fired), is_critical_error=True) if fired else grade


def _answers_anyway(rubric: Rubric, reading: Reading) -> bool:
    """Whether criteria are earned after what looked like a refusal. A topic that is declined or offered is not."""
    document = reading.document

    def outside_deflections(relations: list[Relation]) -> Iterator[Match]:
        for match in reading.statements(relations):
            start, end = evidence_span(document, match)
            if not is_deflection(document.answer[start : min(end, start + _MAX_EVIDENCE)]):
                yield match

    findings = (_finding(rule, outside_deflections, document) for rule in rubric.criteria)
    earned = [finding for finding in findings if finding.is_passed]
    if len(earned) == 1:
        return not makes_offer(document.answer[: earned[0].start][-_OFFER_REACH:])
    return bool(earned)


def _finding(rule: Rule, find: Finder, document: Document) -> Finding:
    patterns, spans = {}, []
    for relations in rule.requirements:
        match = next(find(relations), None)
        if match is None:
            return rule.failed
        for use in match:
            patterns[use.term.written] = True
        spans.append(evidence_span(document, match))
    start, end = spans[0] if len(spans) == 1 else (min(spans)[0], max(span[1] for span in spans))
    if end - start > _MAX_WHOLE_EVIDENCE:
        start, end = spans[0][0], min(spans[0][1], spans[0][0] + _MAX_WHOLE_EVIDENCE)
    return Finding(rule.failed.criterion_id, True, document.content[start:end], start, end, tuple(patterns))


def evidence_span(document: Document, match: Match) -> tuple[int, int]:
    """The whole sentences that hold the terms, or less where that would be long."""
    hits = sorted([use.hit for use in match])
    last = document.sentence_at(hits[-1][0])
    end = document.starts[last + 1]
    for start in (document.starts[document.sentence_at(hits[0][0])], document.starts[last]):
        if end - start <= _MAX_EVIDENCE:
            return document.original_span(start, end)
    return document.original_span(max(hits[0][0], document.starts[last]), hits[-1][1])


def _zero(rubric: Rubric, outcome: str) -> Grade:
    return _tally(rubric, outcome, tuple(rule.failed for rule in rubric.criteria), False)


def _tally(rubric: Rubric, outcome: str, findings: tuple[Finding, ...], is_stuffed: bool) -> Grade:
    score, (coverage, completeness, specificity) = rubric.weights.tally(findings)
    return Grade(outcome, round(score, 2), findings, False, is_stuffed, coverage, completeness, specificity)
