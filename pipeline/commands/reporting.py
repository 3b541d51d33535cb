"""Brings the database up to date, and writes the report from it."""

from collections.abc import Sequence
from pathlib import Path

from pipeline.commands.database import fresh_database, warn_of_outdated_scores
from pipeline.commands.outputs import output_file
from pipeline.errors import InputError
from pipeline.files import write_atomically
from pipeline.report.page import render_page
from pipeline.store.workspace import Workspace
from pipeline.terminal import warn


def write_report(workspace: Workspace, run_ids: Sequence[str], output: Path | None, include_heldout: bool) -> Path:
    path = output_file(workspace, output).resolve() if output else workspace.reports / "report.html"
    if output and path.exists() and not path.is_file():
        raise InputError(f"--output {output} is a folder or a device; name a file, such as report.html")
    for run in workspace.runs.all():
        if run.is_hidden and run.run_id in run_ids:
            warn(f"run {run.run_id} is hidden, so it is left out; `redgrade runs show {run.run_id}` brings it back")
    outdated = {each.run_id: each.cause for each in warn_of_outdated_scores(workspace, run_ids)}
    with fresh_database(workspace) as database:
        page = render_page(database, run_ids, include_heldout, outdated)
    write_atomically(path, page.encode(), 0o600 if include_heldout else 0o666)
    if include_heldout:
        warn("the report shows any held-out prompts and answers: keep it private")
    return path
