"""Opens results.duckdb for reading."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

from pipeline.errors import RedgradeError

Row = dict[str, Any]

OFFLINE: dict[str, Any] = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}


@contextmanager
def read_database(path: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """It cannot write, to the database or to any other file."""
    if not path.exists():
        raise RedgradeError(f"{path} does not exist yet; run `redgrade aggregate`")
    with ExitStack() as stack:
        connection = None
        if not Path(f"{path}.wal").exists():
            with suppress(duckdb.Error):
                connection = _connect(path)
        if connection is None:
            # Someone has, or had, it open for writing. A copy has neither their lock nor their log.
            scratch = stack.enter_context(TemporaryDirectory(prefix="redgrade-"))
            try:
                connection = _connect(Path(shutil.copy(path, scratch)))
            except duckdb.Error as error:
                raise RedgradeError(f"cannot open {path}; `redgrade aggregate` builds it again. {error}") from error
        stack.enter_context(connection)
        stack.callback(connection.interrupt)  # after Ctrl-C, closing would wait for the query to end
        connection.execute("set enable_progress_bar = false").fetchall()
        yield connection


def fetch_rows(connection: duckdb.DuckDBPyConnection, sql: str, parameters: Any = None) -> list[Row]:
    result = connection.execute(sql, parameters)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def _connect(path: Path) -> duckdb.DuckDBPyConnection:
    return duckdb.connect(path, read_only=True, config=OFFLINE | {"enable_external_access": False})
