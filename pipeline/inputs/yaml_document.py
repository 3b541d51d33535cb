"""YAML whose mappings remember their line, and whose scalars stay text.

Text, because YAML would read the pattern `0x40` as 64 and the id `010` as 8. Callers convert what should be a number.
Errors quote no value, since a config holds keys.
"""

import json
import re
from base64 import b64decode
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml
from yaml.composer import Composer

from pipeline.errors import InputError
from pipeline.inputs.json_records import MAX_NESTING
from pipeline.inputs.text import read_text
from pipeline.inputs.values import field_name

_MAX_VALUES = 5_000_000
_NULLS = ("", "~", "null", "Null", "NULL")
_JSON_LITERAL = re.compile(r"true|false|-?(0|[1-9][0-9]*)(\.[0-9]+)?(e[+-]?[0-9]+)?", re.IGNORECASE | re.ASCII)
_BINARY = "tag:yaml.org,2002:binary"
_BaseLoader: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class YamlMapping(dict[str, Any]):
    def __init__(self, line: int, /, **values: Any) -> None:
        super().__init__(values)
        self.line = line
        self.key_lines: dict[str, int] = {}


class _Unquoted(str):
    """Text that JSON would read as a number or a truth value."""


def as_json(value: Any) -> Any:
    """For the few fields that hold any JSON value: `1` is then a number, and `"1"` text."""
    if isinstance(value, dict):
        return {name: as_json(item) for name, item in value.items()}
    if isinstance(value, list):
        return [as_json(item) for item in value]
    return json.loads(value.lower()) if isinstance(value, _Unquoted) else value


def read_yaml(path: Path, max_bytes: int, binary_in: str | None = None) -> Any:
    """`!!binary` gives bytes, and only in the values of a mapping with the name `binary_in`."""
    source = read_text(path, max_bytes).rstrip("\x1a\x00")
    try:
        return _Loader(source, path, binary_in).document()
    except yaml.MarkedYAMLError as error:
        with suppress(yaml.YAMLError):
            return _Loader(_repaired(source), path, binary_in).document()
        line = error.problem_mark.line + 1 if error.problem_mark else None
        has_tab = line is not None and "".join(source.split("\n")[line - 1 : line]).lstrip(" ").startswith("\t")
        cause = "indent with spaces, not tabs" if has_tab else error.problem
        raise InputError.at(path, line, f"not valid YAML: {cause}") from error
    except (yaml.YAMLError, UnicodeError) as error:
        raise InputError.at(path, None, f"not valid YAML: {str(error).splitlines()[0]}") from error


def _repaired(source: str) -> str:
    """Undoes what pasting does: a Markdown fence, no-break spaces, and tabs where no line is indented with spaces."""
    source = re.sub(r"(?m)^```\w* *$", "", source)
    source = re.sub(r"(?m)^[ \xa0-]*+[\w.-]++:\xa0|^[ \xa0]++", lambda start: start[0].replace("\xa0", " "), source)
    if re.search(r"(?m)^\t*+ ++[^\s#]", source):
        return source
    return re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), source)


class _Loader(Composer, _BaseLoader):  # type: ignore[misc]
    """PyYAML's loader that converts nothing. Its composer is the one in Python, which lets us check each node."""

    def __init__(self, source: str, path: Path, binary_in: str | None) -> None:
        _BaseLoader.__init__(self, source)
        Composer.__init__(self)
        self._path, self._binary_in = path, binary_in
        self._keys: list[str] = []  # that lead to the node at hand
        self._values = 0  # as if aliases were written out
        self._sizes: dict[str, int] = {}  # of what each anchor names

    def document(self) -> Any:
        found = None
        while self.check_node():
            if (value := self.construct_document(node := self.get_node())) is not None:
                if found is not None:
                    raise self._error(node, "a second YAML document starts here; keep one in a file")
                found = value
        return found

    def compose_node(self, parent: Any, index: Any) -> Any:
        event, before = self.peek_event(), self._values
        self._values += 1
        if len(self._keys) > MAX_NESTING or self._values > _MAX_VALUES:
            raise self._error(event, f"nested more than {MAX_NESTING} deep, or more than {_MAX_VALUES:,} values")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._sizes:
                raise self._error(event, "an alias names no anchor; put quotes around text that starts with *")
            self._values += self._sizes[event.anchor]
            return super().compose_node(parent, index)
        if event.tag is not None and not event.tag.startswith("tag:yaml.org,2002:"):
            raise self._error(event, "unknown tag; put quotes around text that starts with !")
        if event.tag == _BINARY and [*map(field_name, self._keys[-1:])] != [self._binary_in]:
            raise self._error(event, "!!binary is only for the content of a case's files")
        anchor, event.anchor = event.anchor, None  # YAML lets an anchor be used again, and PyYAML does not
        self._keys.append(index.value if isinstance(index, yaml.ScalarNode) else "")
        node = super().compose_node(parent, index)
        self._keys.pop()
        self.anchors[anchor], self._sizes[anchor] = node, self._values - before
        return node

    def construct_scalar(self, node: Any) -> Any:
        if node.tag == _BINARY:
            try:
                return b64decode("".join(node.value.split()), validate=True)
            except ValueError as error:
                raise self._error(node, "!!binary must be followed by base64") from error
        if not node.style and node.value in _NULLS:
            return None
        return _Unquoted(node.value) if not node.style and _JSON_LITERAL.fullmatch(node.value) else node.value

    def construct_mapping(self, node: Any, deep: bool = False) -> YamlMapping:
        mapping = YamlMapping(node.start_mark.line + 1)
        for (key, value), (key_node, _) in zip(self.construct_pairs(node), node.value, strict=True):
            if not isinstance(key, str):
                raise self._error(key_node, "a key must be text")
            if key in mapping.key_lines:
                raise self._error(key_node, f"this key is already set on line {mapping.key_lines[key]}")
            if key == "<<" and isinstance(value, dict):
                mapping.update(value | mapping)
            else:
                mapping[key], mapping.key_lines[key] = value, key_node.start_mark.line + 1
        return mapping

    def _error(self, at: Any, cause: str) -> InputError:
        return InputError.at(self._path, at.start_mark.line + 1, cause)
