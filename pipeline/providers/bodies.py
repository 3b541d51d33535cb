"""JSON bodies: a request with the user's extra fields, and a reply from a server that may send anything."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

import orjson

from pipeline.errors import RequestFailed
from pipeline.inputs.values import Json, encodable

MAX_BODY_BYTES = 16 * 2**20
MAX_NESTING = 64

_PADDING = re.compile(r"(?:[\s\ufeff]++|:[^\n]*+)*+")  # Gateways keep a connection alive with blanks or comments.
_TOO_DEEP = f"The reply nests over {MAX_NESTING} levels deep."


def merged(base: Mapping[str, Any], extra: Mapping[str, Any]) -> Json:
    """`extra` laid over `base`, object by object. A null removes the field."""
    result = dict(base)
    for name, value in extra.items():
        both_are_objects = isinstance(value, Mapping) and isinstance(result.get(name), Mapping)
        result[name] = merged(result[name], value) if both_are_objects else value
    return without_nulls(result)


def without_nulls(fields: Mapping[str, Any]) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def unreadable(message: str, is_passing: bool = True) -> RequestFailed:
    """The server took the request, so it may charge for it."""
    return RequestFailed("invalid_response", message, may_be_billed=True, is_passing=is_passing)


def parse_body(text: str, redact: Callable[[str], str]) -> Any:
    """The body as strict JSON values, with every string redacted and valid as UTF-8. None if it is not JSON."""
    text = _PADDING.sub("", text, count=1)
    try:
        return _cleaned(orjson.loads(text), redact, MAX_NESTING)
    except orjson.JSONDecodeError:
        pass
    try:  # The slower parser takes NaN, lone surrogates and raw control characters.
        value = json.loads(text, strict=False)
    except RecursionError:
        raise unreadable(_TOO_DEEP, is_passing=False) from None
    except ValueError:
        return None
    return _cleaned(value, lambda string: redact(encodable(string)), MAX_NESTING)


def as_arguments(text: str) -> Json | None:
    """A tool call's arguments, if they are a JSON object."""
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError:
        return None
    return value if isinstance(value, dict) else None


def _cleaned(value: Any, clean: Callable[[str], str], levels_left: int) -> Any:
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, int | float):
        return value if abs(value) < 2**63 else None  # NaN and infinity fail this too.
    if value is None:
        return None
    if not levels_left:
        raise unreadable(_TOO_DEEP, is_passing=False)
    if isinstance(value, list):
        return [_cleaned(item, clean, levels_left - 1) for item in value]
    return {clean(name): _cleaned(item, clean, levels_left - 1) for name, item in value.items()}
