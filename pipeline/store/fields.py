"""Records as stored documents. Hashes of these documents decide what is stale, so a new field must not change them."""

from collections.abc import Mapping
from dataclasses import MISSING, Field, fields
from functools import cache
from typing import Any, TypeVar

from pipeline.records.jobs import Limits
from pipeline.records.runs import Run, Scoring, Subject, SuiteSource
from pipeline.records.tasks import Case, Service, Suite, Target, Task

R = TypeVar("R")

# The fields of format 1. Never add to these: any other field is written only where it differs from its default.
_ALWAYS_WRITTEN: dict[type, str] = {
    Suite: "name schema version dataset_hash tasks notes",
    Task: "id prompt checker spec domain difficulty capability weight profiles language cases timeout_s reference "
    "wrong_answer nonce notes stored_cases_hash",
    Case: "files truth target inputs_hash",
    Target: "services port ready_timeout_s",
    Service: "name image command entrypoint files environment working_dir user",
    Limits: "cpu_s memory_mb processes disk_mb output_bytes",
    Run: "run_id subject suite source profile picked repeats started_at provenance plan snapshot scorer is_hidden "
    "scorings",
    Subject: "kind model provider endpoint model_revision revision_unavailable_reason settings details",
    SuiteSource: "built_in path options",
    Scoring: "scored_at plan rows snapshot dataset_hash scorer_version versions provenance",
}


def to_document(record: Any, **converted: Any) -> dict[str, Any]:
    """`converted` has the stored form of the fields that are not JSON already."""
    document = {}
    for name, is_always_written, default in _layout(type(record)):  # type: ignore[arg-type]
        value = getattr(record, name)
        if is_always_written or value != default:
            document[name] = converted.get(name, value)
    return document


def from_document(record_type: type[R], document: Mapping[str, Any], **converted: Any) -> R:
    """JSON has no tuples, so a field whose default is one is made one again."""
    tuples = {
        name: tuple(document[name])
        for name, _, default in _layout(record_type)  # type: ignore[arg-type]
        if isinstance(default, tuple) and document.get(name) is not None
    }
    return record_type(**{**document, **tuples, **converted})


@cache
def _layout(record_type: type) -> list[tuple[str, bool, Any]]:
    always = _ALWAYS_WRITTEN[record_type].split()
    return [(field.name, field.name in always, _default(field)) for field in fields(record_type)]


def _default(field: Field[Any]) -> Any:
    return field.default if field.default_factory is MISSING else field.default_factory()
