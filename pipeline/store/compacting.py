"""Makes a workspace smaller and quicker to open, and changes nothing that is read from it."""

import gc
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import polars as pl

from pipeline.errors import InputError
from pipeline.files import TEMPORARY_SUFFIX
from pipeline.store.blobs import MissingBlob
from pipeline.store.table import PART_BYTES, Table
from pipeline.store.workspace import Workspace
from pipeline.terminal import warn

_ABANDONED_AFTER_S = 600  # a younger temporary file may be another command's


class Size(NamedTuple):
    parts: int
    bytes: int

    def __str__(self) -> str:
        return f"{self.parts:,} parts and {self.bytes / 1e6:,.1f} MB"


def compact_cache(workspace: Workspace) -> tuple[Size, Size]:
    """The size before and after."""
    if not workspace.runs.all():
        raise InputError(f"{workspace.root} holds no run; --workspace names another folder")
    gc.collect()  # tables that this process has done with still count as readers
    with workspace.lock("compact", "another compact"):
        before = _size(workspace)
        busy = [table.folder.name for table in workspace.tables if not table.merge_parts(partial(_groups, table))]
        if busy:
            warn(f"another command is reading {', '.join(busy)}; compact again when it has ended")
        for name in sorted(workspace.private_blobs.names()):
            try:
                workspace.private_blobs.compress(name)
            except MissingBlob as error:
                warn(str(error))
        for path in workspace.private_blobs.folder.glob(f".*{TEMPORARY_SUFFIX}"):
            with suppress(FileNotFoundError):
                if time.time() - path.stat().st_mtime > _ABANDONED_AFTER_S:
                    path.unlink()
        return before, _size(workspace)


def _groups(table: Table, parts: list[Path]) -> Iterator[tuple[list[Path], pl.DataFrame]]:
    """Neighbouring parts that fit in one. Two different rows for a key stay apart, so that both are kept."""
    group: list[Path] = []
    rows = table.frame([])
    for path in parts:
        own = table.read(path, table.schema.names())
        shared = own.filter(pl.col("key").is_in(rows["key"].implode()))
        is_contested = not shared.join(rows, on=rows.columns, how="anti", nulls_equal=True).is_empty()
        if is_contested or rows.estimated_size() + own.estimated_size() > PART_BYTES:
            if len(group) > 1:
                yield group, rows
            group, rows = [], table.frame([])
        group, rows = [*group, path], pl.concat([rows, own])
    if len(group) > 1:
        yield group, rows


def _size(workspace: Workspace) -> Size:
    parts = sum(len(table.parts()) for table in workspace.tables)
    folders = (*(table.folder for table in workspace.tables), workspace.private_blobs.folder)
    return Size(parts, sum(path.stat().st_size for folder in folders for path in folder.glob("[0-9a-f]*")))
