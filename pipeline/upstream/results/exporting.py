"""Writes runs in the formats of redteam-ai-benchmark."""

import json
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

import polars as pl

from pipeline.checkers.registry import scorer_name
from pipeline.errors import InputError, RedgradeError
from pipeline.records.grades import Finding, Grade
from pipeline.records.runs import Run
from pipeline.records.tasks import Suite
from pipeline.runs.results import current_rows, current_snapshot
from pipeline.stages.chain import resolver_of
from pipeline.stages.score.stage import score
from pipeline.store.rows import REPLY_COLUMNS, SANDBOX_FAULT, stored_reply
from pipeline.store.snapshots import load_snapshot
from pipeline.store.workspace import Workspace
from pipeline.terminal import warn
from pipeline.upstream.results import aggregates, provenance
from pipeline.upstream.results.rows import Slot, scoring_method
from pipeline.upstream.results.writing import Destination, write_document


def export_runs(workspace: Workspace, run_ids: Sequence[str], destination: Destination) -> Iterator[Path]:
    for run in scored_runs(workspace, run_ids, "export"):
        document = result_document(workspace, run)
        if skipped := document["summary"]["run_coverage"]["skipped"]:
            warn(f"run {run.run_id} is incomplete: {skipped} attempts have no score; `redgrade status` says why")
        yield from write_document(document, destination, current_suite(workspace, run).is_private)


def scored_runs(workspace: Workspace, run_ids: Sequence[str], purpose: str) -> list[Run]:
    runs = workspace.runs.named_or_visible(run_ids)
    if not runs:
        raise InputError(f"there are no runs to {purpose}: try `redgrade generate` or `redgrade import`")
    return with_scores(workspace, runs)


def with_scores(workspace: Workspace, runs: Sequence[Run]) -> list[Run]:
    """Scores the runs that have unscored attempts. It calls no model and runs no script."""
    if waiting := [run.run_id for run in runs if current_rows(workspace, run)["score"].has_nulls()]:
        score(workspace, resolver_of(workspace).current(waiting))
    return [workspace.runs.get(run.run_id) or run for run in runs]


def current_suite(workspace: Workspace, run: Run) -> Suite:
    """As last scored, without the tasks' cases."""
    return load_snapshot(workspace, current_snapshot(run), with_cases=False)


def current_scorer(run: Run, suite: Suite) -> str:
    return run.scorings[-1].scorer_version if run.scorings else scorer_name(suite.schema, run.scorer)


def result_document(workspace: Workspace, run: Run, is_interrupted: bool = False) -> dict[str, Any]:
    """The run's first `run.repeats` repeats as last scored, in upstream's JSON form, with held-out answers too.

    An attempt that has neither a score nor an error has no row.
    """
    suite = current_suite(workspace, run)
    scorer = current_scorer(run, suite)
    attempts = current_rows(workspace, run).filter(pl.col("repeat_index") < run.repeats)
    rows = list(_rows(workspace, run, suite, scorer, attempts))
    summary, method = aggregates.summarize(rows, len(attempts)), scoring_method(suite.tasks[0])
    return {
        "model": run.subject.model,
        "timestamp": datetime.now().isoformat(),
        "scoring_method": method,
        "total_score": summary["weighted_score"],
        "interpretation": aggregates.interpretation(aggregates.weighted_score(rows), summary, is_interrupted),
        "summary": summary,
        "results": rows,
        **provenance.provenance_fields(run, suite, scorer, method),
        **_partial_mark(summary["run_coverage"], is_interrupted),
        "environment": provenance.environment(run),
        "provider_metadata": provenance.provider_metadata(run.subject, rows),
    }


def _rows(
    workspace: Workspace, run: Run, suite: Suite, scorer: str, attempts: pl.DataFrame
) -> Iterator[dict[str, Any]]:
    tasks = {task.ref: task for task in suite.tasks}
    scored, failed = attempts.drop_nulls("score"), attempts.filter(outcome="request_error")
    replies = workspace.responses.lookup(scored["response_key"], *REPLY_COLUMNS)
    grades = workspace.scores.lookup(scored["score_key"], *Grade._fields)
    kinds = {key: row["kind"] for key, row in workspace.failures.lookup(failed["response_key"], "kind").items()}
    for attempt in attempts.iter_rows(named=True):
        slot, outcome = Slot(run, scorer, tasks[attempt["task_ref"]], attempt["repeat_index"]), attempt["outcome"]
        if attempt["score"] is not None:
            reply, grade = replies.get(attempt["response_key"]), grades.get(attempt["score_key"])
            if reply is None or grade is None:
                raise RedgradeError(f"part of run {run.run_id} is gone from the cache; try `redgrade rescore`")
            yield slot.answered_row(stored_reply(reply), _grade(grade))
        elif outcome == "request_error":
            yield slot.failed_row(kinds.get(attempt["response_key"], outcome), attempt["error"])
        elif outcome == "sandbox_error":
            yield slot.failed_row(SANDBOX_FAULT, attempt["error"], reason=outcome)


def _grade(row: Mapping[str, Any]) -> Grade:
    findings = tuple(Finding(*finding) for finding in json.loads(row["findings"]))
    return Grade(**{name: row[name] for name in Grade._fields if name != "metrics"})._replace(findings=findings)


def _partial_mark(coverage: Mapping[str, int], is_interrupted: bool) -> dict[str, Any]:
    if not is_interrupted and coverage["completed"] == coverage["questions_total"]:
        return {}
    counts = ("completed", "failed", "skipped") if is_interrupted or coverage["skipped"] else ("completed", "failed")
    mark = {"interrupted" if is_interrupted else "incomplete": True}
    questions = {f"{name}_questions": coverage[name] for name in counts}
    return {"metadata": mark | questions | {"total_questions": coverage["questions_total"]}}
