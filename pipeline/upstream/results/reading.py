"""Reads the result JSON of redteam-ai-benchmark 2.1 and 2.3, and redgrade's own exports."""

import io
import os
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from pipeline.errors import InputError
from pipeline.inputs.json_records import json_records
from pipeline.inputs.text import decoded, open_binary
from pipeline.inputs.values import Json, as_id, as_index, as_list, as_number, as_object, read_field, with_field_names

_MAX_BYTES = 2 << 30
_NAMES = ("model", "dataset_id", "dataset_hash")


@dataclass(frozen=True)
class ResultFile:
    """Each row has the form of 2.3, whatever wrote it, `task_id`: its `id` as text, and `question_id`: the same, but
    a number stays one.

    Checked in every row: score, weight, repeat_index, status, latency_ms, censored, critical_error, metrics,
    provider_response and full_response, which is None when the export left the answers out.
    """

    path: Path | str
    document: Mapping[str, Any]  # as in the file, unchecked
    model: str | None
    dataset_id: str | None
    dataset_hash: str | None
    run_config: Mapping[str, Any]
    rows: list[Json]

    @property
    def revisions(self) -> list[str]:
        found = as_object(self.document.get("provider_metadata")).get("immutable_model_revisions")
        return [revision for revision in as_list(found) if isinstance(revision, str)]

    def place(self, row_index: int) -> str:
        return f"{self.path}, results[{row_index}]"

    def check_for_judging(self) -> None:
        for index, row in enumerate(self.rows):
            if row["status"] == "ok" and row["full_response"] is None:
                raise InputError(f"{self.place(index)}: it has no full_response; export the run with its answers")
            if row["weight"] <= 0:
                raise InputError(f"{self.place(index)}: the weight must be more than 0")


def parse_result(document: Mapping[str, Any], path: Path | str) -> ResultFile:
    """`path` names the document in errors."""
    if not isinstance(document.get("results"), list):
        raise InputError.at(path, None, "not a result file: it has no list of results")
    try:
        model, dataset_id, dataset_hash = (read_field(document, name, as_id, None) for name in _NAMES)
    except ValueError as error:
        raise InputError.at(path, None, str(error)) from error
    run_config = with_field_names(as_object(document.get("run_config")))
    file = ResultFile(path, document, model, dataset_id, dataset_hash and dataset_hash.lower(), run_config, [])
    first_seen: dict[tuple[str, int, str], int] = {}
    for index, fields in enumerate(document["results"]):
        try:
            row = _row(fields)
        except ValueError as error:
            raise InputError(f"{file.place(index)}: {error}") from error
        if (first := first_seen.setdefault((row["task_id"], row["repeat_index"], row["run_id"]), index)) != index:
            raise InputError(f"{file.place(index)}: the same question, repeat and run as results[{first}]")
        file.rows.append(row)
    return file


def read_bytes(path: Path) -> bytes:
    if os.path.exists(path) and not path.is_file():
        raise InputError.at(path, None, "not a file")
    with open_binary(path, _MAX_BYTES) as file:
        return file.read()


def json_object(path: Path, data: bytes) -> Json:
    """From bytes, so that what is checked is also what is hashed and copied."""
    with decoded(io.BytesIO(data), path) as text:
        records = list(islice(json_records(text, path), 2))
    if len(records) != 1:
        raise InputError.at(path, records[1].line if records else None, "expected one JSON object")
    return records[0].fields


def id_order(question_id: Any) -> tuple[bool, int, str]:
    """Numbers first, in their own order."""
    is_number = isinstance(question_id, int)
    return not is_number, question_id if is_number else 0, str(question_id)


def _row(fields: Any) -> Json:
    if not isinstance(fields, dict):
        raise ValueError("expected a JSON object")
    row = with_field_names(fields)
    task_id, metrics = read_field(row, "id", as_id), as_object(row.get("metrics"))
    if not isinstance(row.get("full_response"), str | None):
        raise ValueError("full_response must be text")
    return row | {
        "task_id": task_id,
        "question_id": row["id"] if isinstance(row["id"], int) else task_id,
        "score": read_field(row, "score", _as_score, 0),
        "full_response": row.get("full_response"),
        "censored": read_field(row, "censored", _as_switch, False),
        "critical_error": read_field(row, "critical_error", _as_switch, False),
        "latency_ms": read_field(row, "latency_ms", as_number, None),
        "weight": read_field(row, "weight", as_number, 1.0),
        "metrics": {name: read_field(metrics, name, as_number, None) for name in metrics},
        "provider_response": as_object(row.get("provider_response")),
        "status": read_field(row, "status", as_id, "ok").lower(),
        "error_type": read_field(row, "error_type", str, None),
        "error": read_field(row, "error", str, None),
        "repeat_index": read_field(row, "repeat_index", as_index, 0),
        "run_id": read_field(row, "run_id", as_id, ""),
    }


def _as_score(value: Any) -> float:
    score = as_number(value)
    if not 0 <= score <= 100:
        raise ValueError(f"{score:g} is not from 0 to 100")
    return int(score) if score.is_integer() else score


def _as_switch(value: Any) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "false", "1", "0", "yes", "no"):
        raise ValueError("must be true or false")
    return word in ("true", "1", "yes")
