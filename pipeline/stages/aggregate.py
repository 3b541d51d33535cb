"""Publishes results.duckdb, when anything in it would change."""

import json
import os
import shutil
import time
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline import sql, statistics
from pipeline.files import sync, write_atomically
from pipeline.keys import hash_bytes, hash_json
from pipeline.store.workspace import Workspace
from pipeline.terminal import warn

_SCRATCH_PREFIX = ".build-"


def aggregate(workspace: Workspace) -> bool:
    """False when the database was already up to date."""
    with workspace.lock("aggregate", "another aggregate"):
        inputs, stamp = _inputs_hash(workspace), workspace.cache / "derived" / "database.json"
        is_built = stamp.exists() and workspace.database.exists() and not workspace.database_log.exists()
        if is_built and stamp.read_bytes() == _stamp(inputs, workspace.database):
            return False
        from pipeline.sql.build import build_database

        workspace.reports.mkdir(parents=True, exist_ok=True)
        for abandoned in workspace.reports.glob(_SCRATCH_PREFIX + "*"):
            shutil.rmtree(abandoned)
        with TemporaryDirectory(dir=workspace.reports, prefix=_SCRATCH_PREFIX) as scratch:
            built = Path(scratch) / workspace.database.name
            build_database(workspace, built)
            sync(built)
            fresh_stamp = _stamp(inputs, built)
            _set_aside_log(workspace)
            built.replace(workspace.database)
        write_atomically(stamp, fresh_stamp)
    return True


def is_database_outdated(workspace: Workspace) -> bool:
    """A database that came without its cache has nothing to lag behind."""
    stamp = workspace.cache / "derived" / "database.json"
    return bool(workspace.runs.all()) and not (
        stamp.exists() and _inputs_hash(workspace).encode() in stamp.read_bytes()
    )


def _inputs_hash(workspace: Workspace) -> str:
    folders = [Path(package.__file__ or "").parent for package in (sql, statistics)]
    code = sorted(path for folder in folders for path in folder.rglob("*") if path.suffix in (".py", ".sql", ".yaml"))
    return hash_json(
        [
            repr(workspace.runs.all()),
            [[part.name for part in table.parts()] for table in workspace.tables],
            [hash_bytes(path.read_bytes()) for path in code],
        ]
    )


def _stamp(inputs: str, database: Path) -> bytes:
    """With the file's checksum, so that a database that was edited or damaged is built again."""
    checksum = 0
    with database.open("rb") as file:
        while chunk := file.read(1 << 20):
            checksum = zlib.crc32(chunk, checksum)
    return json.dumps({"inputs": inputs, "checksum": checksum}).encode()


def _set_aside_log(workspace: Workspace) -> None:
    """DuckDB would replay an analyst's leftover log into the new file. It stays with the file that it belongs to."""
    if workspace.database_log.exists():
        kept = workspace.reports / f"edited-{time.time_ns():x}.duckdb"
        os.replace(workspace.database_log, f"{kept}.wal")
        if workspace.database.exists():
            os.replace(workspace.database, kept)
        warn(f"{workspace.database_log} held someone's unsaved changes; it was moved, with its database, to {kept}")
