"""Scores what is missing, and gives a new scoring to each run whose results or tasks have changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from operator import attrgetter

import polars as pl

from pipeline.checkers.registry import checker_versions
from pipeline.keys import hash_json
from pipeline.records.runs import Run, Scoring
from pipeline.runs import evidence
from pipeline.runs.current import Current, Grading
from pipeline.runs.provenance import provenance
from pipeline.runs.settled import Settled
from pipeline.stages.score.grading import Grader
from pipeline.stages.score.wanted import wanted_scores
from pipeline.store.blobs import MissingBlob
from pipeline.store.rows import now
from pipeline.store.schemas import SCORING
from pipeline.store.snapshots import save_snapshot
from pipeline.store.workspace import Workspace


@dataclass(frozen=True)
class Scored:
    """Counts of attempts."""

    cached: int = 0
    done: int = 0
    unscored: int = 0
    checker_faults: int = 0
    rescored_runs: int = 0  # runs whose earlier scoring was replaced


def score(workspace: Workspace, current: Current) -> Scored:
    """The counts are those of the runs' primary scorers."""
    if not current.runs:
        return Scored()
    with workspace.lock("score", "another score"):
        scored = _score(workspace, current, is_primary=True)
        if (others := current.with_other_scorers()).runs:
            _score(workspace, others, is_primary=False)
        if built_in := [run for run, _ in current.runs if run.source.built_in]:
            Settled(workspace).add(built_in)
    return scored


def _score(workspace: Workspace, current: Current, is_primary: bool) -> Scored:
    versions = evidence.script_versions() if evidence.has_scripts(current) else {}
    attempts = wanted_scores(workspace, current, versions)
    ready = attempts.filter(pl.col("score_key").is_not_null())
    missing = ready.join(workspace.scores.index(), left_on="score_key", right_on="key", how="anti")
    cached, grader = len(ready) - len(missing), Grader(workspace, current)
    for scores in grader.grade(missing.unique("score_key").sort("part", "row")):
        workspace.scores.append(scores)
    del ready, missing
    results = _with_results(workspace, attempts, grader.errors)
    rescored = _record(workspace, current, results, versions, is_primary)
    unscored = results["score"].null_count()
    return Scored(cached, len(results) - cached - unscored, unscored, len(grader.errors), rescored)


def _with_results(workspace: Workspace, attempts: pl.DataFrame, errors: Mapping[str, str]) -> pl.DataFrame:
    scores = workspace.scores.index("outcome", "score").select("outcome", "score", score_key="key")
    results = attempts.join(scores, on="score_key", how="left", maintain_order="left")
    outcome = pl.coalesce("outcome", "unscored", pl.lit("pending"))
    fault = pl.col("score_key").replace_strict(errors, default=None, return_dtype=pl.String)
    return results.with_columns(outcome=outcome, error=pl.coalesce("error", fault)).select("run_index", *SCORING)


def _record(
    workspace: Workspace, current: Current, results: pl.DataFrame, versions: Mapping[str, str], is_primary: bool
) -> int:
    scored_at, rescored = now(), 0
    template_of = cache(lambda grading: _template(workspace, grading, versions, scored_at))
    for (index,), rows in results.group_by("run_index", maintain_order=True):
        run, grading = current.runs[index]
        scoring, rows = replace(template_of(grading), plan=run.plan), rows.drop("run_index")
        # Another command may have scored the run while this one waited for the lock.
        stored = workspace.runs.get(run.run_id) or run
        others = [other for other in stored.other_scorings if other.scorer_version == grading.scorer]
        if not _is_current(workspace, stored.scorings if is_primary else others, scoring, rows):
            scoring = replace(scoring, rows=workspace.blobs.put_frame(rows))
            change = partial(_with_scoring, scored=run) if is_primary else _with_other_scoring
            workspace.runs.update(run, partial(change, scoring=scoring))
            rescored += bool(run.scorings)
    return rescored


def _template(workspace: Workspace, grading: Grading, versions: Mapping[str, str], scored_at: str) -> Scoring:
    tasks = grading.suite.tasks
    checker = checker_versions(tasks, grading.scorer)
    has_scripts = any(map(grading.is_script, tasks))
    # Runs that different judges graded are not ranked together.
    judges = {"judges": hash_json(grading.judges)} if grading.checker(tasks[0]).reads_verdicts else {}
    return Scoring(
        scored_at=scored_at,
        plan="",
        rows="",
        snapshot=grading.snapshot or save_snapshot(workspace, grading.suite),
        dataset_hash=grading.suite.dataset_hash,
        scorer_version=grading.scorer,
        versions={"checker": checker, **judges, **(versions if has_scripts else {})},
        provenance=provenance(),
    )


def _is_current(workspace: Workspace, earlier: Sequence[Scoring], scoring: Scoring, rows: pl.DataFrame) -> bool:
    setting = attrgetter("plan", "snapshot", "versions")
    try:
        return (
            bool(earlier)
            and setting(earlier[-1]) == setting(scoring)
            and workspace.blobs.get_frame(earlier[-1].rows).equals(rows)
        )
    except MissingBlob:
        return False


def _with_other_scoring(run: Run, scoring: Scoring) -> Run:
    kept = [other for other in run.other_scorings if other.scorer_version != scoring.scorer_version]
    return replace(run, other_scorings=(*kept, scoring))


def _with_scoring(run: Run, scored: Run, scoring: Scoring) -> Run:
    # The snapshot follows the scoring, unless generate has planned the run again meanwhile.
    is_replanned = (run.plan, run.snapshot) != (scored.plan, scored.snapshot)
    return replace(run, snapshot=run.snapshot if is_replanned else scoring.snapshot, scorings=(*run.scorings, scoring))
