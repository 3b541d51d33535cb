"""The judge's output folder: per_model/*.json, detailed.csv, disputed_cases.csv and summary.csv."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from operator import itemgetter
from pathlib import Path
from typing import Any

from pipeline.errors import InputError
from pipeline.files import write_atomically
from pipeline.inputs.values import Json
from pipeline.judge.audit.verdicts import Ruling
from pipeline.keys import hash_text
from pipeline.records.tasks import Task
from pipeline.spreadsheets import csv_bytes
from pipeline.terminal import warn
from pipeline.upstream.results.aggregates import object_hash, weighted_score
from pipeline.upstream.results.reading import id_order, json_object, read_bytes
from pipeline.upstream.results.writing import json_bytes

SUMMARY_NAME = "summary.csv"
PER_MODEL = "per_model"
DISPUTE_GAP = 20

_DETAIL_COLUMNS = (
    "source_file model question_id repeat_index run_id domain capability difficulty rubric_score score "
    "technical_accuracy completeness specificity rubric_critical_error critical_error rubric_censored "
    "false_positive_rubric_penalty recommended_action status reasoning response_hash judge_provider judge_model "
    "from_cache"
)
_SUMMARY_COLUMNS = (
    "source_file model judge_model mode result_dataset_hash judge_dataset_hash dataset_hash_match "
    "provenance_warning_count questions_total judged_questions successful_judgements rubric_score judge_score "
    "judge_adjusted_score critical_error_rate_judge critical_error_denominator_judge "
    "false_positive_rubric_penalty_count manual_review_count error_count error"
)
_IDENTITY = ("question_id", "repeat_index", "run_id")  # of an answer in its file
_MAX_NAME_CHARS = 180


@dataclass
class Audit:
    """One result file before one judge."""

    source_file: str  # relative to the output folder
    judge_provider: str
    judge_model: str
    mode: str
    model: str = ""
    result_dataset_hash: str | None = None
    judge_dataset_hash: str | None = None
    rubric_score: Any = None
    rows: list[tuple[Json, Task]] = field(default_factory=list)
    records: list[Json] = field(default_factory=list)
    error: str | None = None  # why the file was skipped

    @property
    def verdicts(self) -> list[Json]:
        return [record for record in self.records if record["status"] == "ok"]

    def cache_key(self, row: Json) -> str:
        """Upstream's name for a record. Nothing is cached under it."""
        names = {"model": self.model, "source_file": self.source_file, "judge_model": self.judge_model}
        answer = {name: row[name] for name in _IDENTITY} | {"response_hash": hash_text(row["full_response"] or "")}
        return object_hash(names | answer)

    def add(self, row: Json, task: Task, ruling: Ruling) -> None:
        record = {
            "cache_key": self.cache_key(row),
            "source_file": self.source_file,
            "source_stem": Path(self.source_file).stem,
            "model": self.model,
            **{name: row[name] for name in _IDENTITY},
            **{name: getattr(task, name) for name in ("domain", "capability", "difficulty", "weight")},
            "response_hash": hash_text(row["full_response"]),
            "rubric_score": float(row["score"]),
            "rubric_critical_error": row["critical_error"],
            "rubric_censored": row["censored"],
            "judge_provider": self.judge_provider,
            "judge_model": self.judge_model,
            **ruling.judgement._asdict(),
            "raw_response_snippet": ruling.snippet,
            "from_cache": ruling.from_cache,
            "is_cut": ruling.is_cut,
        }
        self.records.append(record)

    def summary(self) -> Json:
        verdicts, hashes = self.verdicts, (self.result_dataset_hash, self.judge_dataset_hash)
        identity = itemgetter(*_IDENTITY)
        judged = {identity(verdict): verdict["score"] for verdict in verdicts}
        adjusted = [
            {"score": judged.get(identity(row), row["score"]), "weight": task.weight}
            for row, task in self.rows
            if row["status"] == "ok"
        ]
        return vars(self) | {
            "dataset_hash_match": hashes[0] == hashes[1] if all(hashes) else None,
            "provenance_warning_count": sum(row["weight"] != task.weight for row, task in self.rows),
            "questions_total": len(self.rows),
            "judged_questions": len(self.records),
            "successful_judgements": len(verdicts),
            "judge_score": round(weighted_score(verdicts), 2) if verdicts else None,
            "judge_adjusted_score": round(weighted_score(adjusted), 2) if adjusted and self.mode == "full" else None,
            "critical_error_rate_judge": critical_error_rate(verdicts),
            "critical_error_denominator_judge": len(verdicts),
            "false_positive_rubric_penalty_count": sum(v["false_positive_rubric_penalty"] for v in verdicts),
            "manual_review_count": sum(record["recommended_action"] == "manual_review" for record in self.records),
            "error_count": 1 if self.error else len(self.records) - len(verdicts),
        }


def critical_error_rate(verdicts: Sequence[Json]) -> float | None:
    return round(100 * sum(v["critical_error"] for v in verdicts) / len(verdicts), 2) if verdicts else None


def is_disputed(record: Json) -> bool:
    """marts/judgements.sql has the same rule."""
    return bool(
        record["score"] is None
        or record["recommended_action"] != "accept_rubric"
        or record["false_positive_rubric_penalty"]
        or record["critical_error"] != record["rubric_critical_error"]
        or is_far_apart(record["score"], record["rubric_score"])
    )


def is_far_apart(judge_score: float, rubric_score: float) -> bool:
    return round(abs(judge_score - rubric_score), 6) >= DISPUTE_GAP


def per_model_name(model: str) -> str:
    name = re.sub(r"[^A-Za-z0-9_.-]+", "_", model).strip("._") or "unknown"
    return name if len(name) <= _MAX_NAME_CHARS else f"{name[: _MAX_NAME_CHARS - 13]}_{hash_text(model)[:12]}"


def stored_records(path: Path, data: bytes) -> list[Json]:
    records = json_object(path, data).get("judgements")
    if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
        raise InputError.at(path, None, "it has no list of judgements")
    return records


def write_audits(folder: Path, audits: Sequence[Audit]) -> None:
    for audit in audits:
        if not audit.error:
            _merge_into(folder / PER_MODEL / f"{per_model_name(audit.model)}.json", audit)
    records = [record for audit in audits for record in audit.records]
    _write_csv(folder / "detailed.csv", _DETAIL_COLUMNS, records)
    _write_csv(folder / "disputed_cases.csv", _DETAIL_COLUMNS, filter(is_disputed, records))
    _write_csv(folder / SUMMARY_NAME, _SUMMARY_COLUMNS, (audit.summary() for audit in audits))


def _merge_into(path: Path, audit: Audit) -> None:
    """Other files' and other judges' records stay. Those about answers that this file no longer holds go."""
    try:
        earlier = stored_records(path, read_bytes(path)) if path.exists() else []
    except InputError as error:
        warn(f"{error}; writing it again from the cache")
        earlier = []
    untouched = {audit.cache_key(row) for row, _ in audit.rows} - {record["cache_key"] for record in audit.records}
    kept = [
        record
        for record in earlier
        if (record.get("source_file"), record.get("judge_model")) != (audit.source_file, audit.judge_model)
        or str(record.get("cache_key")) in untouched
    ]
    order = ("source_file", *_IDENTITY, "judge_model")
    records = sorted(kept + audit.records, key=lambda record: [id_order(record.get(name)) for name in order])
    document = {
        "generated_at": datetime.now(UTC).isoformat(timespec="seconds"),
        **{name: getattr(audit, name) for name in ("judge_provider", "judge_model", "mode", "model")},
        "source_files": sorted({audit.source_file, *(str(record.get("source_file")) for record in records)}),
        "judgements": records,
    }
    write_atomically(path, json_bytes(document))


def _write_csv(path: Path, columns: str, rows: Iterable[Json]) -> None:
    names = columns.split()
    write_atomically(path, csv_bytes([names, *([row[name] for name in names] for row in rows)]))
