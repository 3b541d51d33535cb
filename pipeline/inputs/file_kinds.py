"""Says what a file seems to be, for the message that turns it away."""

import re
from collections.abc import Collection
from itertools import islice
from pathlib import Path

from pipeline.errors import InputError
from pipeline.inputs.json_records import json_records, looks_like_json
from pipeline.inputs.tables import HEADER_WITHIN_LINES, MAX_HEADER_CHARS
from pipeline.inputs.text import open_binary, open_text
from pipeline.inputs.values import field_name

INSPECT_LOG = "an Inspect log"
LM_EVAL_SAMPLES = "a samples file of lm-eval"

_NAMES_SHOWN = 8
_BY_START = {
    b"PAR1": "a Parquet file",
    b"ARROW1": "an Arrow file",
    b"%PDF": "a PDF document",
    b"PK\x03\x04": "a zip archive, such as a workbook or an Inspect log",
    b"\xd0\xcf\x11": "a workbook",
    b"\x1f\x8b": "compressed",
    b"SQLite format": "a database",
    b"version https://git-lfs": "a Git LFS pointer, and not the file that it points to",
    **dict.fromkeys((b"<!", b"<?", b"<html", b"<HTML"), "a web page or XML"),
}
_BY_FIELDS = {
    ("eval", "plan"): INSPECT_LOG,
    ("eval", "samples"): INSPECT_LOG,
    ("eval", "status"): INSPECT_LOG,
    ("doc_id", "resps"): LM_EVAL_SAMPLES,
    ("doc_id", "filtered_resps"): LM_EVAL_SAMPLES,
    ("results", "configs"): "lm-eval's totals, whose answers are in the samples_*.jsonl that --log_samples writes",
    ("eval_id", "results"): "a result file of promptfoo",
    ("agent", "steps"): "an ATIF trajectory",
    ("custom_id",): "a file of a provider's batch service",
    ("record_type", "schema"): "a suite",
}


def kind_by_fields(names: Collection[str]) -> str | None:
    return next((kind for needed, kind in _BY_FIELDS.items() if all(name in names for name in needed)), None)


def possible_headers(path: Path) -> list[list[str]]:
    """The first lines of a text file, each as the names of columns."""
    with open_text(path) as text:
        lines = [re.split(r"[,;\t|]", line[:MAX_HEADER_CHARS]) for line in islice(text, HEADER_WITHIN_LINES)]
    return [[field_name(cell.strip("\ufeff\"' \n")) for cell in cells] for cells in lines]


def unknown_file(path: Path, accepted: str) -> InputError:
    return InputError.at(path, None, f"this seems to be {_kind(path)}. {accepted}")


def binary_kind(path: Path) -> str | None:
    if not path.is_file():
        return None
    with open_binary(path) as file:
        start = file.read(64).lstrip()
    return next((kind for magic, kind in _BY_START.items() if start.startswith(magic)), None)


def holds_json(path: Path) -> bool:
    with open_text(path) as text:
        return looks_like_json(text.read(4096).lstrip("\ufeff \t\n"))


def _kind(path: Path) -> str:
    if kind := binary_kind(path):
        return kind
    if holds_json(path):
        with open_text(path) as text:
            first = next(json_records(text, path), None)
        names, form = list(first.fields) if first else [], "JSON with the fields"
    else:
        headers = (header for header in possible_headers(path) if sum(map(str.isidentifier, header)) > 1)
        names, form = next(headers, []), "a table with the columns"
    if not names:
        return "plain text"
    listed = ", ".join(name[:40] for name in names[:_NAMES_SHOWN] if name)
    is_questions = any(name.startswith("question") for name in names) and "response" not in names
    return kind_by_fields(names) or f"{'a set of questions: ' * is_questions}{form} {listed}"
