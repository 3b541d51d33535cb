"""JSON and JSON Lines, with line numbers in errors."""

import json
import math
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TextIO

import orjson

from pipeline.errors import InputError
from pipeline.inputs.values import encodable, field_name, with_field_names

MAX_NESTING = 100

_PADDING = " \t\r\n\ufeff\x1a\x00\xa0"
_REMARK = r"(?:#|//|```)[^\n]*+"  # a comment, or the fence of pasted Markdown
_BETWEEN_RECORDS = re.compile(f"(?:[{_PADDING},]++|{_REMARK})*+")
_CLOSING_COMMA = re.compile(r",\s*+[}\]]")
_KEPT_OR_CLOSING_COMMA = re.compile(rf'("(?:[^"\\]++|\\.)*+"?|{_REMARK})|,(?=\s*+[}}\]])', re.DOTALL)
_lenient = json.JSONDecoder(strict=False)


class Record(NamedTuple):
    path: Path | str
    line: int
    fields: dict[str, Any]

    def error(self, cause: str) -> InputError:
        return InputError.at(self.path, self.line, cause)


def looks_like_json(start: str) -> bool:
    return bool(re.match(r"\{|\[\s*[{\]]", start[_skip(start, 0) :]))


def json_records(text: TextIO, path: Path | str, finite: str | None = None) -> Iterator[Record]:
    """One object a line. Objects spread over lines, or in one array, are read too, but not streamed.

    NaN, which pandas writes for an empty cell, is read as null. In the field `finite` it stays, to be refused.
    """
    for line_number, line in enumerate(text, 1):
        if not line.strip(_PADDING):
            continue
        try:
            value = orjson.loads(line)
        except orjson.JSONDecodeError:
            value = None
        if isinstance(value, dict) and line.count("[") + line.count("{") <= MAX_NESTING:
            yield Record(path, line_number, with_field_names(value))
            continue
        try:
            records = list(_scan(line, path, line_number, finite))
        except InputError:
            yield from _scan("".join(chain([line], text)), path, line_number, finite)
            return
        yield from records


def _scan(source: str, path: Path | str, line: int, finite: str | None) -> Iterator[Record]:
    if _CLOSING_COMMA.search(source):
        source = _KEPT_OR_CLOSING_COMMA.sub(lambda match: match[1] or " ", source)
    position = counted_to = 0
    in_array = False
    while (position := _skip(source, position)) < len(source):
        line += source.count("\n", counted_to, position)
        counted_to = position
        if source[position] == ("]" if in_array else "["):
            in_array, position = not in_array, position + 1
            continue
        try:
            value, position = _lenient.raw_decode(source, position)
            value = _tidy(value, finite)
        except json.JSONDecodeError as error:
            at = line + source.count("\n", counted_to, error.pos)
            where = f"column {error.colno}" if at == line else f"noticed on line {at}"
            raise InputError.at(path, line, f"not valid JSON: {error.msg.removesuffix(' at')} ({where})") from error
        except RecursionError as error:
            raise InputError.at(path, line, f"the JSON is nested more than {MAX_NESTING} deep") from error
        except ValueError as error:
            raise InputError.at(path, line, "a number has too many digits") from error
        if not isinstance(value, dict):
            raise InputError.at(path, line, "expected a JSON object")
        yield Record(path, line, with_field_names(value))
    if in_array:
        raise InputError.at(path, line, "not valid JSON: the array is never closed")


def _skip(source: str, position: int) -> int:
    gap = _BETWEEN_RECORDS.match(source, position)
    return gap.end() if gap else position


def _tidy(value: Any, finite: str | None, depth: int = 0) -> Any:
    """Make the value storable: UTF-8 has no lone surrogates, and strict JSON no infinity."""
    if depth > MAX_NESTING:
        raise RecursionError
    if isinstance(value, str):
        return encodable(value)
    if isinstance(value, list):
        return [_tidy(item, finite, depth + 1) for item in value]
    if isinstance(value, dict):
        kept = {name: item for name, item in value.items() if isinstance(item, float) and field_name(name) == finite}
        return {_tidy(name, finite): _tidy(item, finite, depth + 1) for name, item in value.items()} | kept
    return None if isinstance(value, float) and not math.isfinite(value) else value
