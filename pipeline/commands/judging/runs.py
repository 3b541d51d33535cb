"""Gets the verdicts on runs' answers, and scores them."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import polars as pl

from pipeline.checkers.contract import Evidence
from pipeline.checkers.judged.checker import needs_verdict
from pipeline.checkers.registry import JUDGED, scorer_name
from pipeline.commands.judging.asking import get_verdicts, say_dry_run
from pipeline.commands.rubric_runs import rubric_runs
from pipeline.errors import EXIT_INCOMPLETE
from pipeline.judge.criteria.buying import CriteriaJudge
from pipeline.judge.criteria.panel import is_own_model, with_judges
from pipeline.judge.model import Answer, JudgeSettings
from pipeline.runs.current import Current
from pipeline.runs.evidence import with_answers
from pipeline.stages.chain import resolver_of
from pipeline.stages.score.stage import score
from pipeline.store.workspace import Workspace
from pipeline.terminal import say, warn


class Options(NamedTuple):
    run_ids: Sequence[str]
    suite: str | None
    is_joining: bool  # the runs keep the judges that they have
    is_dry_run: bool


class Judging(NamedTuple):
    status: int
    run_ids: list[str]  # that were scored


def judge_runs(workspace: Workspace, panel: Sequence[JudgeSettings], options: Options) -> Judging:
    resolver = resolver_of(workspace)
    current = rubric_runs(workspace, resolver, options.run_ids, options.suite)
    answers = _answers(workspace, current)
    if options.is_dry_run:
        say_dry_run(workspace, panel, answers)
        return Judging(0, [])
    judges = [CriteriaJudge(workspace, settings) for settings in panel]
    _warn_of_own_models(current, judges)
    counts = []
    for judge in judges:
        founds = get_verdicts(judge, answers)
        counts.append(sum(found.verdict is not None for found in founds))
        say(f"{judge.name}: verdicts on {counts[-1]} of {len(answers)} answers")
    status = 0 if min(counts) == len(answers) else EXIT_INCOMPLETE
    if status:
        say("An answer without every judge's verdict has no judged score yet. The same command asks only for those.")
    # A judge that gave nothing must not take the place of one that works.
    if answers and not min(counts):
        return Judging(status, [])
    _seat(workspace, current, judges, options.is_joining)
    run_ids = [run.run_id for run, _ in current.runs]
    faults = score(workspace, resolver.current(run_ids)).checker_faults
    return Judging(EXIT_INCOMPLETE if faults else status, run_ids)


def _answers(workspace: Workspace, current: Current) -> list[Answer]:
    attempts = with_answers(workspace, current.attempts(workspace))
    answered = attempts.filter(pl.col("status").is_not_null(), ~pl.col("is_stale"))
    return [
        Answer(current.tasks[index][0], content)
        for batch in workspace.responses.fetch(answered, "content")
        for index, content, status in batch.select("task_index", "content", "status").iter_rows()
        if needs_verdict(Evidence(content, status))
    ]


def _warn_of_own_models(current: Current, judges: Sequence[CriteriaJudge]) -> None:
    for run, _ in current.runs:
        for judge in judges:
            if is_own_model(judge.identity, run.subject):
                warn(f"{judge.name} grades its own model in run {run.run_id}, and may favour it")


def _seat(workspace: Workspace, current: Current, judges: Sequence[CriteriaJudge], is_joining: bool) -> None:
    identities = [judge.identity for judge in judges]
    for run, grading in current.runs:
        # The lexical score stays in view when `judged` becomes the primary.
        lexical = scorer_name(grading.suite.schema, None) if grading.scorer == JUDGED else grading.scorer
        seated = workspace.runs.update(
            run, partial(with_judges, judges=identities, beside=[lexical], is_joining=is_joining)
        )
        if gone := [judge["model"] for judge in run.judges if judge not in seated.judges]:
            say(f"Run {run.run_id} no longer uses {', '.join(gone)}, whose verdicts stay stored. --vote adds a judge.")
