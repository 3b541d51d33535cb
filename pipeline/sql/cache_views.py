"""The runs, their tasks and their current results, as src_* views."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from pipeline.checkers.registry import scorer_name
from pipeline.keys import canonical_json, hash_json
from pipeline.records.runs import DISPLAY_NAME, Run
from pipeline.records.tasks import Suite
from pipeline.runs.results import current_rows, current_snapshot
from pipeline.sql.cases import add_cases
from pipeline.sql.history import add_history
from pipeline.sql.names import short_names
from pipeline.sql.review_views import add_labels
from pipeline.sql.scorer_views import add_scorers
from pipeline.sql.sources import Sources
from pipeline.sql.task_sets import TaskSets, solver_of
from pipeline.store.schemas import SCORING, columns
from pipeline.store.workspace import Workspace
from pipeline.terminal import warn

_COMMITTED = "answer-v1"
_RUNS = columns(
    "run_id kind model provider endpoint model_revision revision_unavailable_reason suite suite_options "
    "dataset_version dataset_hash scorer_version profile snapshot task_set started_at scored_at settings details "
    "versions provenance solver week display_name question_set edition",
    repeats=pl.Int32,
    is_picked=pl.Boolean,
    is_hidden=pl.Boolean,
    is_private=pl.Boolean,
)
_TASKS = columns(
    "snapshot task_ref task_id twin domain difficulty capability prompt language family spec_hash cases_hash unit "
    "reference",
    weight=pl.Float64,
    level=pl.Int32,
    budget=pl.Int32,
    reference_score=pl.Float64,
)
_RULES = columns("snapshot task_ref criterion_id description metric", weight=pl.Float64)


def add_cache(sources: Sources, workspace: Workspace, runs: Sequence[Run]) -> None:
    sets = TaskSets(workspace)
    names, suites = short_names([run.subject.model for run in runs]), sets.suites
    rows = [_run_row(run, sets, names[run.subject.model]) for run in runs]
    sources.add_rows("runs", rows, _RUNS)
    scored = [current_rows(workspace, run).with_columns(run_id=pl.lit(run.run_id)) for run in runs]
    sources.add_frame("scored", pl.concat([pl.DataFrame(schema={**SCORING, "run_id": pl.String}), *scored]))
    del scored
    add_scorers(sources, workspace, runs, sets)
    add_labels(sources, workspace, runs, sets)
    add_history(sources, workspace, runs, sets)
    sources.add_rows("tasks", [row for item in suites.items() for row in _task_rows(*item)], _TASKS)
    sources.add_rows("rules", [row for item in suites.items() for row in _rule_rows(*item)], _RULES)
    add_cases(sources, workspace, {row["snapshot"]: suites[row["snapshot"]] for row in rows})
    floors = [(snapshot, *floor) for snapshot, suite in suites.items() for floor in _floors(suite).items()]
    sources.add_rows("floors", floors, columns("snapshot baseline", score=pl.Float64))
    for name in ("responses", "sanitized", "executions", "scores", "steps"):
        sources.add_table(name, getattr(workspace, name))
    sources.add_table("judge_replies", workspace.verdicts)
    sources.add_frame("spend", workspace.spend.rows())
    sources.add_frame("overrides", workspace.overrides.rows())


def warn_of_lost_details(sources: Sources) -> None:
    if lost := sources.frame("select count(*) from attempts where is_critical_error is null").item():
        warn(f"cache/derived has lost the criteria and flags of {lost} scores; `redgrade rescore` makes them again")


def _floors(suite: Suite) -> dict[str, float]:
    """The checker takes a fifth of a second to import, so only its own suites pay for that."""
    if suite.schema != _COMMITTED:
        return {}
    from pipeline.checkers.answer.guessing import floor_scores

    return floor_scores(suite)


def _edition(run: Run) -> str:
    """Equal for weeks of a private suite whose tasks are drawn in the same way."""
    drawn = ("week", "salt", "key_commitment", "checksum", "slots")
    return hash_json({name: value for name, value in run.source.options.items() if name not in drawn})


def _run_row(run: Run, sets: TaskSets, short_name: str) -> dict[str, Any]:
    snapshot, scoring = current_snapshot(run), run.scorings[-1] if run.scorings else None
    suite, versions = sets.suite(snapshot), scoring.versions if scoring else {}
    tasks_hash, week = sets.tasks_hash(snapshot), run.source.options.get("week")
    return {
        **vars(run),
        **vars(run.subject),
        # The reference agent is no more ranked than the other baselines.
        "kind": "baseline" if (run.subject.kind, run.subject.provider) == ("agent", "baseline") else run.subject.kind,
        "suite_options": canonical_json(run.source.options),
        "dataset_version": suite.version,
        "dataset_hash": suite.dataset_hash,
        "scorer_version": scoring.scorer_version if scoring else scorer_name(suite.schema, run.scorer),
        "snapshot": snapshot,
        "task_set": sets.task_set(run, snapshot, versions),
        "question_set": hash_json([run.suite, tasks_hash, week])[:12],
        "edition": _edition(run) if suite.is_private else hash_json([tasks_hash, canonical_json(versions)]),
        "solver": solver_of(run, suite),
        "week": week,
        "display_name": run.subject.details.get(DISPLAY_NAME) or short_name,
        "scored_at": scoring.scored_at if scoring else None,
        "settings": canonical_json(run.subject.sent_settings),
        "details": canonical_json(run.subject.details),
        "versions": canonical_json(versions),
        "provenance": canonical_json(run.provenance),
        "is_picked": bool(run.picked),
        "is_private": suite.is_private,
    }


def _task_rows(snapshot: str, suite: Suite) -> list[dict[str, Any]]:
    return [
        {name: getattr(task, name, None) for name in _TASKS}
        | {"snapshot": snapshot, "task_ref": task.ref, "task_id": task.id, "family": task.spec.get("family")}
        | {"reference": None if suite.is_private else task.reference}
        | {"spec_hash": hash_json(task.spec), "twin": task.spec["twin"] if suite.schema == _COMMITTED else None}
        | {name: task.notes.get(name) for name in ("level", "budget", "unit", "reference_score")}
        for task in suite.tasks
    ]


def _rule_rows(snapshot: str, suite: Suite) -> list[dict[str, Any]]:
    return [
        {name: rule.get(name) for name in ("description", "metric", "weight")}
        | {"snapshot": snapshot, "task_ref": task.ref, "criterion_id": rule["id"]}
        for task in suite.tasks
        for rule in (*task.spec.get("rubric", ()), *task.spec.get("fatal_errors", ()))
    ]
