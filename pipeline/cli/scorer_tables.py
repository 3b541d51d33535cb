"""Scorers side by side, and against a person's labels, as terminal text."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pipeline.cli.printing import Row, interval, points
from pipeline.terminal import format_table, say

if TYPE_CHECKING:
    from pipeline.sql.connection import Database


def print_scorers(database: "Database", run_ids: Sequence[str]) -> None:
    rows = database.rows("select * from scorer_summary where run_id in $ids", ids=list(run_ids))
    header = ("suite", "model", "scorer", "score", "95% interval", "n", "run", "remarks")
    say("\n" + format_table(header, map(_scorer_cells, rows)))
    if any(row["judges"] and not row["is_primary"] for row in rows):
        say("`redgrade score --scorer judged` makes the judged score the primary one.")


def print_reviews(database: "Database", run_ids: Sequence[str]) -> None:
    if not (rows := database.rows("select * from reviews where run_id in $ids", ids=list(run_ids))):
        say("No answer has both a score and all of its labels yet.")
        return
    header = ("model", "scorer", "answers", "agreement", "kappa", "missed", "unearned", "bias", "score", "corrected")
    say("\n" + format_table((*header, "95% interval", "run"), map(_review_cells, rows)))
    say("Agreement, missed credit and unearned credit are shares of criteria. A bias above 0 is too generous.")
    for row in rows:
        if row["unscored"]:
            say(
                f"Run {row['run_id']} has {row['unscored']} attempts with no {row['scorer']} score, which are left out."
            )


def _scorer_cells(row: Row) -> tuple[object, ...]:
    remarks = [
        "primary" if row["is_primary"] else "",
        f"by {' + '.join(row['judges'])}" if row["judges"] else "",
        "judged by its own model" if row["is_self_judged"] else "",
        f"{row['unscored']} unscored" if row["unscored"] else "",
        f"{row['false_quotes']} false quotes" if row["false_quotes"] else "",
        f"{row['split_votes']} split votes" if row["split_votes"] else "",
    ]
    figures = (points(row["score"]), interval(row), row["n"])
    return (row["suite"], row["model"], row["scorer"], *figures, row["run_id"], ", ".join(filter(None, remarks)))


def _review_cells(row: Row) -> tuple[object, ...]:
    agreement, missed, unearned = (
        "-" if row[name] is None else f"{row[name]:.0f}%" for name in ("agreement", "missed_credit", "unearned_credit")
    )
    kappa = "-" if row["kappa"] is None else f"{row['kappa']:.2f}"
    figures = (f"{row['bias']:+.1f}", points(row["score"]), points(row["corrected_score"]), interval(row))
    return (row["model"], row["scorer"], row["answers"], agreement, kappa, missed, unearned, *figures, row["run_id"])
