"""Writes runs as Inspect logs and ATIF trajectories."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from pipeline.commands.database import fresh_database
from pipeline.files import write_atomically
from pipeline.interchange.atif_writing import trajectory
from pipeline.interchange.dialogue import Row
from pipeline.interchange.inspect_writing import inspect_log
from pipeline.keys import hash_text
from pipeline.sql.transcripts import read_attempts
from pipeline.store.workspace import Workspace
from pipeline.terminal import note
from pipeline.upstream.results.exporting import scored_runs
from pipeline.upstream.results.writing import Destination

_RUN = "select runs.*, summary.* from runs inner join summary using (run_id) where run_id = $run"
_NAME_CHARACTERS = 60


def export_logs(workspace: Workspace, run_ids: Sequence[str], destination: Destination) -> Iterator[Path]:
    runs = scored_runs(workspace, run_ids, "export")
    with fresh_database(workspace) as database:
        for stored in runs:
            (run,) = database.rows(_RUN, run=stored.run_id)
            if run["is_private"] and not destination.include_heldout:
                note(f"Run {stored.run_id} is left out, since {stored.suite} is private; --include-heldout adds it.")
                continue
            for name, content in _files(run, read_attempts(database, stored.run_id), destination.formats):
                write_atomically(destination.folder / name, content, 0o600 if run["is_private"] else 0o666)
                yield destination.folder / name


def _files(run: Row, attempts: Sequence[Row], formats: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    stem = f"{run['started_at']:%Y-%m-%dT%H-%M-%S}_{_plain(run['suite'])}_{run['run_id']}"
    if "inspect" in formats:
        yield f"{stem}.eval", inspect_log(run, attempts)
    for attempt in attempts if "atif" in formats else ():
        if attempt["response"] is not None or attempt["transcript"]:
            yield f"{stem}/{_plain(attempt['task_id'])}_{attempt['repeat_index']}.json", trajectory(run, attempt)


def _plain(name: str) -> str:
    """Fit for a file's name, and different for different names, also where letter case is ignored."""
    plain = re.sub(r"[^a-z0-9-]+", "-", name.lower())[:_NAME_CHARACTERS].strip("-")
    return plain if plain == name else f"{plain}.{hash_text(name)[:8]}".lstrip(".")
