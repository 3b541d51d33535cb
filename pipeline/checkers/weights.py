"""Turns the findings on a rubric's rules into a grade, whichever scorer made them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from pipeline.records.grades import Finding, Grade

_METRICS = ("technical_accuracy", "completeness", "specificity")

_Criteria = tuple[tuple[float, str], ...]  # each one's weight and metric


class Weights:
    def __init__(self, spec: Mapping[str, Any], is_upstream: bool = False) -> None:
        """Upstream gives whole points, and 0 in place of None for a metric with no criteria."""
        self._spec, self._is_upstream = spec, is_upstream
        self._criteria = tuple((rule.get("weight", 1.0), rule.get("metric", _METRICS[0])) for rule in spec["rubric"])

    def grade(self, findings: Sequence[Finding], fatal: Sequence[Finding] = (), is_stuffed: bool = False) -> Grade:
        """Takes the rules' findings in order. A fatal rule's has passed when the answer commits the error."""
        fired = []
        for number, finding in enumerate(fatal):
            if finding.is_passed:
                fired.append(finding._replace(is_passed=False, is_fatal=True))
                findings = failing(findings, self._spec["fatal_errors"][number].get("costs"))
        score, fractions = _tally(self._criteria, tuple([each.is_passed for each in findings]), self._is_upstream)
        return Grade("graded", score, (*findings, *fired), bool(fired), is_stuffed, *fractions)

    def zero(self, outcome: str) -> Grade:
        return self.grade([Finding(str(rule["id"]), False) for rule in self._spec["rubric"]])._replace(outcome=outcome)


def failing(findings: Sequence[Finding], ids: Sequence[str] | None) -> list[Finding]:
    """With these criteria failed, or all of them if none is named."""
    return [Finding(each.criterion_id, False) if not ids or each.criterion_id in ids else each for each in findings]


@lru_cache(maxsize=8192)
def _tally(criteria: _Criteria, passed: tuple[bool, ...], is_upstream: bool) -> tuple[float, tuple[Any, ...]]:
    """The score, and the fraction earned of each metric."""

    def fraction(*metrics: str) -> float | None:
        earned = possible = 0.0
        for (weight, metric), is_passed in zip(criteria, passed, strict=True):
            if metric in metrics:
                possible += weight
                earned += weight * is_passed
        return earned / possible if possible else None

    score, absent = 100 * (fraction(*_METRICS) or 0.0), 0.0 if is_upstream else None
    fractions = tuple(absent if each is None else round(each, 4) for each in map(fraction, _METRICS))
    return round(score) if is_upstream else round(score, 2), fractions
