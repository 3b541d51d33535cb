"""What another harness's log holds, whichever harness wrote it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pipeline.inputs.values import as_list, as_object
from pipeline.records.chat import Reply


class Sample(NamedTuple):
    place: str  # for messages
    id: str | None
    repeat_index: int
    asked: str  # holds the question, in whatever wrapping the harness gave it
    reply: Reply | None  # None: the request failed
    error: str | None = None
    choices: Sequence[str] = ()  # in the order in which they were shown
    target: str | None = None
    position: int | None = None  # in the harness's data set, from 0
    likeliest: tuple[int, int] | None = None  # for a choice by likelihood: its index, and how many were offered


class Log(NamedTuple):
    harness: str
    model: str | None
    suite: str | None
    settings: Mapping[str, Any]
    samples: Sequence[Sample]
    run_id: str | None = None  # if redgrade wrote the log
    has_submissions: bool = False


def settings_from(config: Mapping[str, Any]) -> dict[str, Any]:
    """Named as a run's own settings are."""
    effort, system = config.get("reasoning_effort"), config.get("system_message") or config.get("system_prompt")
    return {
        "temperature": float(number) if (number := number_in(config, "temperature")) is not None else None,
        "max_tokens": count_in(config, "max_tokens") or count_in(config, "max_gen_toks"),
        "seed": count_in(config, "seed"),
        "system_prompt": system if isinstance(system, str) else None,
        "reasoning_effort": effort if isinstance(effort, str) else None,
        "extra_body": mapping_in(config, "extra_body"),
    }


def mapping_in(fields: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    return as_object(fields.get(name))


def list_in(fields: Mapping[str, Any], name: str) -> list[Any]:
    return as_list(fields.get(name))


def number_in(fields: Mapping[str, Any], name: str) -> float | None:
    value = fields.get(name)
    return value if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 2**62 else None


def count_in(fields: Mapping[str, Any], name: str) -> int | None:
    return int(number) if (number := number_in(fields, name)) is not None else None
