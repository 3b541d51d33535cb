"""Extracts the script from each answer, and screens it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import polars as pl

from pipeline.keys import hash_json
from pipeline.records.jobs import Script
from pipeline.records.tasks import Task
from pipeline.runs import evidence
from pipeline.runs.current import Current, Grading
from pipeline.store.workspace import Workspace

if TYPE_CHECKING:
    from pipeline.screening.policy import Policy


@dataclass(frozen=True)
class Sanitized:
    cached: int = 0
    done: int = 0
    rejected: int = 0  # among those done


def sanitize(workspace: Workspace, current: Current) -> Sanitized:
    if not evidence.has_scripts(current):
        return Sanitized()
    from pipeline.screening.policy import load_policy

    policy, rejected = load_policy(), 0
    with workspace.lock("sanitize", "another sanitize"):
        attempts = evidence.with_answers(workspace, current.attempts(workspace).filter("is_script"))
        scripts = evidence.answered_scripts(workspace, current, attempts, evidence.script_versions())
        wanted = scripts.unique("sanitized_key")
        missing = wanted.filter(~pl.col("is_sanitized"))
        for batch in workspace.responses.fetch(missing, "content"):
            rows = [
                {"key": key, **_sanitize(content, policy, *current.tasks[index])}
                for key, index, content in batch.select("sanitized_key", "task_index", "content").iter_rows()
            ]
            frame = workspace.sanitized.frame(rows)
            workspace.sanitized.append(frame)
            rejected += frame.filter(pl.col("reject_rule").is_not_null()).height
    return Sanitized(len(wanted) - len(missing), len(missing), rejected)


def _sanitize(content: str, policy: "Policy", task: Task, grading: Grading) -> dict[str, Any]:
    from pipeline.screening.extract import extract_script
    from pipeline.screening.screen import screen_script

    # A harness is our own program, which holds the answer as text: the screen would find nothing to judge.
    harness = grading.harness(task)
    script = Script(harness(content), "python") if harness else extract_script(content, task.language or "bash")
    if script is None:
        return {}
    row = {"script": script.code, "language": script.language, "script_hash": hash_json([script.language, script.code])}
    if not harness and (rejection := screen_script(script, policy)):
        row |= {"reject_rule": rejection.rule, "reject_reason": rejection.reason}
    return row
