"""Says how a judge's requests are going, or what they would come to."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from pipeline.calls.caller import Listener
from pipeline.errors import InputError, SetupError
from pipeline.judge.model import Answer, Judge, JudgeSettings
from pipeline.records.chat import Reply
from pipeline.runs.progress import Progress
from pipeline.store.workspace import Workspace
from pipeline.terminal import is_watched, note, warn

J = TypeVar("J", bound=Judge)


@contextmanager
def watching(judge: Judge, label: str, answers: Sequence[Answer]) -> Iterator[Listener]:
    total, interval = len(judge.missing(answers)), judge.settings.progress_interval
    with Progress().shown(label, total) as counts:

        def hear(key: str, result: Reply | BaseException) -> None:
            counts.add(result)
            judge.first_failure = counts.first_failure
            if interval > 0 and (counts.done + counts.failed) % interval == 0 and not is_watched():
                note(f"{label}: {counts.done + counts.failed} of {total} requests, {counts.failed} failed")

        try:
            yield hear
        except (KeyboardInterrupt, SetupError):
            note("Every verdict that arrived is stored. The same command goes on from there.")
            raise


def judge_for_dry_run(kind: type[J], workspace: Workspace, settings: JudgeSettings) -> J | None:
    """Which verdicts are cached depends on the judge's revision, which only its server knows."""
    try:
        return kind(workspace, settings)
    except (InputError, SetupError) as error:
        warn(f"cached verdicts are not counted: {error}")
        return None


def work_ahead(judge: Judge | None, answers: Sequence[Answer]) -> str:
    calls = judge.missing(answers) if judge else []
    requests = len(calls) if judge else f"at most {len(answers)}"
    cost = f", estimated cost {estimate}" if judge and calls and (estimate := judge.estimate(calls)) else ""
    return f"{len(answers)} answers to judge, {requests} requests to send{cost}"
