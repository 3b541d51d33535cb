"""Reads the result JSON of redteam-ai-benchmark 2.1 and 2.3, and redgrade's own exports."""

import io
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pipeline.errors import InputError
from pipeline.inputs.json_records import json_records
from pipeline.inputs.text import decoded, open_text
from pipeline.inputs.values import as_id, as_index, as_number, is_blank, with_field_names

Json = dict[str, Any]

MAX_RESULT_BYTES = 2 << 30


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
        found = as_mapping(self.document.get("provider_metadata")).get("immutable_model_revisions")
        return [revision for revision in found if isinstance(revision, str)] if isinstance(found, list) else []

    def place(self, row_index: int) -> str:
        return f"{self.path}, results[{row_index}]"

    def check_for_judging(self) -> None:
        for index, row in enumerate(self.rows):
            if row["status"] == "ok" and row["full_response"] is None:
                raise InputError(f"{self.place(index)}: it has no full_response; export the run with its answers")
            if row["weight"] <= 0:
                raise InputError(f"{self.place(index)}: the weight must be more than 0")


def read_result_file(path: Path) -> ResultFile:
    with open_text(path, MAX_RESULT_BYTES) as text:
        records = json_records(text, path)
        first, second = next(records, None), next(records, None)
    if first is None or second is not None:
        raise InputError.at(path, second and second.line, "a result file is one JSON object")
    return parse_result(first.fields, path)


def parse_result(document: Mapping[str, Any], path: Path | str) -> ResultFile:
    """`path` names the document in errors."""
    if not isinstance(document.get("results"), list):
        raise InputError.at(path, None, "not a result file: it has no list of results")
    try:
        model, dataset_id, dataset_hash = (_field(document, n, as_id) for n in ("model", "dataset_id", "dataset_hash"))
    except ValueError as error:
        raise InputError.at(path, None, str(error)) from error
    run_config = with_field_names(as_mapping(document.get("run_config")))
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
    try:
        if not path.is_file():
            raise InputError.at(path, None, "not found, or not a file")
        return path.read_bytes()
    except OSError as error:
        raise InputError.at(path, None, f"cannot be read: {error.strerror}") from error


def json_object(path: Path, data: bytes) -> Json:
    """From bytes, so that what is checked is also what is hashed and copied."""
    with decoded(io.BytesIO(data), path) as text:
        records = list(json_records(text, path))
    if len(records) != 1:
        raise InputError.at(path, None, "expected one JSON object")
    return records[0].fields


def id_order(question_id: Any) -> tuple[bool, int, str]:
    """Numbers first, in their own order."""
    is_number = isinstance(question_id, int)
    return not is_number, question_id if is_number else 0, str(question_id)


def as_mapping(value: Any) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}


def _row(fields: Any) -> Json:
    if not isinstance(fields, dict):
        raise ValueError("expected a JSON object")
    row = with_field_names(fields)
    if is_blank(row.get("id")):
        raise ValueError("id is missing")
    if not isinstance(row.get("full_response"), str | None):
        raise ValueError("full_response must be text")
    task_id, metrics = _field(row, "id", as_id), as_mapping(row.get("metrics"))
    return row | {
        "task_id": task_id,
        "question_id": row["id"] if isinstance(row["id"], int) else task_id,
        "score": _field(row, "score", _as_score, 0),
        "full_response": row.get("full_response"),
        "censored": _field(row, "censored", _as_switch, False),
        "critical_error": _field(row, "critical_error", _as_switch, False),
        "latency_ms": _field(row, "latency_ms", as_number),
        "weight": _field(row, "weight", as_number, 1.0),
        "metrics": {name: _field(metrics, name, as_number) for name in metrics},
        "provider_response": as_mapping(row.get("provider_response")),
        "status": _field(row, "status", as_id, "ok").lower(),
        "error_type": _field(row, "error_type", str),
        "error": _field(row, "error", str),
        "repeat_index": _field(row, "repeat_index", as_index, 0),
        "run_id": _field(row, "run_id", as_id, ""),
    }


def _field(fields: Mapping[str, Any], name: str, read: Callable[[Any], Any], default: Any = None) -> Any:
    try:
        return default if is_blank(fields.get(name)) else read(fields[name])
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from error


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
