"""Reads the judge's summary.csv, and refuses rows that cannot be published."""

from collections import defaultdict
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from pipeline.errors import InputError
from pipeline.inputs.json_records import Record
from pipeline.inputs.tables import read_rows
from pipeline.inputs.values import as_index, as_number, read_field
from pipeline.spreadsheets import inert_cell

SCORES = ("rubric_score", "judge_adjusted_score", "critical_error_rate_judge")

_COUNTS = ("questions_total", "judged_questions", "successful_judgements", "critical_error_denominator_judge")


class Claim(NamedTuple):
    """What one row says about a result file."""

    record: Record
    source_file: str
    model: str
    judge_model: str
    dataset_hash: str
    answers: int
    rubric_score: float
    judge_adjusted_score: float
    critical_error_rate_judge: float

    @property
    def file_name(self) -> str:
        return PurePosixPath(self.source_file.replace("\\", "/")).name

    @property
    def artifact_paths(self) -> tuple[str, str]:
        """In a pack: of the result file, and of its verdicts."""
        return f"results/{self.file_name}", f"judgements/{self.file_name}.judge.json"


def read_claims(path: Path) -> list[Claim]:
    claims: dict[str, Claim] = {}
    for record in read_rows(path, ("source_file", "model")):
        try:
            claim = _claim(record)
        except ValueError as error:
            raise record.error(str(error)) from error
        # Some file systems ignore letter case.
        if claims.setdefault(claim.file_name.casefold(), claim) is not claim:
            raise record.error(f"a duplicate result file name, {claim.file_name}; names in a pack must be unique")
    if not claims:
        raise InputError.at(path, None, "the summary has no rows")
    return list(claims.values())


def is_written_as(value: Any, cell: str) -> bool:
    """Whether the cell is the value, with or without the apostrophe that keeps it from being a formula."""
    return isinstance(value, str) and cell in (value.strip(), inert_cell(value).strip())


def _claim(record: Record) -> Claim:
    cells = defaultdict(str, {name: str(value).strip() for name, value in record.fields.items() if value is not None})
    if cells["error"]:
        raise ValueError(f"the judge skipped this file with an error: {cells['error']}")
    names = [read_field(cells, name, str) for name in ("source_file", "model", "judge_model")]
    if cells["mode"].lower() != "full":
        raise ValueError(f"the mode is {cells['mode']!r}; a leaderboard needs `judge --mode full`")
    if errors := read_field(cells, "error_count", as_index):
        raise ValueError(f"there were {errors} judge errors; run the judge again, and it retries only those")
    counts = [read_field(cells, name, as_index) for name in _COUNTS]
    if len(set(counts)) > 1 or not counts[0]:
        found = ", ".join(f"{name} {count}" for name, count in zip(_COUNTS, counts, strict=True))
        raise ValueError(f"partial coverage ({found}); every question needs an answer and a verdict")
    if warnings := read_field(cells, "provenance_warning_count", as_index):
        raise ValueError(f"{warnings} provenance warnings: the file's weights are not the dataset's")
    dataset_hash = cells["result_dataset_hash"].lower()
    is_match = cells["dataset_hash_match"].lower() in ("true", "1", "1.0")
    if not (is_match and dataset_hash and dataset_hash == cells["judge_dataset_hash"].lower()):
        raise ValueError("the dataset hashes of the result and of the judge are missing or do not match")
    scores = [read_field(cells, name, as_number) for name in SCORES]
    claim = Claim._make([record, *names, dataset_hash, counts[0], *scores])
    if claim.file_name in ("", "..") or not claim.file_name.isprintable():
        raise ValueError("source_file is not the name of a file")
    return claim
