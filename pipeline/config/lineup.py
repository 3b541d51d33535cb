"""A lineup: the models to choose among, and how each is asked."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from pipeline.config.file import MAX_CONFIG_BYTES
from pipeline.config.options import Flags
from pipeline.errors import InputError
from pipeline.inputs.entries import describe_fault
from pipeline.inputs.values import field_name
from pipeline.inputs.yaml_document import YamlMapping, as_json, read_yaml

DEFAULT_SUITES = ("decisions", "investigations")

_FRESH = "fresh_weekly"
_CAPS = ("max_cost", "max_requests")
_KEYWORDS = ("provider", "profile", "solver", "tool_protocol")
_SPELLINGS = {"suites": "suite"}
# These say where one model is, so a model that names a provider of its own takes none of them from the top.
_ADDRESS = ("endpoint", "api_key", "api_key_env")


@dataclass(frozen=True)
class Entrant:
    name: str | None
    model: str
    flags: Flags  # its caps are its own, within the lineup's
    is_fresh_weekly: bool

    @property
    def label(self) -> str:
        return self.name or self.model


@dataclass(frozen=True)
class Lineup:
    entrants: list[Entrant]
    max_cost: float | None
    max_requests: int | None


def read_lineup(path: Path) -> Lineup:
    document = read_yaml(path, MAX_CONFIG_BYTES)
    if not isinstance(document, YamlMapping):
        raise InputError.at(path, None, "a lineup is a mapping with `models`, as in examples/lineup.yaml")
    top = _Fields(path, document, ("models",))
    entries = top.values.pop("models", None)
    if not isinstance(entries, list) or not entries:
        raise top.error("models", "`models` must list at least one model")
    whole = top.flags({})
    shared = {name: value for name, value in top.values.items() if name not in _CAPS}
    entrants: dict[str, Entrant] = {}
    for entry in entries:
        mapping = entry if isinstance(entry, YamlMapping) else YamlMapping(top.line_of("models"), model=entry)
        own = _Fields(path, mapping, ("name", "model"))
        entrant = _entrant(own, shared)
        if entrants.setdefault(entrant.label, entrant) is not entrant:
            raise own.error("name", f"two models are called {entrant.label!r}; give each a `name` of its own")
    return Lineup(list(entrants.values()), whole.max_cost, whole.max_requests)


def _entrant(own: "_Fields", shared: Mapping[str, Any]) -> Entrant:
    name, model = own.values.pop("name", None), own.values.pop("model", None)
    for field, value in (("model", model), ("name", name or "unset")):
        if not isinstance(value, str) or not value.strip():
            raise own.error(
                field, f"each model needs `{field}` as text; put quotes around one with a colon and a space"
            )
    if own.values.get("provider", shared.get("provider")) != shared.get("provider", own.values.get("provider")):
        shared = {field: value for field, value in shared.items() if field not in _ADDRESS}
    return Entrant(name and str(name).strip(), str(model).strip(), own.flags(shared), own.is_fresh(shared))


class _Fields:
    """One mapping of the file, whose errors name their line."""

    def __init__(self, path: Path, mapping: YamlMapping, own_names: tuple[str, ...]) -> None:
        self._path, self._line = path, mapping.line
        names = {
            typed: _SPELLINGS.get(field_name(typed.lstrip("-")), field_name(typed.lstrip("-"))) for typed in mapping
        }
        self._lines = {names[typed]: line for typed, line in mapping.key_lines.items()}
        self.values = {names[typed]: value for typed, value in mapping.items() if value is not None}
        known = [*Flags.model_fields, *own_names, *_SPELLINGS, _FRESH]
        for typed, name in names.items():
            if name not in known:
                hint = "".join(f"; did you mean `{meant}`?" for meant in get_close_matches(name, known, 1))
                shown = re.sub(r"(?is)(key\W).+", r"\1...", typed)[:40]  # with no colon, a key joins its name
                raise self.error(name, f"`{shown}` is not an option here{hint}")
            if list(names.values()).count(name) > 1:
                raise self.error(name, f"`{name}` is given twice")

    def line_of(self, name: str) -> int:
        return self._lines.get(name, self._line)

    def error(self, name: str, cause: str) -> InputError:
        return InputError.at(self._path, self.line_of(name), cause)

    def flags(self, shared: Mapping[str, Any]) -> Flags:
        values = {"suite": list(DEFAULT_SUITES), **shared, **self.values}
        values.pop(_FRESH, None)
        values |= {"extra_body": as_json(values.get("extra_body"))}
        values |= {name: values[name].strip().lower() for name in _KEYWORDS if isinstance(values.get(name), str)}
        try:
            return Flags.model_validate(
                {name: str(value) if isinstance(value, str) else value for name, value in values.items()}
            )
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            raise self.error(name, f"`{name}` {describe_fault(error.errors()[0])}") from None

    def is_fresh(self, shared: Mapping[str, Any]) -> bool:
        try:
            return TypeAdapter(bool).validate_python(str({**shared, **self.values}.get(_FRESH, False)))
        except ValidationError:
            raise self.error(_FRESH, f"`{_FRESH}` must be true or false") from None
