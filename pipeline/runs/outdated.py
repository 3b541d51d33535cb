"""Finds runs whose scores are not what `rescore` would give, without deriving anything."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import polars as pl

from pipeline.checkers.registry import checker_versions, scorer_name
from pipeline.errors import RedgradeError
from pipeline.keys import canonical_json
from pipeline.records.runs import Run
from pipeline.records.tasks import Suite
from pipeline.runs.evidence import script_versions
from pipeline.runs.results import current_rows, current_snapshot
from pipeline.runs.settled import settled_among
from pipeline.store.snapshots import load_snapshot
from pipeline.store.workspace import Workspace
from pipeline.suites.sources import load_suite


class Outdated(NamedTuple):
    run_id: str
    cause: str
    is_stale: bool = False  # its answers are to prompts that have changed


def outdated_runs(workspace: Workspace, runs: Sequence[Run]) -> Iterator[Outdated]:
    suites: dict[str, Suite | None] = {}
    versions: dict[str, str] = {}
    causes: dict[str, tuple[str, bool] | None] = {}

    def today_of(run: Run) -> Suite | None:
        key = canonical_json([run.source.built_in, run.source.path, run.repeats])
        if key not in suites:
            suites[key] = None
            with suppress(RedgradeError):  # then the stored copy stands in
                suites[key] = load_suite(workspace, run.source, run.repeats)
        return suites[key]

    def why(run: Run) -> tuple[str, bool] | None:
        scored, stored = load_snapshot(workspace, current_snapshot(run), with_cases=False), run.scorings[-1].versions
        today = None if scored.is_private else today_of(run)
        if today and today.name == scored.name and today.dataset_hash != scored.dataset_hash:
            prompts = {task.ref: task.prompt for task in today.tasks}
            changed = sum(prompts.get(task.ref, task.prompt) != task.prompt for task in scored.tasks)
            return (f"{changed} of its prompts have changed", True) if changed else ("its suite has changed", False)
        if "image" in stored and not versions:
            versions.update(script_versions())
        with suppress(RedgradeError):  # a run whose plug-in is missing keeps its last scoring
            checker = checker_versions(scored.tasks, scorer_name(scored.schema, run.scorer))
            if any(stored.get(name, value) != value for name, value in (versions | {"checker": checker}).items()):
                return "its checker, policy or sandbox has changed", False
        return None

    answered, settled = None, settled_among(workspace, runs)
    for run in (run for run in runs if run.run_id not in settled):
        waiting = current_rows(workspace, run).filter(pl.col("outcome").is_in(["pending", "request_error"]))
        # An attempt that waits for a twin or a verdict has been looked at.
        waiting = waiting.filter((pl.col("outcome") != "pending") | pl.col("error").str.starts_with("not "))
        if len(waiting):
            answered = workspace.responses.index()["key"].implode() if answered is None else answered
            if count := waiting["response_key"].is_in(answered).sum():
                yield Outdated(run.run_id, f"{count} of its answers are not scored yet")
                continue
        if run.scorings:
            key = canonical_json([current_snapshot(run), dict(run.scorings[-1].versions), run.scorer, run.source.path])
            causes[key] = causes[key] if key in causes else why(run)
            if cause := causes[key]:
                yield Outdated(run.run_id, *cause)
