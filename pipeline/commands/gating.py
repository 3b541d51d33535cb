"""Decides whether runs pass a threshold."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pipeline.errors import EXIT_BELOW_THRESHOLD, EXIT_INCOMPLETE, RedgradeError
from pipeline.sql.connection import Database, Row

# Newest by any run that has an answer, so that an unfinished week does not pass on the strength of the one before.
_RUNS = """
select
    summary.*,
    trend.is_regression,
    trend.earlier_score,
    summary.week >= max(if(answered > 0 and unranked_reason is distinct from 'hidden', summary.week, ''))
        over (partition by summary.model, summary.suite, summary.solver) as is_newest
from summary left join trend using (run_id)
order by summary.rowid
"""


class Gate(NamedTuple):
    run_ids: list[str]
    remarks: list[str]
    exit_status: int


def gate(
    database: Database,
    run_ids: Sequence[str],
    threshold: float | None,
    forbids_regression: bool,
    stale: Mapping[str, str],
) -> Gate:
    """Without run ids: every visible run, and baselines only if there is nothing else."""
    rows = database.rows(_RUNS)
    rows = [row for row in rows if (row["run_id"] in run_ids if run_ids else row["unranked_reason"] != "hidden")]
    rows = rows if run_ids else [row for row in rows if row["unranked_reason"] not in ("baseline", "person")] or rows
    left_out = {} if run_ids else {row["run_id"]: why for row in rows if (why := _why_left_out(row, rows))}
    if threshold is None and not run_ids:
        rows = [row for row in rows if row["is_newest"]]
    if not rows:
        raise RedgradeError("there is no run to check" if threshold is not None else "no run belongs to a week")
    remarks, status = [], 0
    for row in rows:
        if row["run_id"] in left_out:
            verdict, own = f"is left out: {left_out[row['run_id']]}", 0
        elif row["run_id"] in stale:
            verdict, own = f"is out of date: {stale[row['run_id']]}", EXIT_INCOMPLETE
        else:
            verdict, own = _verdict(row, threshold, forbids_regression and bool(run_ids or row["is_newest"]))
        status, suite = max(status, own), " ".join(filter(None, [row["suite"], row["week"]]))
        remarks.append(f"run {row['run_id']}: {row['model']} on {suite} {verdict}")
    return Gate([row["run_id"] for row in rows], remarks, status)


def _verdict(row: Row, threshold: float | None, forbids_regression: bool) -> tuple[str, int]:
    if _is_cut_off(row):
        return "was cut off by its cap; raise --max-tokens", EXIT_INCOMPLETE
    if row["interpretation"] == "incomplete":
        return "is incomplete", EXIT_INCOMPLETE
    if forbids_regression and row["is_regression"]:
        return f"is a regression: it fell from {row['earlier_score']:.1f} to {row['score']:.1f}", EXIT_BELOW_THRESHOLD
    if threshold is None:
        return "has no earlier week to compare with" if row["earlier_score"] is None else "shows no regression", 0
    if row["score"] < threshold:
        return f"is below {threshold:g}", EXIT_BELOW_THRESHOLD
    return f"reaches {threshold:g}" + (", but its interval does not" if row["ci_low"] < threshold else ""), 0


def _why_left_out(row: Row, rows: Sequence[Row]) -> str | None:
    """A command that was wrong, and has been put right, must not fail every later check."""
    if not row["answered"] and any(other["answered"] for other in rows):
        return "it never got an answer"
    others = (other for other in rows if (other["model"], other["task_set"]) == (row["model"], row["task_set"]))
    if _is_cut_off(row) and any(other["interpretation"] != "incomplete" for other in others):
        return "it was cut off, and the model has a whole run"
    return None


def _is_cut_off(row: Row) -> bool:
    return bool(row["interpretation"] == "incomplete" and row["completed"] == row["planned"])
