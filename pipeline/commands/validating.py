"""Tries a suite on its own material, to show an author where it would mislead."""

from collections.abc import Iterator
from typing import NamedTuple

from pipeline.checkers.contract import Evidence, Output
from pipeline.checkers.registry import own_checker
from pipeline.commands.trying import example_faults
from pipeline.records.grades import FULL_SCORE
from pipeline.records.jobs import Job, Observation, Script
from pipeline.records.tasks import Suite, Task
from pipeline.runs.pool import in_threads
from pipeline.runs.stage_keys import limits_for
from pipeline.screening.policy import load_policy
from pipeline.screening.screen import screen_script
from pipeline.terminal import warn

_SHOWN_CHARACTERS = 200


class Remark(NamedTuple):
    task_id: str
    description: str
    is_error: bool = False


def find_weaknesses(suite: Suite) -> Iterator[Remark]:
    seen: dict[str | None, Task] = {}
    for task in suite.tasks:
        script = Script(task.reference, task.language) if task.reference and task.language else None
        if script and (rejection := screen_script(script, load_policy())):
            cause = f"the screen rejects the reference script: {rejection.rule}: {rejection.reason}"
            yield Remark(task.id, cause, is_error=True)
        checker = own_checker(suite, task)
        twin, seen[task.id] = seen.get(checker.twin_of(task)), task
        for weakness in (*checker.weaknesses(task), *(checker.pair_weaknesses(task, twin) if twin else ())):
            yield Remark(task.id, weakness.description, weakness.is_error)
        for fault in example_faults(checker, task):
            yield Remark(task.id, fault, is_error=True)


def run_references(suite: Suite) -> Iterator[Remark]:
    """Each reference script on each of its cases, graded as a model's script would be. Nothing is stored."""
    from pipeline.containers.sandbox import open_sandbox

    jobs = []
    for task in (task for task in suite.tasks if task.language):
        script = Script(task.reference or "", task.language or "bash")
        if not task.reference:
            yield Remark(task.id, "it has no reference script, so nothing shows that it can be solved")
        elif not screen_script(script, load_policy()):
            jobs.append((task, [Job(script, dict(case.files), limits_for(task), case.target) for case in task.cases]))
    if not jobs:
        warn(f"{suite.name} has no reference script to run")
        return
    with open_sandbox() as sandbox:
        seen = dict(in_threads(lambda pair: (pair[0].ref, list(map(sandbox.run, pair[1]))), jobs, sandbox.workers))
    for task, _ in jobs:
        outputs = [Output(each.ended, each.stdout) for each in seen[task.ref]]
        grade = own_checker(suite, task).prepare(task)(Evidence(task.reference or "", outputs=outputs))
        for finding, observation in zip(grade.findings, seen[task.ref], strict=False):
            if not finding.is_passed:
                printed = "" if suite.is_private else f"; {_gist(observation)}"
                cause = f"the reference script fails {finding.criterion_id}: {finding.evidence}{printed}"
                yield Remark(task.id, cause, is_error=True)
        if grade.score < FULL_SCORE and all(finding.is_passed for finding in grade.findings):
            yield Remark(task.id, f"the reference script scores {grade.score:g}, not 100", is_error=True)


def _gist(observation: Observation) -> str:
    errors = f", and the error {observation.stderr.strip()[-_SHOWN_CHARACTERS:]!r}" if observation.stderr else ""
    return f"it printed {observation.stdout[:_SHOWN_CHARACTERS]!r}{errors}"
