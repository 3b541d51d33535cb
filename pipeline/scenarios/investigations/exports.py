"""The CSV files of a work folder, written by a generator and read back by its reference solver."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any


def csv_file(rows: Sequence[Mapping[str, Any]], columns: Sequence[str] = ()) -> bytes:
    """A file that may have no rows needs its columns named."""
    text = io.StringIO()
    writer = csv.DictWriter(text, columns or list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def csv_rows(content: bytes) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(content.decode())))
