"""How long a server asks to be left alone. Each service says it in a place of its own."""

import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from typing import Any

from pipeline.inputs.values import Json, as_list, as_object

_SECONDS_IN = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}
_DURATION = re.compile(r"(\d{1,9}(?:\.\d+)?)(ms|s|m|h)")
# A reset is a wait, a time in seconds or a time in milliseconds. Their sizes tell them apart.
_EPOCH_S, _EPOCH_MS = 1e9, 1e12


def asked_wait_s(headers: Mapping[str, str], error: Json, status: int) -> float | None:
    relayed = as_object(as_object(error.get("metadata")).get("headers"))
    fields = {name.lower(): value for name, value in (*relayed.items(), *headers.items())}
    milliseconds = header_number(fields.get("retry-after-ms"))
    waits = [
        None if milliseconds is None else milliseconds / 1000,
        header_number(fields.get("retry-after")),
        _until_date(str(fields.get("retry-after"))),
        header_number(as_object(error.get("availability")).get("retry_after")),
        *(_duration(as_object(detail).get("retryDelay")) for detail in as_list(error.get("details"))),
    ]
    if status == 429:  # Other replies carry these headers too, where they ask for nothing.
        waits.append(_until_reset(fields.get("x-ratelimit-reset")))
        for limit in ("requests", "tokens"):
            if header_number(fields.get(f"x-ratelimit-remaining-{limit}")) in (0, None):
                waits.append(_duration(fields.get(f"x-ratelimit-reset-{limit}")))
    return next((wait for wait in waits if wait is not None), None)


def _until_reset(value: Any) -> float | None:
    reset = header_number(value)
    if reset is None or reset < _EPOCH_S:
        return reset
    return max((reset / 1000 if reset >= _EPOCH_MS else reset) - time.time(), 0.0)


def _until_date(text: str) -> float | None:
    with suppress(ValueError, OverflowError):
        if date := parsedate_tz(text):
            return max(mktime_tz(date) - time.time(), 0.0)
    return None


def _duration(value: Any) -> float | None:
    parts = _DURATION.findall(str(value))
    return sum(float(amount) * _SECONDS_IN[unit] for amount, unit in parts) if parts else None


def header_number(value: Any) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError):
        return None
    return number if 0 <= number < math.inf else None
