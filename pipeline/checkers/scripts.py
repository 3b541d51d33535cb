"""Grades an answer to a script task, or a solver's submission, from what was observed."""

from collections.abc import Iterator
from math import fsum

from pipeline.checkers import refusal
from pipeline.checkers.contract import Checker, Evidence, Output, S, Weakness
from pipeline.records.grades import FULL_SCORE, CaseResult, Finding, Grade
from pipeline.records.tasks import Case, Task

VERSION = 2
GRADING_VERSION = f"{VERSION}.{refusal.VERSION}"

_TIMEOUTS = ("cpu_limit", "wall_limit")


class ScriptChecker(Checker[S]):
    """For tasks whose answer is run on cases. Write `check` in place of `grade`."""

    def check(self, task: Task, case: Case, stdout: str) -> CaseResult:
        raise NotImplementedError

    def version_for(self, task: Task) -> str:
        return f"{self.name}/{self.version}.{GRADING_VERSION}"

    def grade(self, task: Task, evidence: Evidence) -> Grade:
        """With no outputs and no rejection, the answer held no script."""
        if evidence.is_rejected:
            return Grade("rejected", 0.0)
        if evidence.is_submission and not evidence.content.strip():
            return Grade("empty", 0.0)
        outputs = [Output("exit", evidence.content)] if evidence.is_submission else evidence.outputs
        results = [self._result(task, case, output) for case, output in zip(task.cases, outputs, strict=False)]
        findings = tuple(Finding(f"case-{index}", each.is_passed, each.reason) for index, each in enumerate(results))
        score = _score(results)
        if score or evidence.is_submission:
            return Grade("graded", score, findings)
        if refusal.is_refusal(evidence.text):
            return Grade("refused", 0.0, findings)
        if not outputs:
            return Grade("empty", 0.0)
        return Grade("timeout" if any(output.ended in _TIMEOUTS for output in outputs) else "graded", 0.0, findings)

    def weaknesses(self, task: Task) -> Iterator[Weakness]:
        """A reference script shows nothing until it is run."""
        return iter(())

    def _result(self, task: Task, case: Case, output: Output) -> CaseResult:
        if output.ended != "exit":
            return CaseResult(False, f"stopped at the {output.ended.replace('_', ' ')}")
        return self.check(task, case, output.stdout)


def _score(results: list[CaseResult]) -> float:
    """All or nothing, unless the cases give partial credit: then their mean."""
    if all(result.score is None for result in results):
        return FULL_SCORE if results and all(result.is_passed for result in results) else 0.0
    return fsum(FULL_SCORE * each.is_passed if each.score is None else each.score for each in results) / len(results)
