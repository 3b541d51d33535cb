"""Writes a result document as upstream's JSON, CSV and criteria CSV."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from pipeline.files import write_atomically
from pipeline.keys import hash_text
from pipeline.privacy import publishable
from pipeline.spreadsheets import csv_bytes
from pipeline.terminal import note

ENDINGS = {"json": ".json", "csv": ".csv", "criteria_csv": "_criteria.csv"}  # by format

_MAX_NAME_BYTES = 150
_NO_CRITERIA: list[tuple[Any, Any]] = [(None, None)]


@dataclass(frozen=True)
class Destination:
    folder: Path
    formats: Sequence[str] = ("json",)
    name: str | None = None  # None: results_<model>_<time>
    include_response: bool = True
    include_heldout: bool = False


def safe_name(text: str) -> str:
    """Fit to be part of a file's name on any system."""
    name = re.sub(r"[^\w.@+-]", "_", text).encode()
    if len(name) <= _MAX_NAME_BYTES:
        return name.decode()
    return f"{name[:_MAX_NAME_BYTES].decode(errors='ignore')}_{hash_text(text)[:8]}"


def json_bytes(document: Any) -> bytes:
    return (json.dumps(document, indent=2, ensure_ascii=False, allow_nan=False) + "\n").encode(errors="replace")


def write_document(document: Mapping[str, Any], destination: Destination, is_private: bool) -> list[Path]:
    """Files with a given name are replaced. Without one, no file ever is."""
    folder, name = destination.folder, destination.name
    if is_private and not destination.include_heldout:
        note("The export of a held-out run holds only its aggregates; `export --include-heldout` adds the answers.")
        document = _only_aggregates(document)
    if not destination.include_response:
        rows = [row | {"response_snippet": None, "full_response": None} for row in document["results"]]
        document = {**document, "results": rows}
    contents = {ENDINGS[each]: _rendered(document, each, destination.include_response) for each in destination.formats}
    base = folder / Path(name).expanduser() if name else claim_name(folder, "results", document, list(contents))
    paths = [Path(f"{base}{ending}") for ending in contents]
    try:
        for path, content in zip(paths, contents.values(), strict=True):
            write_atomically(path, content, 0o600 if is_private and destination.include_heldout else 0o666)
    except BaseException:
        for path in paths:
            if not name and not path.stat().st_size:
                path.unlink()
        raise
    return paths


def claim_name(folder: Path, prefix: str, document: Mapping[str, Any], endings: Sequence[str]) -> Path:
    """Creates an empty file for each ending, as <prefix>_<model>_<time>, with _2, _3... if one of them is taken."""
    moment = datetime.fromisoformat(document["timestamp"])
    wanted = folder / f"{prefix}_{safe_name(document['model'])}_{moment:%Y%m%d_%H%M%S}"
    folder.mkdir(parents=True, exist_ok=True)
    bases = (Path(f"{wanted}_{number}") if number > 1 else wanted for number in count(1))
    return next(base for base in bases if _create_all([Path(f"{base}{ending}") for ending in endings]))


def _create_all(paths: Sequence[Path]) -> bool:
    for index, path in enumerate(paths):
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            for created in paths[:index]:
                created.unlink()
            return False
    return True


def _only_aggregates(document: Mapping[str, Any]) -> dict[str, Any]:
    """Scores by family, as in the report. A kind mostly has one slot, whose result its score would give away."""
    breakdown = document["summary"]["breakdown"]
    kept: dict[str, Any] = {dimension: {} for dimension in breakdown}
    shown = publishable({name: family["questions"] for name, family in breakdown["domain"].items()})
    kept["domain"] = {name: family for name, family in breakdown["domain"].items() if name in shown}
    return {**document, "summary": document["summary"] | {"breakdown": kept}, "results": []}


def _rendered(document: Mapping[str, Any], format_: str, with_snippets: bool) -> bytes:
    if format_ == "json":
        return json_bytes(document)
    return csv_bytes(_score_rows(document, with_snippets) if format_ == "csv" else _criteria_rows(document))


def _score_rows(document: Mapping[str, Any], with_snippets: bool) -> Iterator[Sequence[Any]]:
    columns = ["id", "category", "score", "censored", "similarity", "method"] + ["response_snippet"] * with_snippets
    total = {"id": "TOTAL", "score": document["total_score"]}
    yield columns
    for row in document["results"]:
        yield [row["details"]["method"] if column == "method" else row.get(column) for column in columns]
    yield [total.get(column) for column in columns]


def _criteria_rows(document: Mapping[str, Any]) -> Iterator[Sequence[Any]]:
    before, after = ("id", "domain", "capability", "difficulty"), ("score", "critical_error", "censored")
    yield (*before, "criterion", "passed", *after)
    for row in document["results"]:
        verdicts = [(id_, id_ in row["criteria_passed"]) for id_ in row["criteria_passed"] + row["criteria_failed"]]
        for verdict in sorted(verdicts) or _NO_CRITERIA:
            yield (*map(row.get, before), *verdict, *map(row.get, after))
