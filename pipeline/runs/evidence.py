"""Follows each attempt through the cache: to its answer, its script, and that script's executions."""

from collections.abc import Mapping

import polars as pl

from pipeline.runs import stage_keys
from pipeline.runs.current import Current
from pipeline.store.workspace import Workspace


def script_versions() -> dict[str, str]:
    """Today's extractor, policy and image, as they enter keys."""
    from pipeline.containers.recipe import RUNNER_VERSION, recipe_hash
    from pipeline.screening.extract import EXTRACTOR_VERSION
    from pipeline.screening.policy import load_policy

    image = f"{recipe_hash()}/{RUNNER_VERSION}"
    return {"extractor": str(EXTRACTOR_VERSION), "policy": load_policy().hash, "image": image}


def has_scripts(current: Current) -> bool:
    return any(grading.is_script(task) for task, grading in current.tasks)


def with_answers(workspace: Workspace, attempts: pl.DataFrame) -> pl.DataFrame:
    """Adds answer_hash, status, is_cut_off and the answer's location, all null while it is missing."""
    answers = workspace.responses.index("answer_hash", "status", "finish_reason")
    answers = answers.with_columns(is_cut_off=pl.col("finish_reason").eq_missing("length")).drop("finish_reason")
    return attempts.join(answers, left_on="response_key", right_on="key", how="left", maintain_order="left")


def answered_scripts(
    workspace: Workspace, current: Current, attempts: pl.DataFrame, versions: Mapping[str, str]
) -> pl.DataFrame:
    """The attempts whose answer should hold a script, with sanitized_key, is_sanitized, script_hash and reject_rule."""
    answered = attempts.filter("is_script", ~pl.col("is_stale"), pl.col("status").is_in(["ok", "aborted"]))
    sanitizers = [stage_keys.sanitizer_hash(task, grading.harness(task), versions) for task, grading in current.tasks]
    keys = stage_keys.pair_keys(pl.Series(sanitizers).gather(answered["task_index"]), answered["answer_hash"])
    answered = answered.with_columns(sanitized_key=keys)
    scripts = workspace.sanitized.index("script_hash", "reject_rule")
    scripts = scripts.select("script_hash", "reject_rule", sanitized_key="key", is_sanitized=True)
    joined = answered.join(scripts, on="sanitized_key", how="left", maintain_order="left")
    return joined.with_columns(pl.col("is_sanitized").fill_null(False))


def wanted_executions(current: Current, scripts: pl.DataFrame, versions: Mapping[str, str]) -> pl.DataFrame:
    """One row per allowed script of a task and case, in case order, with its execution_key."""
    allowed = scripts.filter(pl.col("script_hash").is_not_null(), pl.col("reject_rule").is_null())
    allowed = allowed.select("task_index", "script_hash", "sanitized_key").unique(["task_index", "script_hash"])
    cases = pl.DataFrame(
        [row for index in set(allowed["task_index"]) for row in _case_rows(current, index, versions)],
        schema={"task_index": pl.UInt32, "case_index": pl.UInt32, "case_hash": pl.String},
        orient="row",
    )
    wanted = allowed.join(cases, on="task_index").sort("task_index", "script_hash", "case_index")
    return wanted.with_columns(execution_key=stage_keys.pair_keys(wanted["case_hash"], wanted["script_hash"]))


def _case_rows(current: Current, task_index: int, versions: Mapping[str, str]) -> list[tuple[int, int, str]]:
    task, grading = current.tasks[task_index]
    cases = list(enumerate(task.cases))[1 if grading.harness(task) else 0 :]
    return [(task_index, index, stage_keys.case_hash(task, case, versions)) for index, case in cases]
