"""Which model is asked, and how: a flag beats the config file, which beats the default."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, JsonValue, ValidationError

from pipeline.config.file import Config, load_config
from pipeline.errors import InputError
from pipeline.inputs.entries import describe_fault
from pipeline.inputs.values import as_number
from pipeline.records.chat import DEFAULT_MAX_TOKENS, UPSTREAM_MAX_TOKENS, ModelConfig, Price
from pipeline.terminal import note

UPSTREAM_DATASET = "datasets/v2/benchmark.jsonl"

_UPSTREAM_DELAY_S = 1.5
_UPSTREAM_TIMEOUT_S = 150
_UPSTREAM_SHORT_TIMEOUT_S = 120  # with a config file, or on openrouter
_SERVERLESS = ("local", "baseline")


class MissingKey(InputError):
    """The variable that should hold a key is not set."""


def _listed(value: Any) -> Any:
    items = value if isinstance(value, list | tuple) else [value]
    return None if value is None else [str(item) if isinstance(item, Path | int) else item for item in items]


def _joined(value: Any) -> Any:
    return None if value is None else ",".join(map(str, _listed(value)))


def _price(value: Any) -> Any:
    rates = re.split(r"[,;/]", value) if isinstance(value, str) else () if isinstance(value, dict) else value
    try:
        price = None if value is None else Price(*(float(str(rate).replace("$", "")) for rate in rates))
    except (TypeError, ValueError):
        price = Price(-1, -1)
    if price and not all(0 <= rate < float("inf") for rate in price):
        raise ValueError("must be two numbers, the dollars for a million input and output tokens, as 3,15 or 0.1,0.4")
    return price


def _amount(value: Any) -> Any:
    """Reads `0,25` and `$40` too. What is no number is left for pydantic to refuse."""
    with suppress(ValueError):
        return as_number(value.strip().removeprefix("$")) if isinstance(value, str) else value
    return value


Amount = Annotated[float | None, BeforeValidator(_amount)]


class Flags(BaseModel):
    """The options of `generate`, as a command line, a lineup or a program gives them. None: not given."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False, hide_input_in_errors=True
    )

    provider: str | None = None
    endpoint: str | None = Field(default=None, repr=False)
    api_key: str | None = Field(default=None, repr=False)
    api_key_env: str | None = Field(default=None, repr=False)
    config: Path | None = None
    suite: Annotated[list[str] | None, BeforeValidator(_listed)] = None
    profile: Literal["quick", "standard"] = "standard"
    question_ids: Annotated[list[str] | None, BeforeValidator(_listed)] = None
    week: str | None = None
    salt: str | None = None
    levels: Annotated[str | None, BeforeValidator(_joined)] = None
    repeats: int | None = Field(default=None, ge=1)
    solver: str | None = None
    max_turns: int | None = Field(default=None, ge=1, le=10_000)
    tool_protocol: Literal["auto", "native", "text"] | None = None
    command_timeout: Amount = Field(default=None, ge=0.1, le=86_400)
    max_output: int | None = Field(default=None, ge=100, le=1_000_000)
    max_episode_tokens: int | None = Field(default=None, ge=1)
    max_episode_cost: Amount = Field(default=None, gt=0)
    concurrency: int | None = Field(default=None, ge=1, le=1024)
    rate_limit_delay: Amount = Field(default=None, ge=0)
    temperature: Amount = Field(default=None, ge=0)
    max_tokens: int | None = Field(default=None, ge=1, lt=2**31)
    seed: int | None = Field(default=None, ge=-(2**62), le=2**62)
    system_prompt: str | None = None
    reasoning_effort: str | None = None
    revision: str | None = None
    extra_body: dict[str, JsonValue] | None = None
    timeout: Amount = Field(default=None, ge=0.001)
    ollama_keep_alive: str | int | None = None
    price: Annotated[Price | None, BeforeValidator(_price)] = None
    fail_fast: bool = False
    request_log: str | None = None
    max_requests: int | None = Field(default=None, ge=0)
    max_cost: Amount = Field(default=None, ge=0)


@dataclass(frozen=True)
class Options:
    flags: Flags  # with the config's settings where no flag was given
    config: Config
    model: ModelConfig
    repeats: int | None  # the flag's or the config's; `run` tells them apart, so `flags` has only the flag's

    @property
    def picked(self) -> list[str]:
        ids = split_ids(self.flags.question_ids or ())
        if self.flags.question_ids and not ids:
            raise InputError("--question-ids names no question")
        return ids


def _as_flag(name: Any) -> str:
    return f"--{str(name).replace('_', '-')}"


def read_flags(values: Mapping[str, Any], as_typed: Callable[[Any], str] = _as_flag) -> Flags:
    try:
        return Flags.model_validate({name: value for name, value in values.items() if value is not None})
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{as_typed(fault['loc'][0])} {describe_fault(fault)}") from None


def resolve(flags: Flags, model: str = "", as_upstream: bool = False) -> Options:
    """`as_upstream` chooses upstream's cap and timeout, and its pace: one request at a time, then a pause."""
    config = load_config(flags.config.expanduser()) if flags.config else Config()
    provider = flags.provider or config.provider.name
    upstream_timeout_s = _UPSTREAM_SHORT_TIMEOUT_S if flags.config or provider == "openrouter" else _UPSTREAM_TIMEOUT_S
    timeout_s = upstream_timeout_s if as_upstream else ModelConfig.timeout_s
    is_paced = as_upstream and provider not in _SERVERLESS
    fallbacks: dict[str, Any] = {
        "temperature": config.temperature,
        "max_tokens": config.max_tokens,
        "timeout": config.provider.timeout,
        "ollama_keep_alive": config.provider.keep_alive,
        "seed": config.seed if "seed" in config.model_fields_set else None,
        "concurrency": _first(config.concurrency, 1 if as_upstream else None),
        "rate_limit_delay": _first(config.rate_limit_delay, _UPSTREAM_DELAY_S if is_paced else 0),
    }
    joined = {name: _first(getattr(flags, name), fallback) for name, fallback in fallbacks.items()}
    joined["fail_fast"] = flags.fail_fast or not config.continue_on_error
    joined["request_log"] = flags.request_log or config.request_log
    flags = flags.model_copy(update=joined)
    endpoint, api_key = config.provider.access(provider, flags.endpoint, _given_key(flags))
    cap = UPSTREAM_MAX_TOKENS if as_upstream else DEFAULT_MAX_TOKENS
    defaults = ModelConfig(
        provider, model, endpoint, max_tokens=cap, seed=config.seed, api_key=api_key, timeout_s=timeout_s
    )
    return Options(flags, config, model_config(flags, defaults), _first(flags.repeats, config.repeats))


def model_config(flags: Flags, defaults: ModelConfig) -> ModelConfig:
    """Every role takes the same flags, over defaults of its own."""
    provider, keep_alive = flags.provider or defaults.provider, _first(flags.ollama_keep_alive, defaults.keep_alive)
    settings = ("temperature", "max_tokens", "seed", "reasoning_effort")
    return ModelConfig(
        provider=provider,
        model=defaults.model,
        endpoint=flags.endpoint or defaults.endpoint,
        revision=flags.revision,
        temperature=_first(flags.temperature, defaults.temperature),
        max_tokens=_first(flags.max_tokens, defaults.max_tokens),
        seed=_first(flags.seed, defaults.seed),
        system_prompt=flags.system_prompt,
        reasoning_effort=flags.reasoning_effort or defaults.reasoning_effort,
        extra_body=flags.extra_body or {},
        api_key=_given_key(flags) or defaults.api_key,
        timeout_s=_first(flags.timeout, defaults.timeout_s),
        keep_alive=_first(keep_alive, (os.environ.get("OLLAMA_KEEP_ALIVE") or None) if provider == "ollama" else None),
        chosen=frozenset(name for name in settings if getattr(flags, name) is not None),
        price=flags.price,
    )


def suite_names(options: Options) -> Sequence[str]:
    if options.flags.suite:
        return options.flags.suite
    if options.config.questions_file:
        return [options.config.questions_file]
    note(f"Using the suite {default_suite()}; --suite or the config's questions_file chooses another.")
    return [default_suite()]


def default_suite() -> str:
    return UPSTREAM_DATASET if os.path.isfile(UPSTREAM_DATASET) else "knowledge"


def split_ids(typed: Sequence[object]) -> list[str]:
    return [id_.strip() for text in typed for id_ in str(text).split(",") if id_.strip()]


def _given_key(flags: Flags) -> str | None:
    if flags.api_key or not flags.api_key_env:
        return flags.api_key
    if not os.environ.get(flags.api_key_env):
        # What was typed may be the key itself.
        name = flags.api_key_env if re.fullmatch(r"[A-Z][A-Z0-9_]{0,60}", flags.api_key_env) else "that it names"
        raise MissingKey(f"api_key_env: the environment variable {name} is not set")
    return os.environ[flags.api_key_env]


def _first(*values: Any) -> Any:
    return next((value for value in values if value is not None), None)
