"""Lays today's suites over stored runs."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any

import polars as pl

from pipeline.checkers.contract import Checker
from pipeline.checkers.registry import checker_for, is_checker, scorer_name
from pipeline.errors import InputError, RedgradeError, SetupError
from pipeline.keys import canonical_json, hash_bytes
from pipeline.plugins import MissingPlugin
from pipeline.records.runs import Run, SuiteSource
from pipeline.records.tasks import Suite, Task
from pipeline.runs.planning import Scope
from pipeline.runs.settled import Cached, settled_among
from pipeline.runs.stage_keys import instance_hash
from pipeline.store.blobs import MissingBlob
from pipeline.store.schemas import PLAN
from pipeline.store.snapshots import load_snapshot, save_snapshot
from pipeline.store.workspace import Workspace
from pipeline.suites.sources import PRIVATE, load_suite, select_tasks, source_path
from pipeline.terminal import abridged, warn


@dataclass(frozen=True, eq=False)
class Grading:
    """Tasks as they are to be graded today. Runs on the same tasks share one."""

    suite: Suite
    stale: frozenset[str]  # refs of tasks whose prompt has changed; `suite` keeps these as they were asked
    scorer: str
    is_agent: bool
    judges: Sequence[Mapping[str, Any]]
    snapshot: str | None  # that holds `suite`, where that is known
    first_task: int = 0  # its tasks' place in Current.tasks

    def checker(self, task: Task) -> Checker[Any]:
        return checker_for(task, self.scorer)

    def harness(self, task: Task) -> Callable[[str], str] | None:
        return self.checker(task).harness(task) if task.cases else None

    def is_script(self, task: Task) -> bool:
        """Whether an answer has to go through the sandbox before it is graded."""
        return bool((task.language and not self.is_agent) or self.harness(task))


@dataclass(frozen=True)
class Current:
    runs: list[tuple[Run, Grading]]
    tasks: list[tuple[Task, Grading]]
    skipped: Cached = field(default_factory=Cached)  # of the settled runs that were left out

    def attempts(self, workspace: Workspace) -> pl.DataFrame:
        """Every planned attempt, by run: PLAN, run_index, task_index, is_stale and is_script."""
        labels = pl.DataFrame(
            [
                (grading.first_task, task.ref, task.ref in grading.stale, grading.is_script(task))
                for task, grading in self.tasks
            ],
            schema={"first_task": pl.UInt32, "task_ref": pl.String, "is_stale": pl.Boolean, "is_script": pl.Boolean},
            orient="row",
        ).with_row_index("task_index")
        plans = [
            workspace.blobs.get_frame(run.plan).with_columns(
                run_index=pl.lit(index, pl.UInt32), first_task=pl.lit(grading.first_task, pl.UInt32)
            )
            for index, (run, grading) in enumerate(self.runs)
        ] or [pl.DataFrame(schema={**PLAN, "run_index": pl.UInt32, "first_task": pl.UInt32})]
        return pl.concat(plans).join(labels, on=["first_task", "task_ref"], maintain_order="left").drop("first_task")

    def with_other_scorers(self) -> "Current":
        """Each run once for each scorer that stands beside its primary."""
        others = [(run, grading, name) for run, grading in self.runs for name in run.other_scorers]
        for name in {name for _, _, name in others if not is_checker(name)}:
            warn(f"the scorer {name} is not installed, so runs keep its last scoring")
        return _gather(
            (run, replace(grading, scorer=name))
            for run, grading, name in others
            if name != grading.scorer and is_checker(name) and scorer_name(grading.suite.schema, name) == name
        )


def _gather(graded: Iterable[tuple[Run, Grading]]) -> Current:
    current = Current([], [])
    shared: dict[Hashable, Grading] = {}
    for run, grading in graded:
        key = (id(grading.suite), grading.stale, grading.scorer, grading.is_agent, canonical_json(grading.judges))
        if key not in shared:
            shared[key] = replace(grading, first_task=len(current.tasks))
            current.tasks.extend((task, shared[key]) for task in grading.suite.tasks)
        current.runs.append((run, shared[key]))
    return current


class Resolver:
    """Reads each suite once, however many stages and runs ask for it."""

    def __init__(self, workspace: Workspace, answer_again: Callable[[Run, Scope], Run]) -> None:
        self._workspace = workspace
        self._answer_again = answer_again  # of a baseline, whose suite has changed
        self._today: dict[str, Suite | None] = {}
        self._snapshot = cache(partial(load_snapshot, workspace))
        self._resolved: dict[str, tuple[Suite, frozenset[str]] | None] = {}
        self._gradable: set[tuple[int, str]] = set()

    def current(self, run_ids: Sequence[str], skips_settled: bool = False) -> Current:
        runs = self._workspace.runs.select(run_ids)
        settled = settled_among(self._workspace, runs)
        graded = []
        for stored in runs:
            if stored.run_id in settled and skips_settled:
                continue
            try:
                # Deriving a settled week again would take seconds, and give what is stored.
                is_stored = stored.run_id in settled and stored.source.built_in in PRIVATE
                today = None if is_stored or self._is_as_just_planned(stored) else self._load_today(stored)
                run = self._follow_suite(stored, today) if stored.subject.kind == "baseline" else stored
                if (resolved := self._resolve(run, today)) is not None:
                    suite, stale = resolved
                    scorer = scorer_name(suite.schema, run.scorer)
                    is_agent, snapshot = run.subject.answers_are_submissions, None if today else run.snapshot
                    grading = Grading(suite, stale, scorer, is_agent, run.judges, snapshot)
                    self._require_checkers(grading)
                    graded.append((run, grading))
            except (MissingPlugin, SetupError) as error:
                warn(f"run {stored.run_id} keeps its last scoring: {error}")
        skipped = Cached(*map(sum, zip(*settled.values(), strict=True))) if skips_settled else Cached()
        return replace(_gather(graded), skipped=skipped)

    def _is_as_just_planned(self, run: Run) -> bool:
        """Then reading a large file again would give the snapshot. After a scoring, that may hold stale tasks."""
        path = source_path(self._workspace, run.source)
        if run.scorings or run.subject.kind != "model" or not (path and path.is_file()):
            return False
        with suppress(OSError, MissingBlob):
            return self._snapshot(run.snapshot).dataset_hash == hash_bytes(path.read_bytes())
        return False

    def _require_checkers(self, grading: Grading) -> None:
        """Raises if a plug-in that grades these tasks is missing, or fails before any answer is looked at."""
        if (key := (id(grading.suite), grading.scorer)) not in self._gradable:
            for task in grading.suite.tasks:
                grading.checker(task).version_for(task)
                grading.checker(task).twin_of(task)
                grading.harness(task)
            self._gradable.add(key)

    def _follow_suite(self, run: Run, today: Suite | None) -> Run:
        if today is None or today.is_private:
            return run
        try:
            suite = select_tasks(today, run.profile, run.picked)
        except InputError:  # its tasks have left the suite, and the snapshot stands in
            return run
        if save_snapshot(self._workspace, suite) == run.snapshot:
            return run
        scope = Scope(run.source, suite, run.profile, run.picked, run.repeats)
        return self._answer_again(run, scope)

    def _resolve(self, run: Run, today: Suite | None) -> tuple[Suite, frozenset[str]] | None:
        key = canonical_json([run.snapshot, _source_key(run), today is None])
        if key not in self._resolved:
            try:
                self._resolved[key] = _overlay(self._snapshot(run.snapshot), today)
            except MissingBlob as error:
                warn(f"run {run.run_id} keeps its earlier results: {error}")
                self._resolved[key] = None
        return self._resolved[key]

    def _load_today(self, run: Run) -> Suite | None:
        key = _source_key(run)
        if key not in self._today:
            self._today[key] = self._read(run.source, run.suite, run.repeats)
        return self._today[key]

    def _read(self, source: SuiteSource, name: str, repeats: int) -> Suite | None:
        path = source_path(self._workspace, source)
        hint = "using the stored copy of its tasks. `redgrade rescore --suite PATH` points at a new place"
        if path and not path.exists():
            warn(f"{path} is gone; {hint}")
            return None
        try:
            suite = load_suite(self._workspace, source, repeats)
        except RedgradeError as error:
            if source.built_in in PRIVATE:
                warn(f"using the stored held-out instances, since they cannot be derived again: {error}")
            elif path:
                warn(f"using the stored copy of the tasks of {name}, since its file cannot be used: {error}")
            else:
                raise
            return None
        if suite.name != name:
            warn(f"{path} now holds the suite {suite.name}, not {name}; {hint}")
            return None
        return suite


def _source_key(run: Run) -> str:
    source = run.source
    return canonical_json([run.suite, source.built_in, source.path, source.options, run.repeats])


def _overlay(asked: Suite, today: Suite | None) -> tuple[Suite, frozenset[str]]:
    if today is None:
        return asked, frozenset()
    if asked.schema != today.schema and not (asked.schema.startswith("rubric") and today.schema.startswith("rubric")):
        return asked, frozenset(task.ref for task in asked.tasks)
    by_ref = {task.ref: task for task in today.tasks}
    tasks: list[Task] = []
    stale: list[str] = []
    gone: list[str] = []
    for old in asked.tasks:
        new = by_ref.get(old.ref)
        is_same = new is not None and (new.prompt, instance_hash(new)) == (old.prompt, instance_hash(old))
        tasks.append(new if new and is_same else old)
        # A held-out answer is graded against the stored instance whenever today's differs.
        if not is_same and not today.is_private:
            (stale if new else gone).append(old.ref)
    if stale:
        warn(f"{today.name}: the prompt has changed, so earlier answers are stale, for {abridged(stale)}")
    if gone:
        warn(f"{today.name} no longer has {abridged(gone)}; runs keep the stored copy until they are generated again")
    return replace(today, tasks=tuple(tasks)), frozenset(stale)
