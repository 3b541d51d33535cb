"""Reads values from an environment's YAML files, and files from its folder. Errors name the file and line."""

import os
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from pipeline.errors import InputError
from pipeline.inputs.yaml_document import YamlMapping, read_yaml

MAX_TEXT_BYTES = 1 << 20


@dataclass(frozen=True)
class Section:
    """One mapping of a file that stands at the top of an environment's folder."""

    path: Path
    values: YamlMapping

    def line(self, key: str) -> int:
        return self.values.key_lines.get(key, self.values.line)

    def error(self, key: str, cause: str) -> InputError:
        return InputError.at(self.path, self.line(key), cause)

    def allow_only(self, keys: Collection[str]) -> None:
        for key in self.values:
            if key not in keys and not key.startswith("x-"):
                raise self.error(key, f"the key {key!r} is not supported; the keys here are {', '.join(sorted(keys))}")

    def text(self, key: str, default: str | None = None) -> str:
        value = self.values.get(key)
        if value is None and default is not None:
            return default
        if not isinstance(value, str) or not value.strip() or "\0" in value:
            raise self.error(key, f"{key} is missing" if value is None else f"{key} must be text")
        return value

    def number(self, key: str, highest: int, default: str | None = None) -> int:
        text = self.text(key, default)
        if not (text.isascii() and text.isdigit() and len(text) < 10 and 1 <= int(text) <= highest):
            raise self.error(key, f"{key} must be a whole number from 1 to {highest}, not {text!r}")
        return int(text)

    def items(self, key: str) -> list[Any]:
        """One value alone counts as a list."""
        value = self.values.get(key)
        return [] if value is None else value if isinstance(value, list) else [value]

    def texts(self, key: str) -> list[str]:
        items = self.items(key)
        if not all(isinstance(item, str) and "\0" not in item for item in items):
            raise self.error(key, f"{key} must be a list of texts")
        return items

    def section(self, key: str) -> "Section":
        """Empty if the key is absent."""
        value = self.values.get(key)
        if value is None:
            value = YamlMapping(self.line(key))
        if not isinstance(value, YamlMapping):
            raise self.error(key, f"{key} must be a mapping")
        return Section(self.path, value)

    def sections(self, key: str) -> Iterator[tuple[str, "Section"]]:
        parent = self.section(key)
        return ((name, parent.section(name)) for name in parent.values)

    def local_path(self, key: str, name: str | Path) -> Path:
        """The real path of an ordinary file or folder inside the environment."""
        folder = self.path.parent.resolve()
        path = Path(os.path.realpath(folder / name))
        if str(name).startswith(("~", "$")) or not path.is_relative_to(folder):
            raise self.error(key, f"{key}: {str(name)!r} is refused: it leads outside the environment's folder")
        if not (os.path.isfile(path) or os.path.isdir(path)):
            raise self.error(key, f"{key}: {str(name)!r} is missing, or is no ordinary file or folder")
        return path

    def local_file(self, key: str, name: str) -> Path:
        path = self.local_path(key, name)
        if path.is_dir():
            raise self.error(key, f"{key}: {name!r} is a folder; name a file")
        return path

    def container_path(self, key: str, name: str) -> PurePosixPath:
        path = PurePosixPath(name)
        if path.root != "/" or ".." in path.parts or not path.name:
            raise self.error(key, f"{key}: {name!r} must be an absolute path below /, without ..")
        return path


def read_section(path: Path) -> Section:
    if not Path(os.path.realpath(path)).is_relative_to(path.parent.resolve()):
        raise InputError.at(path, None, "the file is refused: it is a link that leads outside the environment's folder")
    if not os.path.isfile(path):
        raise InputError.at(path, None, "the file is missing, or is no ordinary file")
    values = read_yaml(path, MAX_TEXT_BYTES)
    if not isinstance(values, YamlMapping):
        raise InputError.at(path, 1, "the file must hold a YAML mapping")
    return Section(path, values)
