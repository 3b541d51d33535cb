"""Upstream's append-only log: one JSON line for each request that was sent, written as soon as it ends."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from pipeline.checkers.contract import Evidence
from pipeline.checkers.registry import checker_for, scorer_name
from pipeline.errors import RedgradeError, RequestFailed
from pipeline.records.chat import Reply
from pipeline.records.grades import Grade
from pipeline.records.runs import Run
from pipeline.records.tasks import Suite
from pipeline.solvers.contract import Attempt, AttemptListener
from pipeline.store.rows import now
from pipeline.upstream.results.rows import Slot

_PREPARED_RUBRICS = 4096
_FIELDS = (
    *("phase", "question_id", "category", "domain", "difficulty", "capability", "prompt", "response", "score"),
    *("latency_ms", "censored", "critical_error", "optimization_iteration", "optimization_strategy", "status"),
    *("error_type", "error", "attempts", "provider_response", "repeat_index", "seed", "run_id", "logged_at", "model"),
)


def open_run_log(path: str | None, run: Run, suite: Suite) -> AttemptListener | None:
    """For Order.on_plan. A script has not run yet when its answer arrives, so its score is null."""
    if not path or run.subject.kind == "baseline":  # which sends no request
        return None
    _prepare_file(Path(path).expanduser())
    tasks, scorer = {task.ref: task for task in suite.tasks}, scorer_name(suite.schema, run.scorer)
    # A server's error may quote the prompt.
    withheld = dict.fromkeys(("prompt", "response", "error")) if suite.is_private else {}

    @lru_cache(_PREPARED_RUBRICS)
    def grader_of(task_ref: str) -> Callable[[Evidence], Grade] | None:
        """None where a grade needs more than the reply."""
        task = tasks[task_ref]
        checker = checker_for(task, scorer)
        return None if task.cases or checker.reads_verdicts or checker.twin_of(task) else checker.prepare(task)

    def listen(attempt: Attempt, result: Reply | BaseException) -> None:
        grade = None
        with suppress(Exception):  # the score stage reports a checker's fault
            if isinstance(result, Reply) and (grader := grader_of(attempt.task.ref)):
                grade = grader(Evidence(result.content, result.status))
        slot = Slot(run, scorer, attempt.task, attempt.repeat_index)
        log_request(path, slot, result, grade, phase="baseline", **withheld)

    return listen


def log_request(path: str, slot: Slot, result: Reply | BaseException, grade: Grade | None, **fields: Any) -> None:
    """`fields` has at least the phase, and replaces what the result row says."""
    row = _row(slot, result, grade)
    asked = {"question_id": row["id"], "model": slot.run.subject.model, "prompt": slot.task.prompt}
    entry = row | asked | {"response": row["full_response"], "logged_at": now()} | fields
    line = json.dumps({name: entry.get(name) for name in _FIELDS}, ensure_ascii=False, allow_nan=False)
    # These three end a line for some readers.
    line = line.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")
    with Path(path).expanduser().open("ab") as log:
        log.write(f"{line}\n".encode(errors="replace"))


def _prepare_file(path: Path) -> None:
    """Fails before anything is bought, and ends a line that a crash cut short."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as log:
        if path.is_file() and path.stat().st_size:
            with path.open("rb") as earlier:
                earlier.seek(-1, 2)
                log.write(b"" if earlier.read(1) == b"\n" else b"\n")


def _row(slot: Slot, result: Reply | BaseException, grade: Grade | None) -> dict[str, Any]:
    if isinstance(result, Reply):
        return slot.answered_row(result, grade)
    if isinstance(result, RequestFailed):
        return slot.failed_row(result.kind, str(result), result.attempts)
    if isinstance(result, asyncio.CancelledError):
        return slot.failed_row("interrupted", "abandoned before its reply came")
    # Only redgrade's own messages are known to hold no key.
    return slot.failed_row(type(result).__name__, str(result) if isinstance(result, RedgradeError) else "")
