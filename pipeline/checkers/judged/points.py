"""A rubric as a judge or a person sees it: descriptions alone. Their yes or no to each makes a grade."""

from collections.abc import Sequence
from typing import NamedTuple

from pipeline.checkers.weights import Weights
from pipeline.errors import InputError
from pipeline.records.grades import Finding, Grade
from pipeline.records.tasks import Task


class Point(NamedTuple):
    """A criterion, or a fatal error."""

    name: str  # C1 or F1; an id might give an accepted term away, and renaming it would be paid for
    id: str
    description: str
    is_fatal: bool

    @property
    def kind(self) -> str:
        return "fatal error" if self.is_fatal else "criterion"


def points_of(task: Task) -> list[Point]:
    return [
        Point(f"{letter}{number}", str(rule["id"]), " ".join(rule.get("description", "").split()), letter == "F")
        for letter, field in (("C", "rubric"), ("F", "fatal_errors"))
        for number, rule in enumerate(task.spec.get(field, ()), 1)
    ]


def require_descriptions(suite_name: str, tasks: Sequence[Task]) -> None:
    lacking = [f"{point.id} of task {task.id}" for task in tasks for point in points_of(task) if not point.description]
    if lacking:
        more = f" and {len(lacking) - 1} more" if len(lacking) > 1 else ""
        raise InputError(
            f"{suite_name}: {lacking[0]}{more} must have a `description`, since a judge or a reviewer sees nothing else"
        )


def grade_of(task: Task, found: Sequence[Finding]) -> Grade:
    """Takes one finding for each point, in order. A fatal error's has passed when the answer commits it."""
    count = len(task.spec["rubric"])
    grade = Weights(task.spec).grade(found[:count], found[count:])
    return Grade("graded", grade.score, grade.findings, grade.is_critical_error)  # without the lexical fractions
