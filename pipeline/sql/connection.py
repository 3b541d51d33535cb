"""Opens results.duckdb, and reads its rows."""

import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import duckdb

from pipeline.errors import RedgradeError

Row = dict[str, Any]

OFFLINE: dict[str, Any] = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}


class Database(NamedTuple):
    connection: duckdb.DuckDBPyConnection

    def rows(self, sql: str, **parameters: object) -> list[Row]:
        result = self.connection.execute(sql, parameters)
        names = [column[0] for column in result.description]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def read(self, query: str, **parameters: object) -> list[Row]:
        """The rows of a file in queries/."""
        return self.rows((Path(__file__).parent / "queries" / f"{query}.sql").read_text(encoding="utf-8"), **parameters)


@contextmanager
def read_database(path: Path) -> Iterator[Database]:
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
        yield Database(connection)


def grouped(rows: Iterable[Row], *columns: str) -> defaultdict[Any, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[itemgetter(*columns)(row)].append(row)
    return groups


def _connect(path: Path) -> duckdb.DuckDBPyConnection:
    return duckdb.connect(path, read_only=True, config=OFFLINE | {"enable_external_access": False})
