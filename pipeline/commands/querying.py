"""Runs a user's SQL on the database."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from typing import Any

import duckdb
import polars as pl

from pipeline.commands.database import warn_of_outdated_scores
from pipeline.errors import InputError, RedgradeError
from pipeline.sql.connection import read_database
from pipeline.sql.sources import ArrowStream
from pipeline.stages.aggregate import aggregate, is_database_outdated
from pipeline.store.workspace import Workspace
from pipeline.terminal import warn

_BATCH_ROWS = 2048
_POLL_S = 0.05


def run_query(workspace: Workspace, sql: str, take: Callable[[list[str], Iterator[tuple[Any, ...]]], None]) -> None:
    """`take` is given the names of the columns, and the rows as they come."""
    with _connection_for(workspace, sql) as connection:
        result = _execute(connection, sql)
        names = [column[0] for column in result.description]
        take(names, (row for batch in iter(lambda: result.fetchmany(_BATCH_ROWS), []) for row in batch))


def query_frame(workspace: Workspace, sql: str) -> pl.DataFrame:
    if workspace.runs.all():
        aggregate(workspace)
    with _connection_for(workspace, sql) as connection:
        relation = connection.sql(sql)
        try:  # selecting again gives a repeated column a name of its own
            return pl.DataFrame() if relation is None else pl.DataFrame(ArrowStream(relation.select("*")))
        except pl.exceptions.PolarsError as error:
            raise InputError(f"polars cannot hold the result; cast its columns to plainer types: {error}") from error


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
