"""Every scoring of every run, and the attempts that moved from one to the next, as src_* views."""

from collections.abc import Sequence

import polars as pl

from pipeline.keys import canonical_json, hash_json
from pipeline.records.runs import Run
from pipeline.records.tasks import Suite
from pipeline.sql.sources import Sources
from pipeline.sql.task_sets import TaskSets
from pipeline.store.blobs import MissingBlob
from pipeline.store.schemas import SCORING, columns
from pipeline.store.workspace import Workspace
from pipeline.terminal import warn

_SCORINGS = columns(
    "run_id scored_at snapshot task_set dataset_hash weights_hash scorer_version versions provenance",
    scoring_index=pl.Int32,
    score=pl.Float64,
    is_complete=pl.Boolean,
)


def add_history(sources: Sources, workspace: Workspace, runs: Sequence[Run], sets: TaskSets) -> None:
    nothing = pl.DataFrame(schema=SCORING)
    scorings, moved = [], [_moved(nothing, nothing, "", 0)]
    for run in runs:
        index, previous = 0, None
        for scoring in run.scorings:
            try:
                rows, suite = workspace.blobs.get_frame(scoring.rows), sets.suite(scoring.snapshot)
            except MissingBlob as error:
                warn(f"an earlier scoring of run {run.run_id} is left out: {error}")
                continue
            scorings.append(
                {
                    **vars(scoring),
                    "run_id": run.run_id,
                    "scoring_index": index,
                    "score": _total(rows, suite),
                    "is_complete": not rows["score"].has_nulls(),
                    "task_set": sets.task_set(run, scoring.snapshot, scoring.versions),
                    "weights_hash": hash_json(sorted({(task.id, task.weight) for task in suite.tasks})),
                    "versions": canonical_json(scoring.versions),
                    "provenance": canonical_json(scoring.provenance),
                }
            )
            if previous is not None:
                moved.append(_moved(previous, rows, run.run_id, index))
            index, previous = index + 1, rows
    sources.add_rows("scorings", scorings, _SCORINGS)
    sources.add_frame("moved", pl.concat(moved))


def _total(rows: pl.DataFrame, suite: Suite) -> float | None:
    weights = {task.id: task.weight for task in suite.tasks}
    means = rows.group_by("task_id").agg(pl.col("score").mean()).drop_nulls().sort("task_id").rows()
    if not means:
        return None
    return float(sum(weights[id_] * mean for id_, mean in means) / sum(weights[id_] for id_, _ in means))


def _moved(old: pl.DataFrame, new: pl.DataFrame, run_id: str, scoring_index: int) -> pl.DataFrame:
    pairs = new.drop("error").join(old.drop("error"), on=["task_id", "repeat_index"], suffix="_old")
    has_moved = pl.col("score").ne_missing(pl.col("score_old")) | (pl.col("outcome") != pl.col("outcome_old"))
    return pairs.filter(has_moved).with_columns(run_id=pl.lit(run_id), scoring_index=pl.lit(scoring_index, pl.Int32))
