"""Prints the rows of a query as a table, CSV or JSON."""

import csv
import json
import math
import sys
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from pipeline.spreadsheets import inert_cell
from pipeline.terminal import format_table, printable, say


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


PRINTERS = {"table": _print_table, "csv": _print_csv, "json": _print_json}
