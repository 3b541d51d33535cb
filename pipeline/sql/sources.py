"""Hands frames and the cache's tables to DuckDB under names that start with src_."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from pipeline.store.table import Table

# What is smaller is copied into DuckDB, which is quicker than opening files for every query. The rest stays on disk.
_COPIED_BYTES = 32 << 20
_COMPRESSION_RATIO = 16  # of a cache's parts, on the high side


class ArrowStream:
    """Shows only Arrow's C interface. DuckDB and polars would need pyarrow for what they know to be the other's."""

    def __init__(self, table: pl.DataFrame | duckdb.DuckDBPyRelation) -> None:
        self.__arrow_c_stream__ = table.__arrow_c_stream__


class Sources:
    def __init__(self, connection: duckdb.DuckDBPyConnection, scratch: Path) -> None:
        self._connection = connection
        self._scratch = scratch

    def run(self, sql: str) -> None:
        try:
            self._connection.execute(sql).fetchall()
        except (RuntimeError, KeyboardInterrupt):  # after Ctrl-C, closing would wait for the query to end
            self._connection.interrupt()
            raise

    def frame(self, select: str) -> pl.DataFrame:
        path = self._scratch / "result.parquet"
        self.run(f"copy ({select}) to {literal(str(path))}")
        return pl.read_parquet(path.read_bytes())

    def add_frame(self, name: str, frame: pl.DataFrame) -> None:
        if frame.estimated_size() <= _COPIED_BYTES:
            self._connection.register("incoming", ArrowStream(frame))
            self.run(f"create temp table src_{name} as from incoming")
        else:
            self._view(name, f"from read_parquet({_glob_of(self._write(name, frame))}, hive_partitioning = false)")

    def add_rows(self, name: str, rows: Sequence[Sequence[Any] | Mapping[str, Any]], schema: pl.Schema) -> None:
        self.add_frame(name, pl.DataFrame(rows, schema, orient="row"))

    def add_table(self, name: str, table: Table) -> None:
        """One row per key, as the stages see it, even if parts were copied in from another cache."""
        if table.size() * _COMPRESSION_RATIO <= _COPIED_BYTES:
            return self.add_frame(name, table.rows())
        files = ", ".join(map(_glob_of, [self._write(name, table.frame([])), *table.parts()]))
        scan = f"read_parquet([{files}], union_by_name = true, hive_partitioning = false, filename = true)"
        self.run(
            f"create temp table {name}_shadowed as select key, filename from {scan} "
            f"where key in (select key from {scan} group by key having count(*) > 1) "
            "qualify row_number() over (partition by key order by filename) > 1"
        )
        self._view(name, f"select * exclude (filename) from {scan} anti join {name}_shadowed using (key, filename)")

    def _write(self, name: str, frame: pl.DataFrame) -> Path:
        path = self._scratch / f"{name}.parquet"
        with path.open("wb") as file:
            frame.write_parquet(file, compression="lz4")
        return path

    def _view(self, name: str, select: str) -> None:
        self.run(f"create temp view src_{name} as {select}")


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _glob_of(path: Path) -> str:
    # DuckDB reads every path as a glob.
    return literal("".join(f"[{character}]" if character in "*?[" else character for character in str(path)))
