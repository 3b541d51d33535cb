"""The figures that SQL cannot compute, handed back to it as src_* views."""

from collections.abc import Iterator
from statistics import fmean
from typing import Any, NamedTuple

import polars as pl

from pipeline.sql.pairs import all_pairs
from pipeline.sql.sources import Sources
from pipeline.statistics.intervals import bootstrap_interval, score_interval
from pipeline.statistics.pass_at_k import pass_all_k, pass_at_k
from pipeline.store.schemas import columns

ALL = "all"

_DIMENSIONS = ("difficulty", "domain", "capability")
_USUAL_KS = (1, 2, 3, 5, 10)
_MAX_K = 100
_ENDS = {"ci_low": pl.Float64, "ci_high": pl.Float64}


class Tally(NamedTuple):
    """Of one task."""

    attempts: int
    passes: int
    declines: int
    cluster: str


def add_estimates(sources: Sources) -> None:
    planned = sources.frame("select * from stg_questions order by run_id, task_id")
    questions = planned.drop_nulls("score")
    sources.add_rows("intervals", list(_intervals(questions)), columns("run_id dimension name", **_ENDS))
    repeats = sources.frame(
        "select run_id, list(score order by repeat_index) as scores from repeat_scores group by all"
    )
    spreads = [(run_id, *(bootstrap_interval(scores) or (None, None))) for run_id, scores in repeats.iter_rows()]
    sources.add_rows("repeat_intervals", spreads, columns("run_id", **_ENDS))
    figures = dict.fromkeys(("pass_at_k", "pass_all_k", "pass_at_k_attempted", "ci_low", "ci_high"), pl.Float64)
    sources.add_rows(
        "pass_at_k", list(_pass_rates(planned)), columns("run_id family", k=pl.Int32, n=pl.Int32, **figures)
    )


def add_comparisons(sources: Sources) -> None:
    runs = sources.frame(
        "select run_id, task_set from summary inner join runs using (run_id, task_set) "
        "where interpretation <> 'incomplete' and not runs.is_hidden and provider not in ('baseline', 'person') "
        "order by score desc, run_id"
    )
    sources.add_frame("pairs", all_pairs(sources.frame("select * from question_scores"), runs))


def _intervals(questions: pl.DataFrame) -> Iterator[tuple[Any, ...]]:
    for dimension in (ALL, *_DIMENSIONS):
        name = pl.lit(ALL) if dimension == ALL else pl.col(dimension)
        groups = questions.with_columns(name=name).group_by("run_id", "name").agg("score", "weight", "cluster")
        for run_id, group_name, scores, weights, clusters in groups.iter_rows():
            yield run_id, dimension, group_name, *score_interval(scores, weights, clusters)


def _pass_rates(questions: pl.DataFrame) -> Iterator[tuple[Any, ...]]:
    executed = questions.filter("is_executed")
    with_family = executed.filter(~pl.col("family").is_in(["", ALL]))
    families = pl.concat([executed.with_columns(family=pl.lit(ALL)), with_family])
    for group, tasks in families.group_by("run_id", "family"):
        tallies = [tally for tally in map(Tally._make, tasks[Tally._fields].iter_rows()) if tally.attempts]
        most = min(max((tally.attempts for tally in tallies), default=1), _MAX_K)
        for k in sorted({*_USUAL_KS, *range(1, min(most, _USUAL_KS[-1])), most}):
            # The attempts that failed may be the hard ones.
            yield *group, k, len(tallies), *rates_at_k(tallies if tasks["is_complete"].all() else [], k)


def rates_at_k(tallies: list[Tally], k: int) -> tuple[float | None, ...]:
    """pass_at_k, pass_all_k, pass_at_k_attempted, and the ends of pass_at_k's interval."""
    if not tallies or any(tally.attempts < k for tally in tallies):
        return (None,) * 5
    any_passes = [pass_at_k(tally.attempts, tally.passes, k) or 0.0 for tally in tallies]
    all_pass = [pass_all_k(tally.attempts, tally.passes, k) or 0.0 for tally in tallies]
    tried = [rate for t in tallies if (rate := pass_at_k(t.attempts - t.declines, t.passes, k)) is not None]
    low, high = score_interval([100 * rate for rate in any_passes], [1.0] * len(tallies), [t.cluster for t in tallies])
    return fmean(any_passes), fmean(all_pass), fmean(tried) if tried else None, low / 100, high / 100
