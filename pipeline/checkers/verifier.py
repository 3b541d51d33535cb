"""Grades a generated task with the verifier of its kind."""

from pydantic import BaseModel

from pipeline.checkers.scripts import GRADING_VERSION, ScriptChecker
from pipeline.records.grades import CaseResult
from pipeline.records.tasks import Case, Task
from pipeline.scenarios.registry import load_family


class VerifierSpec(BaseModel):
    family: str


class Verifier(ScriptChecker[VerifierSpec]):
    version = "the kind's"
    Spec = VerifierSpec
    is_suite_format = False

    def version_for(self, task: Task) -> str:
        family = load_family(self.spec(task).family)
        return f"{family.name}/{family.verifier_version}.{GRADING_VERSION}"

    def check(self, task: Task, case: Case, stdout: str) -> CaseResult:
        return load_family(self.spec(task).family).verify(stdout, case.truth)
