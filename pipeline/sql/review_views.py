"""A person's labels, and the estimates from them, as src_* views."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import polars as pl

from pipeline.checkers.judged.points import grade_of, points_of
from pipeline.records.grades import Finding
from pipeline.records.runs import Run
from pipeline.records.tasks import Task
from pipeline.review.labels import Place, stored_labels
from pipeline.runs.results import current_rows, current_snapshot
from pipeline.sql.sources import Sources
from pipeline.sql.task_sets import TaskSets
from pipeline.statistics.correction import Answers, bias, corrected_score
from pipeline.store.schemas import columns
from pipeline.store.workspace import Workspace

_LABELS = columns(
    "run_id task_id",
    repeat_index=pl.Int32,
    criterion_id=pl.String,
    is_fatal=pl.Boolean,
    is_yes=pl.Boolean,
    is_passed=pl.Boolean,
    answer_score=pl.Float64,
)
_ESTIMATES = columns(
    "run_id scorer",
    **dict.fromkeys(("bias", "bias_ci_low", "bias_ci_high", "corrected_score", "ci_low", "ci_high"), pl.Float64),
)


def add_labels(sources: Sources, workspace: Workspace, runs: Sequence[Run], sets: TaskSets) -> None:
    labels, rows = stored_labels(workspace), []
    places = workspace.labels.index(*Place._fields).select(Place._fields).unique()
    for run in runs:
        if not (own := places.filter(run_id=run.run_id)).is_empty():
            tasks = {task.id: task for task in sets.suite(current_snapshot(run)).tasks}
            planned = own.join(current_rows(workspace, run), on=Place._fields[1:], how="semi")
            for place in map(Place._make, planned.iter_rows()):
                rows += list(_label_rows(place, tasks[place.task_id], labels))
    sources.add_rows("labels", rows, _LABELS)


def add_review_estimates(sources: Sources) -> None:
    attempts = sources.frame(
        "select run_id, scorer, score, answer_score, task_id, cluster, "
        "weight / count(*) over (partition by run_id, scorer, task_id) as weight from stg_scorer_attempts "
        "left join (select distinct run_id, task_id, repeat_index, answer_score from labels) "
        "using (run_id, task_id, repeat_index) where score is not null "
        "qualify count(answer_score) over (partition by run_id, scorer) > 0 order by task_id, repeat_index"
    )
    rows = []
    for key, own in attempts.group_by("run_id", "scorer"):
        numbers = (own[name].to_numpy() for name in ("score", "answer_score", "weight"))
        answers = Answers._make([*numbers, own["task_id"].to_list(), own["cluster"].to_list()])
        rows.append((*key, *bias(answers), *corrected_score(answers)))
    sources.add_rows("review_estimates", rows, _ESTIMATES)


def _label_rows(place: Place, task: Task, labels: Mapping[str, bool]) -> Iterator[tuple[Any, ...]]:
    """None unless every point, as it is now described, has a label."""
    given = {point: labels.get(place.label_key(task, point)) for point in points_of(task)}
    if given and None not in given.values():
        grade = grade_of(task, [Finding(point.id, bool(is_yes)) for point, is_yes in given.items()])
        passed = {finding.criterion_id for finding in grade.findings if finding.is_passed}
        for point, is_yes in given.items():
            yield *place[:3], point.id, point.is_fatal, is_yes, point.id in passed, grade.score
