"""The charts that have two axes. As in charts.py, Vega sees only numbers and our own words."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

import altair as alt
from markupsafe import Markup

from pipeline.report.charts import SCORES, colour, data_rows, svg
from pipeline.report.curves import Curves
from pipeline.sql.connection import Row

POINT_LETTERS = ascii_uppercase[:20]

_WIDTH, _HEIGHT = 290, 210
_LETTER = 12  # pixels that a letter needs, each way
_NUDGE = 2  # points between equal scores, so that no line hides another
_INK = {"labelColor": "var(--muted)", "titleColor": "var(--ink)", "labelFontSize": 12, "titleFontSize": 12}
_AXIS: dict[str, Any] = _INK | {"gridColor": "var(--line)", "domain": False, "ticks": False, "labelPadding": 6}


def efficient(runs: Sequence[Row], column: str) -> list[Row]:
    """The complete runs that no other matches in both score and `column`, and betters in one."""
    known = [run for run in runs if run[column] is not None and run["score"] is not None]
    known = [run for run in known if run["interpretation"] != "incomplete"]
    places = [(run[column], -run["score"]) for run in known]
    return [
        run
        for run, own in zip(known, places, strict=True)
        if not any(other != own and other[0] <= own[0] and other[1] <= own[1] for other in places)
    ]


def score_plot(runs: Sequence[Row], column: str, title: str, number_format: str) -> Markup | None:
    """A lettered point for each run whose `column` is known; None when there is none."""
    best = efficient(runs, column)
    rows: list[Row] = [
        {"x": run[column], "letter": letter, "score": run["score"], "low": run["ci_low"], "high": run["ci_high"]}
        | {"colour": "var(--muted)" if run["rank"] is None else "var(--accent)", "part": "efficient" * (run in best)}
        for letter, run in zip(POINT_LETTERS, runs, strict=False)
        if run[column] is not None and run["score"] is not None
    ]
    if not rows:
        return None
    reach = 1.2 * max(row["x"] for row in rows) or 1
    _place_letters(rows, reach)
    return svg(_scatter, [*rows, {"reach": reach}], title, number_format)


def line_plot(curves: Curves, title: str) -> Markup:
    rows = []
    taken: Counter[tuple[str, int]] = Counter()
    for number, line in enumerate(curves.lines.values()):
        for step, point in sorted(line.items()):
            place = (step, round(point["score"]))
            nudge = _NUDGE * taken[place]
            score = point["score"] - nudge if point["score"] >= nudge else point["score"] + nudge
            taken[place] += 1
            part = "fall" if point.get("is_regression") else ""
            rows.append({"x": step, "score": score, "line": number, "colour": f"var(--series-{number})", "part": part})
    return svg(_lines, rows, title)


def _place_letters(rows: list[Row], reach: float) -> None:
    """Each at the nearest free place to the right of its point. A line ties it to the point."""
    x_scale, y_scale = _WIDTH / reach, _HEIGHT / 100
    taken = [(row["x"] * x_scale, row["score"] * y_scale) for row in rows]
    steps = sorted(((right, up) for right in range(1, 5) for up in range(-9, 10)), key=lambda s: s[0] ** 2 + s[1] ** 2)
    for row, (x, y) in zip(rows, list(taken), strict=True):
        places = [(x + 1.2 * _LETTER * right, y + _LETTER * up) for right, up in steps]
        free = (
            p
            for p in places
            if 0 <= p[1] <= _HEIGHT and all(max(abs(p[0] - a), abs(p[1] - b)) >= _LETTER for a, b in taken)
        )
        taken.append(next(free, places[0]))
        row["letter_x"], row["letter_y"] = taken[-1][0] / x_scale, taken[-1][1] / y_scale


def _score() -> alt.Y:
    return alt.Y("score:Q", scale=SCORES, axis=alt.Axis(title="Score", values=list(range(0, 101, 20)), **_AXIS))


def _ring(part: str, x: alt.X, stroke: str) -> Any:
    return data_rows(part).mark_point(size=240, strokeWidth=2, opacity=1, color=stroke).encode(x, _score())


def _scatter(title: str, number_format: str) -> Any:
    axis = alt.Axis(title=title, format=number_format, tickCount=4, **_AXIS)
    x = alt.X("x:Q", axis=axis, scale=alt.Scale(zero=True, nice=False))
    runs, letters = data_rows().encode(x), data_rows().encode(alt.X("letter_x:Q"), alt.Y("letter_y:Q"))
    return alt.layer(
        runs.mark_rule(strokeWidth=2, opacity=0.45).encode(alt.Y("low:Q"), colour(), y2="high:Q"),
        runs.mark_rule(color="var(--rule)").encode(_score(), x2="letter_x:Q", y2="letter_y:Q"),
        letters.mark_circle(size=120, opacity=1, color="var(--card)"),
        _ring("efficient", x, "var(--good)"),
        runs.mark_circle(size=90, opacity=1, stroke="var(--card)").encode(_score(), colour()),
        letters.mark_text(fontSize=12, fontWeight="bold", color="var(--ink)").encode(text="letter:N"),
        data_rows().mark_point(opacity=0).encode(alt.X("reach:Q")),  # leaves room for the last letter
    ).properties(width=_WIDTH, height=_HEIGHT)


def _lines(title: str) -> Any:
    axis = alt.Axis(title=title, labelAngle=0, labelOverlap="greedy", labelSeparation=8, **_AXIS)
    x = alt.X("x:O", axis=axis, scale=alt.Scale(type="point", padding=0.3))
    points = data_rows().encode(x, _score(), colour())
    return alt.layer(
        points.mark_line(strokeWidth=2).encode(detail="line:N"),
        points.mark_circle(size=45, opacity=1),
        _ring("fall", x, "var(--bad)"),
    ).properties(width=_WIDTH + 60, height=_HEIGHT)
