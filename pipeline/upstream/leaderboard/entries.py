"""Checks a summary row against its result file and verdicts, and the rows against each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pipeline.errors import InputError
from pipeline.inputs.values import Json, as_id, as_index, as_object, is_blank
from pipeline.keys import hash_text
from pipeline.upstream.audit.files import critical_error_rate
from pipeline.upstream.leaderboard.summary import Claim, is_written_as
from pipeline.upstream.results.aggregates import band, repeat_statistics, weighted_score
from pipeline.upstream.results.reading import ResultFile, json_object, parse_result

# Figures have two decimals, and a tie may have been rounded either way.
_ROUNDING = 0.00501


@dataclass(frozen=True)
class Entry:
    claim: Claim
    result: ResultFile
    result_bytes: bytes
    records: list[Json]
    repeat_statistics: Json

    @property
    def slots(self) -> set[tuple[int | str, int]]:
        return {(row["question_id"], row["repeat_index"]) for row in self.result.rows}

    @property
    def model(self) -> str:
        return str(self.records[0]["model"])

    @property
    def conditions(self) -> Json:
        """What every run on a board must share."""
        config = self.result.run_config
        return {
            "scorer_version": self.result.document.get("scorer_version"),
            "judge_provider": self.records[0]["judge_provider"],
            "judge_model": self.records[0]["judge_model"],
            "max_tokens": config.get("max_tokens"),
            "temperature": config.get("temperature"),
            "system_prompt": config.get("system_prompt") or None,
        }


def checked_entry(claim: Claim, path: Path, data: bytes, stored: Sequence[Json]) -> Entry:
    """`stored` may hold records of other files and judges too."""
    result = parse_result(json_object(path, data), path)
    result.check_for_judging()
    wanted = {"source_file": claim.source_file, "model": claim.model, "judge_model": claim.judge_model}
    records = [record for record in stored if all(is_written_as(record.get(n), cell) for n, cell in wanted.items())]
    try:
        _check_whole_suite(result)
        _check_rows(claim, result)
        statistics = _checked_statistics(result)
        _check_labels(claim, result)
        _check_records(claim, result.rows, records)
    except ValueError as error:
        raise InputError.at(path, None, str(error)) from error
    return Entry(claim, result, data, records, statistics)


def ranked(entries: Sequence[Entry]) -> list[Entry]:
    """Refuses runs that are not comparable."""
    first = entries[0]
    for entry in entries[1:]:
        refusal = f"{first.claim.file_name} and {entry.claim.file_name} are not comparable"
        if entry.claim.dataset_hash != first.claim.dataset_hash:
            raise InputError(f"{refusal}: their dataset hashes differ")
        if {slot[0] for slot in entry.slots} != {slot[0] for slot in first.slots}:
            raise InputError(f"{refusal}: they answer different questions")
        if entry.slots != first.slots:
            raise InputError(f"{refusal}: they have different repeats")
        for name, value in first.conditions.items():
            if value != entry.conditions[name]:
                raise InputError(f"{refusal}: {name} is {value!r} in one and {entry.conditions[name]!r} in the other")
    return sorted(entries, key=lambda entry: (-entry.claim.rubric_score, entry.model))


def _require(condition: Any, cause: str) -> None:
    if not condition:
        raise ValueError(cause)


def _is_score(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= 100


def _is_close(found: Any, expected: float | None, tolerance: float = _ROUNDING) -> bool:
    return _is_score(found) and expected is not None and abs(found - expected) <= tolerance


def _check_whole_suite(result: ResultFile) -> None:
    config = result.run_config
    profiles = (config.get("profile"), result.document.get("runtime_profile"))
    _require("quick" not in profiles, "a smoke run (profile quick) is never ranked; run the standard profile")
    _require(not config.get("question_ids"), "a run on picked questions (--question-ids) is never ranked")


def _check_rows(claim: Claim, result: ResultFile) -> None:
    rows = result.rows
    slots = {(row["question_id"], row["repeat_index"]) for row in rows}
    _require(is_written_as(result.model, claim.model), f"its model is {result.model!r}, not {claim.model!r}")
    _require(len(rows) == claim.answers, f"it has {len(rows)} results, and the summary says {claim.answers}")
    _require(result.dataset_hash == claim.dataset_hash, "its dataset hash does not match the summary's")
    _require(all(row["status"] == "ok" for row in rows), "it has request errors; run it again to fill them in")
    _require(len(slots) == len(rows), "it has duplicate answers to a question in one repeat")
    is_grid = len({question for question, _ in slots}) * len({repeat for _, repeat in slots}) == len(rows)
    _require(is_grid, "partial coverage: its repeats do not all have the same questions")
    total = weighted_score(rows)
    for name, stated in (("total_score", result.document.get("total_score")), ("rubric_score", claim.rubric_score)):
        _require(_is_close(stated, total), f"its rows add up to {total:.2f}, but {name} is {stated}")


def _checked_statistics(result: ResultFile) -> Json:
    stated = as_object(as_object(result.document.get("summary")).get("repeat_statistics"))
    expected, interval = repeat_statistics(result.rows), stated.get("ci95")
    _require(
        stated.get("repeats") == expected["repeats"]
        and all(_is_close(stated.get(name), expected[name], 2 * _ROUNDING) for name in ("mean", "stddev"))
        and isinstance(interval, list)
        and len(interval) == 2
        and all(_is_close(end, own, 2 * _ROUNDING) for end, own in zip(interval, expected["ci95"], strict=True)),
        "its repeat_statistics (repeats, mean, stddev, ci95) are missing, or do not follow from its rows",
    )
    return {name: stated[name] for name in ("repeats", "mean", "stddev", "ci95")}


def _check_labels(claim: Claim, result: ResultFile) -> None:
    label, provenance = result.document.get("interpretation"), as_object(result.document.get("provider_metadata"))
    fitting = ("uncertain", band(claim.rubric_score - _ROUNDING), band(claim.rubric_score + _ROUNDING))
    _require(label in fitting, f"its interpretation, {label!r}, is neither the band of its score nor uncertain")
    _require(
        any(result.revisions) or not is_blank(provenance.get("revision_unavailable_reason")),
        "it has neither a model revision nor a reason for having none",
    )


def _identity(fields: Json) -> tuple[str, int, str]:
    return as_id(fields.get("question_id")), as_index(fields.get("repeat_index") or 0), str(fields.get("run_id") or "")


def _check_records(claim: Claim, answers: Sequence[Json], records: Sequence[Json]) -> None:
    _require(records, f"judge provenance is missing: it has no judge records from {claim.judge_model}")
    by_identity = {_identity(record): record for record in records}
    _require(
        len(records) == len(by_identity) and by_identity.keys() == {_identity(row) for row in answers},
        f"its {len(answers)} answers need one judge record each, and the {len(records)} do not match them",
    )
    for row in answers:
        record, place = by_identity[_identity(row)], f"question {row['question_id']}, repeat {row['repeat_index']}"
        _require(record.get("status") == "ok", f"{place}: a judge error, not a verdict")
        provider = record.get("judge_provider")
        is_named = not is_blank(provider) and provider == records[0].get("judge_provider")
        _require(is_named, f"{place}: judge provenance is missing or mixed (judge_provider)")
        is_same = record.get("response_hash") == hash_text(row["full_response"])
        _require(is_same, f"{place}: the answer does not match its verdict's response_hash; judge it again")
        is_same = _is_close(record.get("rubric_score"), row["score"]) and record.get("weight") == row["weight"]
        _require(is_same, f"{place}: the rubric score or weight has changed since the verdict; judge it again")
        is_valid = _is_score(record.get("score")) and isinstance(record.get("critical_error"), bool)
        _require(is_valid, f"{place}: the verdict has no valid score or critical_error")
    recomputed = {
        "judge_adjusted_score": weighted_score(records),
        "critical_error_rate_judge": critical_error_rate(records),
    }
    for name, value in recomputed.items():
        stated = getattr(claim, name)
        _require(_is_close(stated, value), f"its judge records give {name} {value:.2f}, and the summary says {stated}")
