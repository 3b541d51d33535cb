"""Each model from week to week, and each pair of models over all weeks, as src_* views."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np
import polars as pl

from pipeline.sql.connection import Row, grouped
from pipeline.sql.sources import Sources
from pipeline.statistics.sequential import Week, changes, pool
from pipeline.store.schemas import columns

_TREND = columns("run_id", earlier_score=pl.Float64, p_value=pl.Float64, is_regression=pl.Boolean)
_POOLED = columns(
    "run_a run_b",
    weeks=pl.Int32,
    n=pl.Int32,
    **dict.fromkeys(("difference", "ci_low", "ci_high", "p_adjusted"), pl.Float64),
    pooled_weeks=pl.List(pl.String),
    left_out=pl.String,
)
# What two weeks must share to be taken together, and the words for a difference.
_SAME_TASKS = {"profile": "another profile", "edition": "other kinds, levels or versions of the tasks"}
_SAME_MODEL = {"model_revision": "another revision of a model", "setup": "another server or other settings"}


def add_weeks(sources: Sources) -> None:
    runs = sources.frame("select * from stg_weekly order by week, started_at").to_dicts()
    series = grouped(runs, "suite", "solver", "series").values()
    sources.add_rows("trend", [row for own in series for row in _trend(own)], _TREND)
    private = grouped((run for run in runs if run["is_private"]), "suite", "solver").values()
    sources.add_rows("pooled", [row for group in private for row in _pooled(group)], _POOLED)


def _trend(runs: list[Row]) -> Iterator[tuple[Any, ...]]:
    """A new revision or setting is no reason to start again: it is what a regression comes from."""
    complete = sorted((run for run in runs if run["is_complete"]), key=lambda run: run["profile"] == "standard")
    by_week = sorted({run["week"]: run for run in complete}.items())
    for alike in grouped((run for _, run in by_week), *_SAME_TASKS, "n").values():
        weeks = [Week(np.array(run["scores"]), tuple(run["strata"])) for run in alike]
        yield from ((run["run_id"], *change) for run, change in zip(alike, changes(weeks), strict=True))


def _pooled(runs: list[Row]) -> Iterator[tuple[Any, ...]]:
    models = grouped(runs, "series").values()
    pairs = [(a, b, met) for a, b in combinations(models, 2) if (met := _meetings(a, b))]
    for of_a, of_b, met in pairs:
        # A newer smoke test does not displace the full weeks.
        newest = max(reversed(met), key=lambda pair: pair[0]["profile"] == "standard")
        causes = [_difference(pair, newest) for pair in met]
        kept = [pair for pair, cause in zip(met, causes, strict=True) if cause is None]
        weeks = sorted({a["week"] for a, _ in kept})
        left_out = {run["week"]: "not both have a complete run on the same tasks" for run in (*of_a, *of_b)}
        left_out = {week: cause for week, cause in left_out.items() if week not in weeks}
        left_out |= {a["week"]: cause for (a, _), cause in zip(met, causes, strict=True) if cause}
        differences = np.concatenate([np.subtract(a["scores"], b["scores"]) for a, b in kept])
        better, worse = newest if differences.sum() >= 0 else newest[::-1]
        pooled = pool(differences if better is newest[0] else -differences, len(pairs))
        why = "; ".join(f"{week}: {cause}" for week, cause in sorted(left_out.items()))
        yield better["run_id"], worse["run_id"], len(weeks), len(differences), *pooled, weeks, why or None


def _meetings(of_a: list[Row], of_b: list[Row]) -> list[tuple[Row, Row]]:
    """Oldest first. One for each week and salt, since a week's profiles share instances."""
    a, b = ({run["task_set"]: run for run in own if run["is_complete"]} for own in (of_a, of_b))
    shared = sorted(((run, b[key]) for key, run in a.items() if key in b), key=lambda pair: len(pair[0]["scores"]))
    return [pair for _, pair in sorted({(pair[0]["week"], pair[0]["salt"]): pair for pair in shared}.items())]


def _difference(pair: tuple[Row, Row], newest: tuple[Row, Row]) -> str | None:
    sides = list(zip(pair, newest, strict=True))
    aspects = (_SAME_TASKS | _SAME_MODEL).items()
    return next((words for name, words in aspects if any(old[name] != new[name] for old, new in sides)), None)
