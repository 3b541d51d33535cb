"""Finds the attempt that `show` is asked for."""

from difflib import get_close_matches

from pipeline.commands.database import fresh_database
from pipeline.errors import InputError
from pipeline.sql.connection import Row
from pipeline.sql.transcripts import read_attempts
from pipeline.store.workspace import Workspace

_SUGGESTIONS = 8


def find_attempt(workspace: Workspace, run_id: str, task_id: str, repeat_index: int) -> Row:
    (run,) = workspace.runs.select([run_id])
    with fresh_database(workspace) as database:
        attempts = read_attempts(database, run.run_id, task_id)
    if not attempts:
        known = workspace.blobs.get_frame(run.plan)["task_id"].unique(maintain_order=True).to_list()
        near = get_close_matches(task_id, known, _SUGGESTIONS) or known[:_SUGGESTIONS]
        raise InputError(f"run {run.run_id} has no task {task_id!r}; its tasks include {', '.join(near)}")
    if repeat_index >= len(attempts):
        raise InputError(f"run {run.run_id} has the repeats 0 to {len(attempts) - 1}, and not {repeat_index}")
    return attempts[repeat_index]
