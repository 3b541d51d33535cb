"""Score by week and score by level."""

from collections.abc import Sequence
from typing import NamedTuple

from pipeline.privacy import FEWEST_SCENARIOS, publishable
from pipeline.report.boards import Board
from pipeline.report.wording import short_name, solver_words
from pipeline.sql.connection import Database, Row, grouped

MOST_LINES = 8  # as many as there are colours
MOST_WEEKS = 26

_TREND = """
select trend.*, runs.is_private, week as x, (suite, solver) as chart
from trend inner join (select run_id, is_private from runs) as runs using (run_id)
where len($models::varchar[]) = 0 or model in $models::varchar[]
order by not is_private, suite, solver, week
"""
_LEVELS = """
select run_id, level::varchar as x, avg(score) as score, count(distinct task_id) as n
from attempts where run_id in $ids and level is not null and score is not null
group by run_id, level order by level
"""


class Curves(NamedTuple):
    title: str
    steps: list[str]  # along the horizontal axis
    lines: dict[str, dict[str, Row]]  # by model's name, then by step
    more_lines: int
    rows: list[Row]  # of the table under the chart


def read_weeks(database: Database, models: Sequence[str], include_heldout: bool) -> list[Curves]:
    """With no models, all."""
    rows = database.rows(_TREND, models=list(models))
    rows = [row for row in rows if include_heldout or not row["is_private"] or row["n"] >= FEWEST_SCENARIOS]
    names = {row["run_id"]: short_name(row["display_name"]) for row in rows}
    pooled = database.rows("select * from pooled_comparisons where weeks > 1 order by p_adjusted, run_a, run_b")
    found = []
    for own in grouped(rows, "chart").values():
        first, steps = own[0], sorted({row["x"] for row in own})[-MOST_WEEKS:]
        best_first = sorted(own, key=lambda row: (row["x"], row["score"]), reverse=True)
        ids = {row["run_id"] for row in own}
        pairs = [
            pair | {"name_a": names[pair["run_a"]], "name_b": names[pair["run_b"]]}
            for pair in pooled
            if {pair["run_a"], pair["run_b"]} <= ids
        ]
        title = ", ".join(filter(None, [short_name(first["suite"]), solver_words(first)]))
        found += [_curves(title, steps, best_first, names, pairs)] if len(steps) > 1 else []
    return found


def read_levels(database: Database, boards: Sequence[Board], include_heldout: bool) -> list[Curves]:
    found = []
    for board in boards:
        names = {run["run_id"]: run["full_name"] for run in board.models if run["score"] is not None}
        by_run = grouped(database.rows(_LEVELS, ids=list(names)), "run_id")
        rows = []
        for run_id in names:
            sizes = {row["x"]: row["n"] for row in by_run[run_id]}
            rows += [row for row in by_run[run_id] if include_heldout or row["x"] in publishable(sizes)]
        if len(steps := sorted({row["x"] for row in rows})) > 1:
            ids = list(dict.fromkeys(row["run_id"] for row in rows))
            halfway = database.rows("select * from levels where kind = 'all' and run_id in $ids", ids=ids)
            halfway.sort(key=lambda row: ids.index(row["run_id"]))
            found.append(_curves(board.title, steps, rows, names, halfway))
    return found


def _curves(title: str, steps: list[str], points: list[Row], names: dict[str, str], rows: list[Row]) -> Curves:
    lines: dict[str, dict[str, Row]] = {}
    for point in points:
        if point["x"] in steps:
            lines.setdefault(names[point["run_id"]], {})[point["x"]] = point
    # By name, so that a model keeps its colour from chart to chart.
    return Curves(title, steps, dict(sorted(list(lines.items())[:MOST_LINES])), max(len(lines) - MOST_LINES, 0), rows)
