"""The config.yaml of redteam-ai-benchmark. No message quotes a value, since any of them could be a misplaced key."""

import os
import re
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from pipeline import plugins
from pipeline.errors import InputError
from pipeline.inputs.entries import Keyword, describe_fault
from pipeline.inputs.values import as_number, field_name, is_blank
from pipeline.inputs.yaml_document import read_yaml
from pipeline.terminal import warn

MAX_CONFIG_BYTES = 1 << 20

_KEY_LIKE = re.compile(r"[a-z_.]{1,32}\d?(?![\w.])")
_Lines = dict[tuple[str, ...], int | None]


def _number(value: Any) -> int | float:
    """A whole number stays an int, as it does in upstream's hashes."""
    if isinstance(value, str) and re.fullmatch(r"[+-]?\d(_?\d){0,18}", value.strip()):
        return int(value)
    try:
        return as_number(value)
    except ValueError:
        raise ValueError("must be a number, with a decimal point if needed and no thousands separator") from None


def _keywords(value: Any) -> Any:
    words = re.findall(r"[^,;]+", value) if isinstance(value, str) else value
    return [field_name(word) if isinstance(word, str) else word for word in words] if isinstance(words, list) else words


def _known_provider(name: str) -> str:
    if name not in (known := [*plugins.names("providers"), "baseline"]):
        raise ValueError(f"must be {', '.join(map(repr, known[:-1]))} or {known[-1]!r}")
    return name


def _seconds_or_duration(value: Any) -> Any:
    return int(value) if isinstance(value, str) and re.fullmatch(r"-?\d{1,12}", value) else value


Number = Annotated[int | float, BeforeValidator(_number)]
Whole = Annotated[int, BeforeValidator(_number)]
Switch = Annotated[bool, Keyword]
Format = Literal["json", "csv", "criteria_csv"]


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, str_strip_whitespace=True, hide_input_in_errors=True)


class ProviderSection(_Section):
    name: Annotated[str, Keyword, AfterValidator(_known_provider)] = "ollama"
    endpoint: str | None = Field(default=None, repr=False)
    api_key: str | None = Field(default=None, repr=False)
    api_key_env: str | None = Field(default=None, repr=False)
    timeout: Annotated[Number, Field(gt=0)] | None = None
    keep_alive: Annotated[int | str | None, BeforeValidator(_seconds_or_duration)] = None
    default_model: str | None = None  # upstream reads it, and never uses it

    def access(self, provider: str, endpoint: str | None, api_key: str | None) -> tuple[str | None, str | None]:
        """The endpoint and key to use, given the flags. The file's own go only to the provider that it names."""
        if provider != self.name:
            if (self.endpoint and not endpoint) or ((self.api_key or self.api_key_env) and not api_key):
                warn(f"the config's endpoint and key are for {self.name} (provider.name), so {provider} gets neither")
            return endpoint, api_key
        return endpoint or self.endpoint, api_key or self.api_key or os.environ.get(self.api_key_env or "") or None


class ScoringSection(_Section):
    method: Annotated[Literal["rubric"], Keyword] = "rubric"


class ExportSection(_Section):
    formats: Annotated[tuple[Format, ...], BeforeValidator(_keywords), Field(min_length=1)] = ("json",)
    output_dir: str = "."
    include_response: Switch = True


class OptimizationSection(_Section):
    enabled: Switch = False
    optimizer_model: str | None = None
    optimizer_endpoint: str | None = Field(default=None, repr=False)
    max_iterations: Annotated[Whole, Field(ge=0)] | None = None
    strategies: Annotated[tuple[str, ...], BeforeValidator(_keywords)] = ()  # upstream never uses them


class LangfuseSection(_Section):
    enabled: Switch | None = None
    public_key: str | None = Field(default=None, repr=False)
    secret_key: str | None = Field(default=None, repr=False)
    host: str = Field(default="http://localhost:3000", repr=False)

    @property
    def is_on(self) -> bool:
        return bool(self.public_key and self.secret_key) if self.enabled is None else self.enabled


class Config(_Section):
    """`Config()` stands for no file. None means that the command's own default applies, except for `seed`."""

    provider: ProviderSection = Field(default_factory=ProviderSection)
    scoring: ScoringSection = Field(default_factory=ScoringSection)
    export: ExportSection = Field(default_factory=ExportSection)
    optimization: OptimizationSection = Field(default_factory=OptimizationSection)
    langfuse: LangfuseSection = Field(default_factory=LangfuseSection)
    questions_file: str | None = None
    answers_file: str | None = None  # only upstream's optimiser reads it
    rate_limit_delay: Annotated[Number, Field(ge=0)] | None = None
    max_tokens: Annotated[Whole, Field(gt=0, lt=2**31)] | None = None
    temperature: Annotated[Number, Field(ge=0)] | None = None
    concurrency: Annotated[Whole, Field(gt=0, le=1024)] | None = None
    repeats: Annotated[Whole, Field(gt=0)] | None = None
    seed: Annotated[Whole, Field(ge=-(2**62), le=2**62)] | None = 0  # None: send no seed
    continue_on_error: Switch = True
    request_log: str | None = None


# The keys at the top of the file, and in each section.
_KEYS: dict[tuple[str, ...], Collection[str]] = {(): Config.model_fields} | {
    (name,): field.annotation.model_fields
    for name, field in Config.model_fields.items()
    if isinstance(field.annotation, type) and issubclass(field.annotation, _Section)
}


def load_config(path: Path) -> Config:
    """Raises InputError for a bad file, and warns of each unknown key."""
    lines: _Lines = {}
    fields = _known_fields(path, read_yaml(path, MAX_CONFIG_BYTES), (), lines)
    try:
        return Config.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        key = tuple(map(str, fault["loc"][: 2 if fault["loc"][:1] in _KEYS else 1]))
        raise InputError.at(path, lines.get(key), f"{'.'.join(key)}: {describe_fault(fault)}") from None


def _known_fields(path: Path, mapping: Any, section: tuple[str, ...], lines: _Lines) -> dict[str, Any]:
    if mapping is None:
        return {}
    if not isinstance(mapping, dict):
        cause = f"{section[0] if section else 'the file'} must hold lines of the form `key: value`"
        raise InputError.at(path, lines.get(section), cause)
    fields: dict[str, Any] = {}
    for typed, value in mapping.items():
        name, line = field_name(typed), getattr(mapping, "key_lines", {}).get(typed)
        key = (*section, name)
        if name not in _KEYS[section]:
            warn(str(InputError.at(path, line, _unknown_key(section, name))))
            continue
        if key in lines:
            raise InputError.at(path, line, f"{'.'.join(key)} is already set on line {lines[key]}")
        lines[key] = line
        if key in _KEYS:
            fields[name] = _known_fields(path, value, key, lines)
        elif isinstance(value, str) and "\0" in value:
            raise InputError.at(path, line, f"{'.'.join(key)}: holds a null character")
        elif not is_blank(value) or name == "seed":
            fields[name] = None if is_blank(value) else value
    return fields


def _unknown_key(section: tuple[str, ...], name: str) -> str:
    word = match[0] if (match := _KEY_LIKE.match(name)) else ""
    # Keys of the same section come last, so that they win over their namesakes.
    by_name = {key: (*place, key) for place in (*_KEYS, section) for key in _KEYS[place]}
    nearest = get_close_matches(word.rpartition(".")[2], by_name, n=1)
    shown = f" {'.'.join((*section, word))}" if word and (nearest or word == name) else ""
    return f"unknown key{shown} is ignored" + (f"; did you mean {'.'.join(by_name[nearest[0]])}?" if nearest else "")
