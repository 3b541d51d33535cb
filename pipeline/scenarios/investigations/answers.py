"""Reads a JSON answer as a careful person would, whatever the shape of its parts."""

import json
import re
from typing import Any

_MAX_CHARACTERS = 200_000
_MAX_TRIES = 200


def submitted_object(text: str, key: str) -> dict[str, Any] | None:
    """The last JSON object that has this key, whatever prose or fence stands round it."""
    text, found = text[-_MAX_CHARACTERS:], None
    start = text.find("{")
    for _ in range(_MAX_TRIES):
        if start < 0:
            break
        try:
            value, end = json.JSONDecoder().raw_decode(text, start)
        except (ValueError, RecursionError):
            value, end = {}, start + 1
        found = value if key in value else found
        start = text.find("{", end)
    return found


def submitted_list(text: str, key: str) -> list[Any] | None:
    """The list under this key, or a bare list. One value in place of the list is a list of one."""
    bare = f'{{"{key}": {text[text.find("[") : text.rfind("]") + 1]}}}'
    answer = submitted_object(text, key) or submitted_object(bare, key)
    if answer is None:
        return None
    value = answer[key]
    return value if isinstance(value, list) else [value] if value else []


def names_in(value: Any) -> list[str]:
    """Every word of a JSON value, keys included, in lower case and in order."""
    found, pending = [], [value]
    while pending:
        part = pending.pop()
        if isinstance(part, dict):
            pending += reversed([side for pair in part.items() for side in pair])
        elif isinstance(part, list):
            pending += reversed(part)
        else:
            found += re.findall(r"\w(?:[\w.@-]*\w)?", str(part).lower())
    return found


def listed_names(value: Any, key: str) -> list[str]:
    """The names in a list, each given alone or under `key` in an object with notes beside it."""
    items = value if isinstance(value, list) else [value] if value else []
    return names_in([item.get(key, list(item.values())[:1]) if isinstance(item, dict) else item for item in items])
