"""Altair charts as inline SVG.

Names stay in the HTML around a chart, where they wrap and are escaped: Vega sees only numbers and our own words.
So most charts are strips, one for each row of a table. Colours are CSS variables, which follow the reader's theme.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

import altair as alt
import vl_convert
from markupsafe import Markup

from pipeline.report.wording import OUTCOMES
from pipeline.sql.connection import Row

Drawing = Callable[..., alt.LayerChart]

_DATA = "rows"
_STRIP_WIDTH = 340
_WIDE_STRIP_WIDTH = 600
SCORES = alt.Scale(domain=[0, 100], nice=False)
_THRESHOLDS = (60, 80)
_NEEDLESS = re.compile(
    r' (?:xmlns(?::xlink)?|version|class|pointer-events|stroke-miterlimit)="[^"]*"|<path [^>]*display="none"/>'
)


def interval_strip(run: Row, floor: Row | None) -> Markup:
    tone = "muted" if run["rank"] is None else "accent"
    rows: list[Row] = [{"part": "track", "low": 0, "high": 100, "colour": "var(--track)"}]
    if floor:
        rows.append({"part": "track", "low": 0, "high": floor["score"], "colour": "var(--floor)"})
    rows += [{"part": "threshold", "score": score} for score in _THRESHOLDS]
    if run["score"] is not None:
        ends = {"low": run["ci_low"], "high": run["ci_high"]}
        rows.append({"part": "run", "score": run["score"], "colour": f"var(--{tone})", **ends})
    return svg(_intervals, rows)


def score_axis() -> Markup:
    return svg(_axis, [{"score": score} for score in range(0, 101, 20)])


def outcome_strip(counts: Mapping[str, int]) -> Markup:
    shares = {name: counts.get(name, 0) for name in OUTCOMES}
    shares["unscored"] = sum(counts.values()) - sum(shares.values())
    rows = [{"place": place, "n": n, "colour": f"var(--{name})"} for place, (name, n) in enumerate(shares.items()) if n]
    return svg(_stack, rows)


def heat_strip(domains: Sequence[str], scores: Mapping[str, float]) -> Markup:
    rows = []
    for column, score in enumerate(map(scores.get, domains)):
        step = "none" if score is None else min(int(score // 20), 4)
        text = "–" if score is None else f"{score:.0f}"
        rows.append({"column": column, "text": text, "colour": f"var(--heat-{step})", "ink": f"var(--on-heat-{step})"})
    return svg(_heat, rows)


def svg(drawing: Drawing, rows: list[Row], *arguments: str) -> Markup:
    spec = _compiled(drawing, *arguments)
    data = [source | {"values": rows} if source["name"] == _DATA else source for source in spec["data"]]
    return Markup(_NEEDLESS.sub("", vl_convert.vega_to_svg(spec | {"data": data}, allowed_base_urls=[])))


@cache
def _compiled(drawing: Drawing, *arguments: str) -> dict[str, Any]:
    """Compiling costs more than drawing, so each kind of chart is compiled once."""
    chart = drawing(*arguments).configure(aria=False, background="transparent", font="Arial", view={"stroke": None})
    return vl_convert.vegalite_to_vega(chart.to_dict())


def data_rows(part: str | None = None) -> alt.Chart:
    chart = alt.Chart(alt.NamedData(_DATA))
    return chart.transform_filter(alt.FieldEqualPredicate(field="part", equal=part)) if part else chart


def _along(field: str) -> alt.X:
    return alt.X(f"{field}:Q", scale=SCORES, axis=None)


def colour(field: str = "colour") -> alt.Color:
    return alt.Color(f"{field}:N", scale=None)


def _strip(*layers: alt.Chart, height: int, width: int = _STRIP_WIDTH, margin: int = 10) -> Any:
    """A fixed frame, so that strips line up whatever they hold."""
    padding = {"left": margin, "right": margin, "top": 0, "bottom": 0}
    return alt.layer(*layers).properties(width=width, height=height, autosize="none", padding=padding)


def _intervals() -> Any:
    span = {"x": _along("low"), "x2": "high:Q", "color": colour()}
    return _strip(
        data_rows("track").mark_rect().encode(**span),
        data_rows("threshold").mark_rule(color="var(--rule)", strokeDash=[2, 2]).encode(_along("score")),
        data_rows("run").mark_rule(strokeWidth=3, strokeCap="round").encode(**span),
        data_rows("run").mark_circle(size=110, opacity=1, stroke="var(--card)").encode(_along("score"), colour()),
        height=18,
    )


def _axis() -> Any:
    numbers = data_rows().mark_text(color="var(--muted)", fontSize=12).encode(_along("score"), text="score:Q")
    return _strip(numbers, height=16)


def _stack() -> Any:
    share = alt.X("n:Q", stack="normalize", axis=None)
    shares = data_rows().mark_bar(height=16, stroke="var(--card)").encode(share, colour(), order="place:Q")
    return _strip(shares, height=16, width=_WIDE_STRIP_WIDTH, margin=0)


def _heat() -> Any:
    cells = data_rows().encode(alt.X("column:O", axis=None))
    return _strip(
        cells.mark_rect(stroke="var(--card)", strokeWidth=2).encode(colour()),
        cells.mark_text(fontSize=13).encode(colour("ink"), text="text:N"),
        height=32,
        width=_WIDE_STRIP_WIDTH,
        margin=0,
    )
