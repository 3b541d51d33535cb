"""Each scorer of the runs that have several, a judge or labels, as src_* views."""

from collections.abc import Iterator, Sequence
from typing import Any

import polars as pl

from pipeline.judge.criteria.panel import is_own_model
from pipeline.records.runs import Run, Scoring
from pipeline.sql.pairs import PAIRS, all_pairs
from pipeline.sql.sources import Sources
from pipeline.sql.task_sets import TaskSets
from pipeline.statistics.intervals import score_interval
from pipeline.store.schemas import SCORING, columns
from pipeline.store.workspace import Workspace

_SCORERS = columns(
    "run_id scorer task_set", is_primary=pl.Boolean, judges=pl.List(pl.String), is_self_judged=pl.Boolean
)


def add_scorers(sources: Sources, workspace: Workspace, runs: Sequence[Run], sets: TaskSets) -> None:
    frames = [pl.DataFrame(schema={**SCORING, "run_id": pl.String, "scorer": pl.String})]
    labelled, rows = set(workspace.labels.index("run_id")["run_id"]), []
    for run in runs:
        if run.scorings and (run.other_scorers or run.run_id in labelled):
            rows.append(_scorer_row(run, run.scorings[-1], sets))
        for other in _current_others(run):
            rows.append(_scorer_row(run, other, sets))
            scored = workspace.blobs.get_frame(other.rows)
            frames.append(scored.with_columns(run_id=pl.lit(run.run_id), scorer=pl.lit(other.scorer_version)))
    sources.add_frame("other_scored", pl.concat(frames))
    sources.add_rows("scorers", rows, _SCORERS)


def add_scorer_intervals(sources: Sources) -> None:
    questions = sources.frame("select * from stg_scorer_questions order by all")
    groups = questions.group_by("run_id", "scorer").agg("score", "weight", "cluster")
    rows = [(run_id, scorer, *score_interval(*lists)) for run_id, scorer, *lists in groups.iter_rows()]
    sources.add_rows("scorer_intervals", rows, columns("run_id scorer", ci_low=pl.Float64, ci_high=pl.Float64))


def add_scorer_pairs(sources: Sources) -> None:
    """A run that is incomplete with nothing missing was cut off by its token cap, whichever scorer reads it."""
    runs = sources.frame(
        "select run_id, scorer, scorer_summary.task_set from scorer_summary inner join runs using (run_id) "
        "where unscored = 0 and not is_hidden and provider not in ('baseline', 'person') "
        "and run_id not in (select run_id from summary where interpretation = 'incomplete' and failed + skipped = 0) "
        "order by score desc, run_id"
    )
    questions = sources.frame("select * from stg_scorer_questions")
    frames = [pl.DataFrame(schema={**PAIRS, "p_adjusted": pl.Float64, "scorer": pl.String})]
    for (scorer, _), own in runs.group_by("scorer", "task_set", maintain_order=True):
        pairs = all_pairs(questions.filter(scorer=scorer), own.drop("scorer"))
        frames.append(pairs.with_columns(scorer=pl.lit(scorer, pl.String)))
    sources.add_frame("scorer_pairs", pl.concat(frames))


def _current_others(run: Run) -> Iterator[Scoring]:
    """The scorings that stand beside the primary, unless the run has changed since."""
    for other in run.other_scorings:
        is_current = (other.plan, other.snapshot) == (run.plan, run.snapshot)
        if is_current and other.scorer_version in set(run.other_scorers) - {run.scorings[-1].scorer_version}:
            yield other


def _scorer_row(run: Run, scoring: Scoring, sets: TaskSets) -> tuple[Any, ...]:
    judges = run.judges if "judges" in scoring.versions else ()
    return (
        run.run_id,
        scoring.scorer_version,
        sets.task_set(run, scoring.snapshot, scoring.versions),
        scoring is run.scorings[-1],
        [judge["model"] for judge in judges],
        any(is_own_model(judge, run.subject) for judge in judges),
    )
