"""Field names, ids and numbers, however they were typed, and the parts of JSON that may hold anything."""

import math
import re
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from typing import Any

Json = dict[str, Any]

_NO_DEFAULT = object()
_SURROGATE = re.compile("[\ud800-\udfff]")
_WHOLE_NUMBER = re.compile(r"\+?0*(\d+?)(?:[.,]0+)?")


@lru_cache(maxsize=1024)
def field_name(name: str) -> str:
    """`Task ID`, `task-id` and `taskId` all give `task_id`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name.strip("\ufeff\u200b"))
    return "_".join(re.split(r"[\s_-]+", spaced.strip())).lower()


def with_field_names(record: Mapping[str, Any]) -> dict[str, Any]:
    return {field_name(name): value for name, value in record.items()}


def read_field(fields: Mapping[str, Any], name: str, read: Callable[[Any], Any], default: Any = _NO_DEFAULT) -> Any:
    """Its ValueError names the field. A blank field is missing, unless there is a default."""
    if is_blank(value := fields.get(name)):
        if default is _NO_DEFAULT:
            raise ValueError(f"{name} is missing")
        return default
    try:
        return read(value)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from error


def as_id(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, str | int | float) or not str(value).strip():
        raise ValueError("must be a number or non-empty text")
    return str(value).strip()


def as_number(value: Any) -> float:
    """Also reads a decimal comma, unless it could be a thousands separator."""
    number = math.nan
    if isinstance(value, str):
        text = value.strip()
        if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text):
            raise ValueError(f"{value!r} is ambiguous; write it with a decimal point and no thousands separator")
        if re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?", text):
            number = float(text.replace(",", "."))
    elif isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e300:
        number = float(value)
    if not math.isfinite(number):
        raise ValueError(f"{str(value)[:40]!r} is not a number")
    return number


def as_index(value: Any) -> int:
    number = as_number(value)
    if number < 0 or not number.is_integer():
        raise ValueError(f"{value!r} is not a whole number from 0 up")
    return int(number)


class IdMatcher:
    """Finds a known id from the way a spreadsheet rewrote it: `7.0`, `007`, other letter case."""

    def __init__(self, known: Collection[str]) -> None:
        self._known = set(known)
        self._by_loose_form: dict[str, str | None] = {}
        for id_ in self._known:
            form = _loose_form(id_)
            self._by_loose_form[form] = None if form in self._by_loose_form else id_

    def find(self, id_: str) -> str | None:
        return id_ if id_ in self._known else self._by_loose_form.get(_loose_form(id_))


def _loose_form(id_: str) -> str:
    number = _WHOLE_NUMBER.fullmatch(id_) if len(id_) < 40 else None
    return number[1] if number else id_.casefold()


def is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def encodable(text: str) -> str:
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def as_object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def as_text(value: Any) -> str | None:
    return value if isinstance(value, str) and value else None


def as_count(value: Any) -> int | None:
    number = as_amount(value)
    return int(number) if number is not None and number.is_integer() else None


def as_amount(value: Any) -> float | None:
    return float(value) if type(value) in (int, float) and 0 <= value < 2**31 else None


def scalars(source: Json, *names: str) -> Json:
    """Those of the named fields that are numbers or short strings."""
    found = {name: source.get(name) for name in names}
    return {name: value for name, value in found.items() if type(value) in (int, float, str) and len(str(value)) <= 200}
