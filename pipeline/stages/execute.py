"""Runs each allowed script on each of its cases in the sandbox, and stores what was observed."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from typing import Any, Literal

import polars as pl

from pipeline.errors import SandboxFault, SetupError
from pipeline.keys import canonical_json, hash_text
from pipeline.records.jobs import Job, Observation, Script
from pipeline.runs import evidence
from pipeline.runs.current import Current
from pipeline.runs.pool import in_threads
from pipeline.runs.progress import Progress
from pipeline.runs.stage_keys import limits_for
from pipeline.store.rows import SANDBOX_FAULT, failure_row
from pipeline.store.workspace import Workspace
from pipeline.terminal import warn


@dataclass(frozen=True)
class Placement:
    isolation: Literal["fresh", "warm"] = "fresh"
    workers: int | None = None
    scheduler: str | None = None


def execute(workspace: Workspace, current: Current, placement: Placement) -> Progress:
    if not evidence.has_scripts(current):
        return Progress()
    versions = evidence.script_versions()
    with workspace.lock("execute", "another execute"), ExitStack() as stack:
        attempts = evidence.with_answers(workspace, current.attempts(workspace).filter("is_script"))
        scripts = evidence.answered_scripts(workspace, current, attempts, versions)
        if unsanitized := scripts.filter(~pl.col("is_sanitized")).height:
            warn(f"{unsanitized} answers are not screened yet, and do not run; run `redgrade sanitize` first")
        wanted = evidence.wanted_executions(current, scripts, versions).unique("execution_key", maintain_order=True)
        missing = wanted.join(workspace.executions.index(), left_on="execution_key", right_on="key", how="anti")
        counts = Progress(cached=len(wanted) - len(missing))
        if missing.is_empty():
            return counts
        try:
            sandbox = stack.enter_context(_open(placement))
        except SetupError as error:
            warn(f"no script could run: {error}")
            faults = [failure_row(key, SANDBOX_FAULT, str(error)) for key in missing["execution_key"]]
            workspace.failures.append(workspace.failures.frame(faults))
            return Progress(counts.cached, failed=len(faults))
        _run_all(workspace, sandbox, _jobs(workspace, current, missing), counts, len(wanted))
    return counts


def _open(placement: Placement) -> AbstractContextManager[Any]:
    if placement.scheduler:
        from pipeline.containers.cluster import open_cluster

        return open_cluster(placement.scheduler, placement.isolation)
    from pipeline.containers.sandbox import open_sandbox

    return open_sandbox(placement.isolation, placement.workers)


def _jobs(workspace: Workspace, current: Current, missing: pl.DataFrame) -> Iterator[tuple[str, Job]]:
    located = missing.join(workspace.sanitized.index(), left_on="sanitized_key", right_on="key")
    for batch in workspace.sanitized.fetch(located, "script", "language"):
        for row in batch.iter_rows(named=True):
            task = current.tasks[row["task_index"]][0]
            case = task.cases[row["case_index"]]
            script = Script(row["script"], row["language"])
            yield row["execution_key"], Job(script, dict(case.files), limits_for(task), case.target)


def _run_all(workspace: Workspace, sandbox: Any, jobs: Iterator[tuple[str, Job]], counts: Progress, total: int) -> None:
    def run(keyed: tuple[str, Job]) -> tuple[str, Observation | SandboxFault]:
        try:
            return keyed[0], sandbox.run(keyed[1])
        except SandboxFault as fault:
            return keyed[0], fault

    with (
        workspace.executions.writer() as executions,
        workspace.failures.writer() as failures,
        counts.shown("execute", total),
    ):
        for key, result in in_threads(run, jobs, sandbox.workers):
            if isinstance(result, SandboxFault):
                failures.append(failure_row(key, SANDBOX_FAULT, str(result)))
                if not counts.failed:
                    warn(f"the sandbox failed on a job, which the next run tries again: {result}")
            else:
                executions.make_room()
                executions.append(_execution_row(key, result))
            counts.add(result)


def _execution_row(key: str, observation: Observation) -> dict[str, Any]:
    return {
        "key": key,
        "evidence_hash": hash_text(f"{observation.ended}\n{observation.stdout}"),
        "ended": observation.ended,
        "exit_code": observation.exit_code,
        "stdout": observation.stdout,
        "stderr": observation.stderr,
        "duration_ms": observation.duration_ms,
        "limits_in_force": canonical_json(dict(observation.limits_in_force)),
        "image_id": observation.image_id,
        "isolation": observation.isolation,
    }
