"""Writes down every attempt that a run should have, before any is made."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from pipeline.errors import InputError
from pipeline.keys import hash_json
from pipeline.records.runs import Run, Subject, SuiteSource
from pipeline.records.tasks import Suite, Task
from pipeline.runs.provenance import provenance
from pipeline.store.rows import now
from pipeline.store.schemas import PLAN
from pipeline.store.snapshots import save_snapshot
from pipeline.store.workspace import Workspace
from pipeline.suites.sources import draw_instances, load_suite, select_tasks, source_path
from pipeline.terminal import warn

MAX_ATTEMPTS = 10_000_000

_CHUNK_ROWS = 100_000


@dataclass(frozen=True)
class Scope:
    """The tasks of a run."""

    source: SuiteSource
    suite: Suite  # the selected tasks only
    profile: str
    picked: tuple[str, ...]
    repeats: int

    def run_id(self, subject_identity: Any) -> str:
        return run_id_of(subject_identity, self.suite.name, self.source, self.profile, self.picked)


def run_id_of(subject_identity: Any, suite: str, source: SuiteSource, profile: str, picked: Sequence[str]) -> str:
    return hash_json([subject_identity, suite, source.options, profile, picked])[:12]


def load_scope(
    workspace: Workspace, source: SuiteSource, profile: str = "standard", picked: Sequence[str] = (), repeats: int = 1
) -> Scope:
    suite = draw_instances(workspace, source, select_tasks(load_suite(workspace, source, repeats), profile, picked))
    ids = tuple(sorted({task.id for task in suite.tasks})) if picked else ()
    return Scope(source, suite, profile, ids, repeats)


def build_plan(scope: Scope, key_of: Callable[[Task, int], str | None]) -> pl.DataFrame:
    """Ordered by repeat, then as in the suite. `key_of` gives the response key of a task's repeat."""
    if len({task.id for task in scope.suite.tasks}) * scope.repeats > MAX_ATTEMPTS:
        raise InputError(f"{scope.repeats:,} repeats of {scope.suite.name} pass the limit of {MAX_ATTEMPTS:,} attempts")
    return pl.concat(pl.DataFrame(rows, schema=PLAN, orient="row") for rows in _plan_rows(scope, key_of))


def _plan_rows(scope: Scope, key_of: Callable[[Task, int], str | None]) -> Iterator[list[tuple[Any, ...]]]:
    rows: list[tuple[Any, ...]] = []
    for repeat in range(scope.repeats):
        rows += [(t.id, repeat, t.ref, key_of(t, repeat)) for t in scope.suite.tasks if t.nonce in (None, repeat)]
        if len(rows) >= _CHUNK_ROWS:
            yield rows
            rows = []
    yield rows


def save_run(
    workspace: Workspace,
    run_id: str,
    subject: Subject,
    scope: Scope,
    plan: pl.DataFrame,
    details: Mapping[str, Any] | None = None,
) -> Run:
    """Creates the run, or brings its plan and these of its subject's details up to date."""
    planned = Run(
        run_id=run_id,
        subject=subject,
        suite=scope.suite.name,
        source=scope.source,
        profile=scope.profile,
        picked=scope.picked,
        repeats=scope.repeats,
        started_at=now(),
        provenance=provenance(),
        plan=workspace.blobs.put_frame(plan),
        snapshot=save_snapshot(workspace, scope.suite),
    )

    def extend(run: Run | None) -> Run:
        if run is None:
            return planned
        warn_of_another_file(workspace, run, scope.source)
        own = replace(run.subject, details={**run.subject.details, **(details or {})})
        return replace(
            run,
            subject=own,
            source=planned.source,
            repeats=planned.repeats,
            plan=planned.plan,
            snapshot=planned.snapshot,
        )

    return workspace.runs.save(run_id, extend)


def warn_of_another_file(workspace: Workspace, run: Run, source: SuiteSource) -> None:
    """Two files with one dataset_id are one suite, so the second takes over the run of the first."""
    old, new = source_path(workspace, run.source), source_path(workspace, source) or "the built-in suite"
    if old and old != new and old.exists():
        warn(
            f"run {run.run_id} now follows {new} instead of {old}, since both have the dataset_id {run.suite}. "
            "If they are different suites, give each its own and repeat both commands; no answer is lost."
        )
