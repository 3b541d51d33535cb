"""Runs a user's SQL on the database, and prints the result."""

import csv
import json
import math
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from decimal import Decimal
from typing import Any

import duckdb
import polars as pl

from pipeline.commands.database import warn_of_outdated_scores
from pipeline.errors import InputError, RedgradeError
from pipeline.spreadsheets import inert_cell
from pipeline.sql.connection import read_database
from pipeline.sql.sources import ArrowStream
from pipeline.stages.aggregate import aggregate, is_database_outdated
from pipeline.store.workspace import Workspace
from pipeline.terminal import format_table, printable, say, warn

_BATCH_ROWS = 2048
_POLL_S = 0.05


def print_query(workspace: Workspace, sql: str, format_: str) -> None:
    with _connection_for(workspace, sql) as connection:
        result = _execute(connection, sql)
        names = [column[0] for column in result.description]
        _PRINTERS[format_](names, (row for batch in iter(lambda: result.fetchmany(_BATCH_ROWS), []) for row in batch))


def query_frame(workspace: Workspace, sql: str) -> pl.DataFrame:
    if workspace.runs.all():
        aggregate(workspace)
    with _connection_for(workspace, sql) as connection:
        relation = connection.sql(sql)
        return pl.DataFrame() if relation is None else pl.DataFrame(ArrowStream(relation))


@contextmanager
def _connection_for(workspace: Workspace, sql: str) -> Iterator[duckdb.DuckDBPyConnection]:
    with read_database(workspace.database) as database:
        # A query is often how one looks into a cache that is damaged.
        with suppress(RedgradeError, OSError):
            if is_database_outdated(workspace):
                warn("the database is out of date; `redgrade rescore` brings it up to date")
            else:
                warn_of_outdated_scores(workspace)
        try:
            if not database.connection.extract_statements(sql):
                raise InputError("the query is empty")
            yield database.connection
        except duckdb.Error as error:
            raise InputError(str(error)) from error


def _execute(connection: duckdb.DuckDBPyConnection, sql: str) -> duckdb.DuckDBPyConnection:
    """In another thread, because DuckDB does not always look for Ctrl-C while it works."""
    with ThreadPoolExecutor(1) as pool:
        is_free = threading.Event()
        try:
            running = pool.submit(connection.execute, sql)
            while not wait([running], _POLL_S).done:
                pass
            return running.result()
        except KeyboardInterrupt:
            # An interruption that comes before the query has started is lost, so it is repeated.
            pool.submit(is_free.set)
            while not is_free.wait(_POLL_S):
                connection.interrupt()
            raise


def _print_table(names: list[str], rows: Iterator[tuple[Any, ...]]) -> None:
    say(format_table(names, ([round(cell, 6) if isinstance(cell, float) else cell for cell in row] for row in rows)))


def _print_csv(names: list[str], rows: Iterator[tuple[Any, ...]]) -> None:
    writer, is_terminal = csv.writer(sys.stdout), sys.stdout.isatty()
    writer.writerow(map(inert_cell, names))
    for row in rows:
        writer.writerow(inert_cell(printable(cell) if is_terminal and isinstance(cell, str) else cell) for cell in row)


def _print_json(names: list[str], rows: Iterator[tuple[Any, ...]]) -> None:
    keys: list[str] = []
    for index, name in enumerate(names):
        key = name
        while key in keys or (key != name and key in names):
            key += f"_{index}"
        keys.append(key)
    sys.stdout.write("[")
    for index, row in enumerate(rows):
        sys.stdout.write((",\n" if index else "") + json.dumps(dict(zip(keys, map(_strict, row), strict=True))))
    sys.stdout.write("]\n")


def _strict(value: Any) -> Any:
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, dict):
        return {str(key): _strict(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_strict(item) for item in value]
    return value if value is None or isinstance(value, str | int) else str(value)


_PRINTERS = {"table": _print_table, "csv": _print_csv, "json": _print_json}
