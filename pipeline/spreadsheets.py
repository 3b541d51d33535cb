"""Keeps text from becoming a formula when a CSV file is opened in a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from typing import Any

_FORMULA_STARTS = ("=", "+", "-", "@")


def inert_cell(value: Any) -> Any:
    """Numbers pass unchanged; risky text gets a leading apostrophe."""
    if isinstance(value, str) and (value.lstrip().startswith(_FORMULA_STARTS) or value.startswith(("\t", "\r"))):
        return "'" + value
    return value


def csv_bytes(rows: Iterable[Iterable[Any]], encoding: str = "utf-8") -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(inert_cell, row) for row in rows)
    return text.getvalue().encode(encoding, errors="replace")
