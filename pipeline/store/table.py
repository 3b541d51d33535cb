"""An append-only table of keyed rows: journals while they are written, then immutable parquet parts."""

import fcntl
import os
import threading
import weakref
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import Any, Literal

import polars as pl

from pipeline.errors import RedgradeError
from pipeline.files import TEMPORARY_SUFFIX, locked, try_lock, write_atomically
from pipeline.store.blobs import parquet_bytes
from pipeline.store.journal import JOURNAL_SUFFIX, Journal, new_name, read_journal
from pipeline.store.sealed import SPARE_SUFFIX, read_sealed, set_aside, spare_of, write_sealed
from pipeline.terminal import warn

# Parts are read whole, so their size bounds the memory of every stage.
PART_BYTES = 16 << 20
LOCATION = ("part", "row")

_PART_SUFFIX = ".parquet"


class Table:
    def __init__(
        self, folder: Path, schema: pl.Schema, is_paid: bool, damaged: Path, keeps: Literal["first", "last"] = "first"
    ) -> None:
        self.keeps = keeps  # which of a key's rows counts
        self.folder = folder
        self.schema = schema
        self._is_paid = is_paid
        self._damaged = damaged
        self._verified: set[str] = set()
        self._readers: int | None = None

    def parts(self) -> list[Path]:
        """Every whole part, oldest first, after taking in the journals of writers that have ended."""
        if not self.folder.is_dir():
            return []
        with self._lock():
            self._join_readers()
            self._take_in_journals()
            return self._whole_parts()

    def size(self) -> int:
        """In bytes, without the spare copies."""
        return sum(part.stat().st_size for part in self.parts())

    def index(self, *columns: str) -> pl.DataFrame:
        """One row per key, with the named columns and the LOCATION that `fetch` needs."""
        parts = self.parts()
        names = pl.Series([path.name for path in parts], dtype=pl.String)
        rows = self._scan(parts).select("key", *columns, "part").collect(engine="in-memory")
        part = pl.col("part").replace_strict(list(map(str, parts)), names, return_dtype=pl.Enum(names))
        located = rows.with_columns(part, row=pl.int_range(pl.len(), dtype=pl.UInt32).over("part"))
        return located.unique("key", keep=self.keeps, maintain_order=True)

    def rows(self) -> pl.DataFrame:
        """The whole table, one row per key."""
        return self.index(*(name for name in self.schema if name != "key")).drop(LOCATION)

    def fetch(self, located: pl.DataFrame, *columns: str) -> Iterator[pl.DataFrame]:
        """The rows of `located`, a part at a time, each with the named columns added."""
        for (name,), group in located.group_by("part", maintain_order=True):
            yield group.hstack(self.read(self.folder / str(name), columns)[group["row"]])

    def lookup(self, keys: Iterable[str], *columns: str) -> dict[str, dict[str, Any]]:
        """Rows by key, all in memory."""
        wanted = pl.DataFrame({"key": list(keys)}, schema={"key": pl.String})
        batches = self.fetch(self.index().join(wanted, on="key", how="semi"), *columns)
        return {row["key"]: row for batch in batches for row in batch.drop(LOCATION).iter_rows(named=True)}

    def read(self, part: Path, columns: Sequence[str]) -> pl.DataFrame:
        return self._scan([part]).select(columns).collect(engine="in-memory")

    def frame(self, rows: Sequence[Mapping[str, Any]]) -> pl.DataFrame:
        return pl.DataFrame({name: [row.get(name) for row in rows] for name in self.schema}, schema=self.schema)

    def append(self, frame: pl.DataFrame) -> None:
        """Store rows that are already at hand. Rows that arrive one by one go through `writer`."""
        if frame.height:
            with self._lock():
                self._write_part(new_name(), frame)

    def writer(self) -> AbstractContextManager["Writer"]:
        return closing(Writer(self))

    def open_journal(self) -> Journal:
        with self._lock():
            return Journal(self.folder)

    def merge_parts(self, plan: Callable[[list[Path]], Iterable[tuple[list[Path], pl.DataFrame]]]) -> bool:
        """Replaces each group of parts by one with its rows. False, with nothing done, while others read the table."""
        if not self.parts():
            return True
        with self._lock():
            assert self._readers is not None
            is_alone = try_lock(self._readers)
            try:
                for group, rows in plan(self._whole_parts()) if is_alone else ():
                    # It sorts where the group did. A kill from here on leaves rows twice, which readers ignore.
                    merged = self._write_part(group[0].name.partition(".")[0], rows)
                    for path in set(group) - {merged}:
                        spare_of(path).unlink(missing_ok=True)
                        path.unlink()
            finally:
                fcntl.flock(self._readers, fcntl.LOCK_SH)
        return is_alone

    def _scan(self, parts: list[Path]) -> pl.LazyFrame:
        """With the column `part`, which holds each row's path. A part of an earlier release may lack a column."""
        if not parts:
            return pl.LazyFrame(schema={**self.schema, "part": pl.String})
        return pl.scan_parquet(
            parts,
            schema=self.schema,
            missing_columns="insert",
            glob=False,
            hive_partitioning=False,
            include_file_paths="part",
        )

    def _join_readers(self) -> None:
        """An index names parts, so none may be merged away while this object lives."""
        if self._readers is None:
            self._readers = os.open(self.folder, os.O_RDONLY)
            weakref.finalize(self, os.close, self._readers)
            fcntl.flock(self._readers, fcntl.LOCK_SH)

    def _whole_parts(self) -> list[Path]:
        names = {name.removesuffix(SPARE_SUFFIX) for name in os.listdir(self.folder)}
        paths = [self.folder / name for name in sorted(names) if name.endswith(_PART_SUFFIX)]
        return [path for path in paths if path.name in self._verified or self._verify(path)]

    def _lock(self) -> AbstractContextManager[None]:
        return locked(self.folder / ".lock")

    def _write_part(self, name: str, frame: pl.DataFrame) -> Path:
        data = parquet_bytes(frame.select(self.schema.names()).unique("key", keep="last", maintain_order=True))
        path = self.folder / f"{name}.{_checksum(data)}{_PART_SUFFIX}"
        write_sealed(path, data, with_spare=self._is_paid)
        self._verified.add(path.name)
        return path

    def _take_in_journals(self) -> None:
        for path in sorted(self.folder.iterdir()):
            if path.suffix == TEMPORARY_SUFFIX:  # written only under the lock, so its writer is dead
                path.unlink()
            elif path.suffix == JOURNAL_SUFFIX:
                with path.open("rb") as file:
                    if try_lock(file.fileno()):
                        self._take_in(path, file.read())

    def _take_in(self, journal: Path, data: bytes) -> None:
        lines = list(read_journal(data))
        rows = [row for row in lines if row is not None]
        # The part is named after the journal, so that doing this again after a crash adds nothing.
        if rows and not any(self.folder.glob(f"{journal.stem}.*{_PART_SUFFIX}")):
            self._write_part(journal.stem, self.frame(rows))
        if len(rows) == len(lines):
            journal.unlink()
        else:
            warn(
                f"{journal}, line {lines.index(None) + 1}: torn or damaged; the {len(rows)} whole rows were kept, "
                f"and the file set aside as {set_aside(journal, self._damaged)}"
            )

    def _verify(self, path: Path) -> bool:
        data = read_sealed(path, lambda found: path.stem.endswith("." + _checksum(found)), self._damaged)
        if data is None:
            if self._is_paid:
                raise RedgradeError(
                    f"{path} held paid results, and no whole copy is left. Restore it from a backup. "
                    "If you run the command again without it, what it held counts as never asked."
                )
            return False
        if self._is_paid and not spare_of(path).exists():
            write_atomically(spare_of(path), data)
        self._verified.add(path.name)
        return True


class Writer:
    """Journals each row as it arrives. Safe to share between threads."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._journal: Journal | None = None
        self._mutex = threading.Lock()

    def append(self, row: Mapping[str, Any]) -> None:
        with self._mutex:
            self._journal = self._journal or self._table.open_journal()
            self._journal.append(row)

    def make_room(self) -> None:
        """Call before paying for another row: raises when it could not be stored."""
        with self._mutex:
            if self._journal is None or (self._journal.size >= PART_BYTES and not self._journal.full):
                long, self._journal = self._journal, self._table.open_journal()
                self._seal(long)
            if self._journal.full:
                raise self._journal.full

    def close(self) -> None:
        with self._mutex:
            last, self._journal = self._journal, None
            self._seal(last)

    def _seal(self, journal: Journal | None) -> None:
        if journal:
            journal.close()
            self._table.parts()


def _checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"
