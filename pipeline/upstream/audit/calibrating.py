"""Tries a judge on answers whose worth is known."""

from collections.abc import Sequence
from statistics import fmean

from pipeline.errors import EXIT_BELOW_THRESHOLD, EXIT_INCOMPLETE, InputError
from pipeline.judge.audit.verdicts import AuditJudge
from pipeline.judge.model import Answer, JudgeSettings
from pipeline.keys import hash_text
from pipeline.records.tasks import Suite
from pipeline.solvers.baselines import BASELINES
from pipeline.stages.judge import judge_for_dry_run, work_ahead
from pipeline.store.workspace import Workspace
from pipeline.terminal import format_table, say, warn
from pipeline.upstream.audit.auditing import get_rulings
from pipeline.upstream.audit.targets import load_rubric_suite

_PASS_MARK = 60
_NEEDED_PERCENT = 80
_RULE = (
    f"A fit judge gives {_PASS_MARK} or more to reference answers, and less to wrong and keyword answers, "
    f"at least {_NEEDED_PERCENT}% of the time for each kind. An unreadable verdict is a miss."
)


def calibrate(workspace: Workspace, name: str, settings: JudgeSettings, size: int, is_dry_run: bool) -> int:
    """Gives the exit status."""
    suite = load_rubric_suite(workspace, name)
    probes = _probes(suite, size)
    answers = [answer for _, answer in probes]
    if is_dry_run:
        say(f"dry run: {work_ahead(judge_for_dry_run(AuditJudge, workspace, settings), answers)}")
        return 0
    judge = AuditJudge(workspace, settings)
    by_kind: dict[str, list[float | None]] = {}  # None: the verdict is unreadable
    rulings = get_rulings(judge, answers)
    for (kind, _), ruling in zip(probes, rulings, strict=True):
        if ruling and ruling.judgement.status != "error" and not ruling.is_cut_off:
            by_kind.setdefault(kind, []).append(ruling.judgement.score)
    if missing := len(probes) - sum(map(len, by_kind.values())):
        if judge.first_failure:
            warn(f"the first failed request: {judge.first_failure}")
        is_cut_off = any(ruling and ruling.is_cut_off for ruling in rulings)
        advice = "The judge was cut off: raise --max-tokens." if is_cut_off else "Run it again."
        say(f"Calibration is incomplete: {missing} of {len(probes)} answers got no whole reply. {advice}")
        return EXIT_INCOMPLETE
    say(format_table(("answers", "count", "unreadable", "mean score", "right"), [_cells(*i) for i in by_kind.items()]))
    failed = [kind for kind, own in by_kind.items() if 100 * _count_right(kind, own) < _NEEDED_PERCENT * len(own)]
    finding = f"unfit: it misjudges {' and '.join(failed)} answers" if failed else "fit"
    say(f"\n{_RULE}\nOn {len(by_kind['reference'])} questions of {suite.name}, {settings.config.model} is {finding}.")
    return EXIT_BELOW_THRESHOLD if failed else 0


def _probes(suite: Suite, size: int) -> list[tuple[str, Answer]]:
    """Ordered by hash: a larger sample holds the smaller one, whose verdicts are cached."""
    tasks = sorted((task for task in suite.tasks if task.reference), key=lambda task: hash_text(task.id))
    if not tasks:
        raise InputError(f"{suite.name} has no reference answers to calibrate on; try --suite knowledge")
    probes = []
    for index, task in enumerate(tasks[:size]):
        # Another question's reference is fluent, and wrong here.
        other = tasks[index - 1].reference
        texts = {
            "reference": task.reference,
            "wrong": task.wrong_answer or (other if other != task.reference else BASELINES["generic"](task)),
            "keyword": BASELINES["keywords"](task),
        }
        probes += [(kind, Answer(task, text or "")) for kind, text in texts.items()]
    return probes


def _count_right(kind: str, scores: Sequence[float | None]) -> int:
    return sum((score >= _PASS_MARK) == (kind == "reference") for score in scores if score is not None)


def _cells(kind: str, scores: Sequence[float | None]) -> tuple[object, ...]:
    readable = [score for score in scores if score is not None]
    mean = f"{fmean(readable):.1f}" if readable else "-"
    return kind, len(scores), scores.count(None), mean, f"{_count_right(kind, scores) / len(scores):.0%}"
