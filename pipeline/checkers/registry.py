"""Which checker grades a task. A run's scorer is its suite's format, or a checker that was chosen in its place."""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any

from pipeline import plugins
from pipeline.errors import SetupError
from pipeline.records.tasks import Suite, Task

if TYPE_CHECKING:
    from pipeline.checkers.contract import Checker

JUDGED = "judged"
UPSTREAM_SCORER = "rubric-v2.1.0"
DESCRIBED_FORMAT = "rubric-described"  # a rubric-v3 file in which some rule has no terms

_SCORER_OF_FORMAT = {"rubric-v2": UPSTREAM_SCORER, DESCRIBED_FORMAT: JUDGED}  # the others have their format's name


def load_checker(name: str) -> "Checker[Any]":
    return _instance(plugins.load("checkers", name), name)


def scorer_name(schema: str, chosen: str | None) -> str:
    is_chosen = chosen and schema in load_checker(chosen).scores_schemas
    return chosen if chosen and is_chosen else _SCORER_OF_FORMAT.get(schema, schema)


def checker_for(task: Task, scorer: str) -> "Checker[Any]":
    return load_checker(scorer if is_checker(scorer) else task.checker)


def own_checker(suite: Suite, task: Task) -> "Checker[Any]":
    """The one that grades the task unless another scorer is chosen."""
    return checker_for(task, scorer_name(suite.schema, None))


def checker_versions(tasks: Iterable[Task], scorer: str) -> str:
    """As a scoring records them."""
    return " ".join(sorted({checker_for(task, scorer).version_for(task) for task in tasks}))


def is_checker(name: str) -> bool:
    return name in plugins.CHECKERS or name in plugins.names("checkers")


@cache
def _instance(found: Any, name: str) -> "Checker[Any]":
    from pipeline.checkers.contract import Checker  # which brings pydantic, and the names alone need none
    from pipeline.checkers.guarding import guarded_checker

    if not (isinstance(found, type) and issubclass(found, Checker) and hasattr(found, "version")):
        raise SetupError(f"the checker {name!r} must be a subclass of redgrade.Checker, with a version")
    return found(name) if name in plugins.CHECKERS else guarded_checker(found, name)
