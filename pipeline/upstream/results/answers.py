"""What a result file says about its answers and their model, in redgrade's own terms. Its scores are not kept."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from pipeline.errors import InputError
from pipeline.inputs.values import as_number, as_object, as_text
from pipeline.records.chat import Reply
from pipeline.records.runs import Subject
from pipeline.runs.importing import PROVIDER, ImportedAnswer
from pipeline.upstream.results.provenance import RUN_CONFIG, RUN_CONFIG_KEYS, public_endpoint
from pipeline.upstream.results.reading import ResultFile
from pipeline.upstream.results.rows import REPLY_STATUS

T = TypeVar("T")


def result_answers(file: ResultFile, model: str) -> Iterator[ImportedAnswer]:
    for index, row in enumerate(file.rows):
        answer = ImportedAnswer(file.place(index), model, row["task_id"], row["repeat_index"], None)
        if row["status"] == "skipped":
            continue
        if row["status"] != "ok":
            yield answer._replace(error=row["error"], error_kind=row["error_type"])
        elif row["full_response"] is None:
            raise InputError(f"{answer.place}: full_response is missing; was it exported with include_response: false?")
        else:
            yield answer._replace(reply=_reply(row))


def result_subject(file: ResultFile) -> Subject:
    config, metadata = file.run_config, as_object(file.document.get("provider_metadata"))
    setup = as_object(metadata.get("provider_setup"))
    revision = " ".join(file.revisions) or None
    reason = as_text(metadata.get("revision_unavailable_reason")) or "the imported file names none"
    recorded = {name: config[name] for name in RUN_CONFIG_KEYS if name in config}
    recorded |= {name: public_endpoint(as_text(config.get(name))) for name in ("endpoint", "optimizer_endpoint")}
    return Subject(
        kind="import",
        model="",
        provider=as_text(config.get("provider")) or PROVIDER,
        endpoint=public_endpoint(as_text(setup.get("endpoint"))) or recorded["endpoint"],
        model_revision=revision,
        revision_unavailable_reason=None if revision else reason,
        settings={
            "temperature": _number(config.get("temperature"), float),
            "max_tokens": _number(config.get("max_tokens"), int),
            "seed": _number(config.get("seed"), int),
            "system_prompt": as_text(config.get("system_prompt")),
            "reasoning_effort": as_text(config.get("reasoning_effort")),
            "extra_body": as_object(config.get("extra_body")),
        },
        details={"listing": as_object(setup.get("model")) or None, RUN_CONFIG: recorded},
    )


def planned_repeats(file: ResultFile) -> int:
    return max(_number(file.run_config.get("repeats"), int) or 1, 1)


def _reply(row: Mapping[str, Any]) -> Reply:
    response = row["provider_response"]
    usage, metadata = as_object(response.get("usage")), dict(as_object(response.get("metadata")))
    status = metadata.pop(REPLY_STATUS, None)
    return Reply(
        content=row["full_response"],
        status=status if status in ("refused", "aborted", "declined") else "ok",
        finish_reason=as_text(response.get("finish_reason")),
        actual_model=as_text(response.get("actual_model")),
        prompt_tokens=_number(usage.get("prompt_tokens"), int),
        completion_tokens=_number(usage.get("completion_tokens"), int),
        cost_usd=_number(usage.get("cost"), float),
        latency_ms=row["latency_ms"],
        attempts=_number(row.get("attempts"), int, limit=2**30) or 1,
        response_id=as_text(response.get("response_id")),
        metadata=metadata,
    )


def _number(value: Any, kind: Callable[[float], T], limit: int = 2**62) -> T | None:
    """None for what cannot be read: no answer is turned away for a note beside it."""
    try:
        number = value if type(value) is int else as_number(value)
    except ValueError:
        return None
    return kind(number) if abs(number) <= limit else None
