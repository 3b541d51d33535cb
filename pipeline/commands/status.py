"""How far each run has come."""

import polars as pl

from pipeline.runs.results import current_rows
from pipeline.store.rows import SANDBOX_FAULT, UNAVAILABLE
from pipeline.store.workspace import Workspace
from pipeline.terminal import format_table

_FAILURE_OUTCOMES = {UNAVAILABLE: "unavailable", SANDBOX_FAULT: "sandbox_error"}
_HEADER = ("run_id", "model", "provider", "suite", "profile", "planned", "answered", "scored", "remarks", "week")


def status_table(workspace: Workspace) -> str:
    runs = sorted(workspace.runs.all(), key=lambda run: run.source.options.get("week", ""))
    if not runs:
        return f"No runs in {workspace.root} yet: try `redgrade generate`."
    attempts = pl.concat(
        current_rows(workspace, run).select("response_key", "outcome", "score", run_id=pl.lit(run.run_id))
        for run in runs
    )
    is_answered = pl.col("response_key").is_in(workspace.responses.index()["key"].implode())
    failures = workspace.failures.index("kind").select("kind", response_key="key")
    attempts = attempts.join(failures, on="response_key", how="left").with_columns(is_answered=is_answered)
    by_run = attempts.with_columns(outcome=_state_today()).partition_by("run_id", as_dict=True)
    statuses = []
    for run in runs:
        rows = by_run[(run.run_id,)]
        unscored = rows.filter(pl.col("score").is_null())["outcome"].value_counts().sort("outcome")
        remarks = [f"{count} {outcome}" for outcome, count in unscored.iter_rows()] + ["hidden"] * run.is_hidden
        profile = "picked" if run.picked else run.profile
        names = (run.run_id, run.subject.model, run.subject.provider, run.suite, profile)
        counts = (len(rows), int(rows["is_answered"].sum()), rows["score"].count())
        statuses.append((*names, *counts, ", ".join(remarks), run.source.options.get("week")))
    return format_table(_HEADER, statuses)


def _state_today() -> pl.Expr:
    """Requests may have failed or succeeded since the last scoring."""
    was_waiting = pl.col("outcome").is_in(["pending", "request_error", UNAVAILABLE])
    return (
        pl.when(was_waiting & pl.col("is_answered"))
        .then(pl.lit("to be scored"))
        .when(was_waiting & pl.col("kind").is_not_null())
        .then(pl.col("kind").replace_strict(_FAILURE_OUTCOMES, default="request_error"))
        .otherwise("outcome")
    )
