"""Puts answers before a judge, and says how it went."""

from collections.abc import Sequence

from pipeline.judge.criteria.buying import CriteriaJudge, Found
from pipeline.judge.model import Answer, JudgeSettings
from pipeline.stages.judge import judge_for_dry_run, watching, work_ahead
from pipeline.store.workspace import Workspace
from pipeline.terminal import say, warn


def get_verdicts(judge: CriteriaJudge, answers: Sequence[Answer]) -> list[Found]:
    with watching(judge, judge.name, answers) as listener:
        try:
            judge.buy(answers, listener)
        finally:
            founds = judge.file(answers)
    _warn_of_gaps(judge, [found for found in founds if not found.verdict])
    return founds


def say_dry_run(workspace: Workspace, panel: Sequence[JudgeSettings], answers: Sequence[Answer]) -> None:
    for settings in panel:
        judge = judge_for_dry_run(CriteriaJudge, workspace, settings)
        say(f"dry run: {settings.config.model} has {work_ahead(judge, answers)}")


def _warn_of_gaps(judge: CriteriaJudge, gaps: Sequence[Found]) -> None:
    if cut_off := sum(found.is_cut_off for found in gaps):
        warn(f"{judge.name} was cut off at its token cap on {cut_off} answers; raise --judge-max-tokens")
    if faults := [found.fault for found in gaps if found.fault and not found.is_cut_off]:
        warn(f"{judge.name} gave an unreadable verdict on {len(faults)} answers; the first: {faults[0]}")
    if unasked := sum(not found.fault for found in gaps):
        warn(f"{judge.name} gave no reply on {unasked} answers: {judge.stopped or judge.first_failure}")
