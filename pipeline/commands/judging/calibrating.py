"""Tries a judge on answers whose criteria are known, and tells missed credit from unearned credit."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from pipeline.checkers.contract import Evidence
from pipeline.checkers.judged.checker import Judged
from pipeline.checkers.judged.points import require_descriptions
from pipeline.checkers.registry import JUDGED, load_checker
from pipeline.commands.judging.asking import get_verdicts, say_dry_run
from pipeline.commands.judging.runs import Options
from pipeline.errors import EXIT_BELOW_THRESHOLD, EXIT_INCOMPLETE, InputError
from pipeline.judge.criteria.buying import CriteriaJudge, Found
from pipeline.judge.criteria.probes import STYLES, Probe, probes_of
from pipeline.judge.model import Answer, JudgeSettings
from pipeline.store.workspace import Workspace
from pipeline.suites.sources import find_source, load_suite
from pipeline.terminal import format_table, say, warn

_MAX_ERROR_PERCENT = 15
_HEADER = ("answers", "count", "unreadable", "mean score", "missed credit", "unearned credit")
_RULE = (
    f"In each style, a fit judge misses at most {_MAX_ERROR_PERCENT}% of the criteria that are met, and gives credit "
    f"for at most {_MAX_ERROR_PERCENT}% of the others. An unreadable verdict is wrong on every criterion."
)


class Errors(NamedTuple):
    made: int
    chances: int

    @property
    def is_too_many(self) -> bool:
        return 100 * self.made > _MAX_ERROR_PERCENT * self.chances

    def __str__(self) -> str:
        return f"{self.made} of {self.chances} ({self.made / self.chances:.0%})" if self.chances else "-"


class Trial(NamedTuple):
    """Of one style. The fields are those of the header."""

    style: str
    answers: int
    unreadable: int
    mean_score: str
    missed: Errors
    unearned: Errors


def calibrate(workspace: Workspace, panel: Sequence[JudgeSettings], options: Options, size: int) -> int:
    """Tries each judge alone. Gives the exit status."""
    suite = load_suite(workspace, find_source(workspace, options.suite or "knowledge"))
    if suite.schema not in Judged.scores_schemas or not (probes := probes_of(suite, size)):
        raise InputError(f"{suite.name} has no rubrics with reference answers to calibrate on; try --suite knowledge")
    require_descriptions(suite.name, suite.tasks)
    if lacking := [style for style in STYLES if all(probe.style != style for probe in probes)]:
        warn(f"{suite.name} gives no {' or '.join(lacking)} answers to try; add `wrong_answer` and `examples`")
    answers = [Answer(probe.task, probe.answer) for probe in probes]
    if options.is_dry_run:
        say_dry_run(workspace, panel, answers)
        return 0
    statuses = []
    for judge in [CriteriaJudge(workspace, settings) for settings in panel]:
        founds = get_verdicts(judge, answers)
        statuses.append(_report(judge.name, suite.name, list(zip(probes, founds, strict=True))))
    return max(statuses)


def _report(judge: str, suite: str, results: Sequence[tuple[Probe, Found]]) -> int:
    if missing := sum(not found.verdict and (found.is_cut_off or not found.fault) for _, found in results):
        say(f"The calibration of {judge} is incomplete: {missing} of {len(results)} answers got no whole reply.")
        return EXIT_INCOMPLETE
    by_style = {style: [result for result in results if result[0].style == style] for style in STYLES}
    trials = [_trial(style, own) for style, own in by_style.items() if own]
    failed = {
        "misses credit in": [trial.style for trial in trials if trial.missed.is_too_many],
        "gives unearned credit to": [trial.style for trial in trials if trial.unearned.is_too_many],
    }
    faults = [f"{fault} {', '.join(styles)} answers" for fault, styles in failed.items() if styles]
    finding = f"unfit: it {', and '.join(faults)}" if faults else "fit"
    questions = len({probe.task.id for probe, _ in results})
    say(f"{format_table(_HEADER, trials)}\n\n{_RULE}\nOn {questions} questions of {suite}, {judge} is {finding}.")
    return EXIT_BELOW_THRESHOLD if faults else 0


def _trial(style: str, results: Sequence[tuple[Probe, Found]]) -> Trial:
    scores = []
    wrongs: dict[bool, list[bool]] = {True: [], False: []}  # by whether the criterion is met
    for probe, found in results:
        given = {}
        if found.verdict:
            grade = load_checker(JUDGED).grade(probe.task, Evidence(probe.answer, verdicts=[found.verdict]))
            given = {finding.criterion_id: finding.is_passed for finding in grade.findings}
            scores.append(grade.score)
        for criterion in probe.task.spec["rubric"]:
            is_met = criterion["id"] in probe.met
            wrongs[is_met].append(given.get(criterion["id"]) != is_met)
    missed, unearned = (Errors(sum(wrongs[is_met]), len(wrongs[is_met])) for is_met in (True, False))
    mean = f"{fmean(scores):.1f}" if scores else "-"
    return Trial(style, len(results), len(results) - len(scores), mean, missed, unearned)
