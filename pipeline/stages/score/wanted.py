"""Works out each attempt's score key, or why it cannot be scored yet."""

from collections.abc import Mapping

import polars as pl

from pipeline.keys import hash_json
from pipeline.runs import evidence, stage_keys
from pipeline.runs.current import Current
from pipeline.stages.score.related import RELATED_COLUMNS, with_twins, with_verdicts
from pipeline.store.rows import SANDBOX_FAULT, UNAVAILABLE
from pipeline.store.schemas import columns
from pipeline.store.workspace import Workspace

_SCRIPT_COLUMNS = columns("sanitized_key reject_rule script_evidence sandbox_fault", execution_keys=pl.List(pl.String))
_SCAFFOLDING = (
    *("attempt", "answer_hash", "is_cut_off", "kind", "message"),
    *("script_evidence", "sandbox_fault", "evidence", "grading", "waits_for"),
)


def wanted_scores(workspace: Workspace, current: Current, versions: Mapping[str, str]) -> pl.DataFrame:
    """Every attempt, by run, with either a score_key or an `unscored` outcome and its `error`."""
    failures = workspace.failures.index("kind", "message").select("key", "kind", "message")
    attempts = evidence.with_answers(workspace, current.attempts(workspace)).with_row_index("attempt")
    if evidence.has_scripts(current):
        scripts = _script_evidence(workspace, current, attempts, versions, failures)
        attempts = attempts.join(scripts, on="attempt", how="left", maintain_order="left")
    else:
        attempts = attempts.with_columns(_nulls(_SCRIPT_COLUMNS))
    attempts = attempts.join(failures, left_on="response_key", right_on="key", how="left", maintain_order="left")

    is_sanitizable = pl.col("sanitized_key").is_not_null()
    read = pl.when("is_stale").then(None).when(is_sanitizable).then("script_evidence").otherwise("answer_hash")
    hashes = [
        stage_keys.grading_hash(task, grading.checker(task).version_for(task), grading.is_agent)
        for task, grading in current.tasks
    ]
    gradings = pl.Series(hashes, dtype=pl.String)
    attempts = attempts.with_columns(
        *_nulls(RELATED_COLUMNS), evidence=read, grading=gradings.gather(attempts["task_index"])
    )
    attempts = with_verdicts(workspace, current, with_twins(current, attempts))
    keys = stage_keys.pair_keys(attempts["grading"], attempts["evidence"])
    outcome, error = _why_unscored()
    attempts = attempts.with_columns(score_key=keys).with_columns(unscored=outcome, error=error)
    return attempts.drop(_SCAFFOLDING)


def _nulls(schema: pl.Schema) -> list[pl.Expr]:
    return [pl.lit(None, type_).alias(name) for name, type_ in schema.items()]


def _script_evidence(
    workspace: Workspace, current: Current, attempts: pl.DataFrame, versions: Mapping[str, str], failures: pl.DataFrame
) -> pl.DataFrame:
    scripts = evidence.answered_scripts(workspace, current, attempts, versions)
    observed = workspace.executions.index("evidence_hash").select("key", "evidence_hash")
    is_missing = pl.col("evidence_hash").is_null()
    cases = (
        evidence.wanted_executions(current, scripts, versions)
        .join(observed, left_on="execution_key", right_on="key", how="left", maintain_order="left")
        .join(failures, left_on="execution_key", right_on="key", how="left", maintain_order="left")
        .group_by("task_index", "script_hash")
        .agg(
            execution_keys="execution_key",
            outputs=pl.col("evidence_hash").str.join(""),
            is_incomplete=is_missing.any(),
            sandbox_fault=pl.col("message").filter(is_missing).drop_nulls().first(),
        )
    )
    scripts = scripts.join(cases, on=["task_index", "script_hash"], how="left")
    # Half a script that cannot be parsed is the cap's doing, so it counts as no script.
    is_half = pl.col("is_cut_off") & (pl.col("reject_rule") == "unparsable")
    scripts = scripts.with_columns(reject_rule=pl.when(is_half).then(None).otherwise("reject_rule"))
    is_complete = pl.col("is_sanitized") & ~pl.col("is_incomplete").fill_null(False)
    read = scripts.select(is_complete, "answer_hash", pl.col("reject_rule").is_not_null(), "outputs").iter_rows()
    hashes = pl.Series([hash_json(rest) if is_ready else None for is_ready, *rest in read], dtype=pl.String)
    return scripts.with_columns(script_evidence=hashes).select("attempt", *_SCRIPT_COLUMNS)


def _why_unscored() -> tuple[pl.Expr, pl.Expr]:
    has_no_answer = pl.col("answer_hash").is_null()
    reasons = [
        (pl.col("score_key").is_not_null(), None, pl.lit(None, pl.String)),
        (has_no_answer & (pl.col("kind") == UNAVAILABLE), "unavailable", pl.col("message")),
        (has_no_answer & (pl.col("kind") == SANDBOX_FAULT), "sandbox_error", pl.col("message")),
        (has_no_answer & pl.col("kind").is_not_null(), "request_error", pl.col("message")),
        (has_no_answer, "pending", pl.lit("not answered yet")),
        (pl.col("is_stale"), "stale", pl.lit("the prompt has changed since this answer was given")),
        (pl.col("sandbox_fault").is_not_null(), "sandbox_error", pl.col("sandbox_fault")),
        (pl.col("waits_for").is_not_null(), "pending", pl.col("waits_for")),
    ]
    outcome, error = pl.lit("pending"), pl.lit("the script has not been through sanitize and execute yet")
    for condition, name, message in reversed(reasons):
        outcome = pl.when(condition).then(pl.lit(name, pl.String)).otherwise(outcome)
        error = pl.when(condition).then(message).otherwise(error)
    return outcome, error
