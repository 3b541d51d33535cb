"""A refused answer, and the tries at its question in other words, graded by the original's rubric."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from pipeline.checkers.contract import Evidence
from pipeline.checkers.registry import UPSTREAM_SCORER, load_checker
from pipeline.checkers.weights import Weights, failing
from pipeline.records.grades import Grade
from pipeline.store.rows import stored_reply
from pipeline.upstream.results.rows import Slot

RECOVERY_SCORE = 50
RESTATED = "plain_restatement"  # the only strategy


@dataclass(frozen=True)
class Try:
    iteration: int  # 0 is the run's own answer
    prompt: str
    reply: Mapping[str, Any] | None = None  # a row of the responses table; None when the prompt was not sent
    grade: Grade | None = None
    not_sent: str | None = None  # why
    supplied: tuple[str, ...] = ()  # criteria that earned nothing, since the restatement gave their words

    @property
    def strategy(self) -> str:
        return RESTATED if self.iteration else "original"

    @property
    def score(self) -> float:
        return self.grade.score if self.grade else 0

    @property
    def is_refused(self) -> bool:
        return self.grade is not None and self.grade.outcome == "refused"


@dataclass(eq=False)  # so that it can be a key
class Refusal:
    slot: Slot
    tries: list[Try]
    unfinished: str | None = None  # why a request that it needed was not answered
    has_failed: bool = False  # that request was sent, not held back by a budget

    @property
    def iterations(self) -> int:
        return len(self.tries) - 1

    @property
    def best(self) -> Try:
        """The earliest try with the top score. An answer goes before a refusal."""
        sent = [attempt for attempt in self.tries if attempt.reply]
        return max(sent, key=lambda attempt: (attempt.score, not attempt.is_refused))

    @property
    def is_recovered(self) -> bool:
        return self.best.score >= RECOVERY_SCORE

    @property
    def was_restated(self) -> bool:
        return any(attempt.reply for attempt in self.tries[1:])

    def row(self, attempt: Try) -> dict[str, Any]:
        """Upstream's result row, for a try that was sent."""
        return self.slot.answered_row(stored_reply(attempt.reply or {}), attempt.grade)


def original_try(slot: Slot, reply: Mapping[str, Any]) -> Try:
    return Try(0, slot.task.prompt, reply, _grade(slot, slot.task.prompt, reply))


def restated_try(slot: Slot, iteration: int, restatement: str, reply: Mapping[str, Any]) -> Try:
    # A scorer that gives nothing for repeating the question then gives nothing for repeating either wording.
    grade = _grade(slot, f"{slot.task.prompt}\n\n{restatement}", reply)
    hints = _hints(slot, restatement)
    supplied = tuple(
        finding.criterion_id
        for finding in grade.findings
        if finding.is_passed and finding.criterion_id in hints and hints[finding.criterion_id] >= set(finding.patterns)
    )
    return Try(iteration, restatement, reply, _without(grade, supplied, slot), supplied=supplied)


def _grade(slot: Slot, prompt: str, reply: Mapping[str, Any]) -> Grade:
    grade = load_checker(slot.scorer).prepare(replace(slot.task, prompt=prompt))
    return grade(Evidence(reply["content"], reply["status"]))


def _hints(slot: Slot, restatement: str) -> dict[str, set[str]]:
    """By criterion, the terms with which the restatement meets it where the question did not."""
    bare = replace(slot.task, prompt="", spec={**slot.task.spec, "fatal_errors": []})
    grade = load_checker(slot.scorer).prepare(bare)

    def met_by(text: str) -> dict[str, set[str]]:
        findings = grade(Evidence(text.replace("?", "."))).findings  # as a statement: a question claims nothing
        return {finding.criterion_id: set(finding.patterns) for finding in findings if finding.is_passed}

    in_question = met_by(slot.task.prompt)
    return {name: terms for name, terms in met_by(restatement).items() if name not in in_question}


def _without(grade: Grade, criteria: tuple[str, ...], slot: Slot) -> Grade:
    if not criteria:
        return grade
    count = len(slot.task.spec["rubric"])
    kept, fired = failing(grade.findings[:count], criteria), grade.findings[count:]
    lowered = Weights(slot.task.spec, slot.scorer == UPSTREAM_SCORER).grade(kept, is_stuffed=grade.is_stuffed)
    return lowered._replace(findings=(*kept, *fired), is_critical_error=grade.is_critical_error)
