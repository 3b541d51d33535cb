"""Runs the report's SQL files, and groups their rows."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import duckdb

from pipeline.sql.connection import fetch_rows

Row = dict[str, Any]


def read(connection: duckdb.DuckDBPyConnection, query: str, **parameters: object) -> list[Row]:
    sql = (Path(__file__).parent / "queries" / f"{query}.sql").read_text(encoding="utf-8")
    return fetch_rows(connection, sql, parameters)


def grouped(rows: Iterable[Row], column: str) -> defaultdict[Any, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups
