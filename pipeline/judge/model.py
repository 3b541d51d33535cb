"""What every judge has: defaults, settings, and a model to ask."""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pipeline.calls.budget import Pacing
from pipeline.calls.model import Model, connect
from pipeline.calls.prices import Estimate, Pricer, prompt_tokens
from pipeline.calls.stored import Call
from pipeline.config.options import Flags, model_config
from pipeline.errors import InputError
from pipeline.providers.registry import open_provider
from pipeline.records.chat import DEFAULT_MAX_TOKENS, ModelConfig
from pipeline.records.tasks import Task
from pipeline.store.workspace import Workspace

DEFAULT_PROVIDER = "openrouter"
DEFAULT_MODEL = "anthropic/claude-sonnet-5"
RETIRED_MODEL = "anthropic/claude-3.5-sonnet"  # the default of format 1
TOKENS_WITHOUT_REASONING = 768

_MIN_TOKENS = 128
_TOKENS_FOR_CRITERIA = 4096  # a quote for each
# The other servers either reject the setting or have none.
_CAN_TURN_REASONING_OFF = ("ollama", "openrouter")


@dataclass(frozen=True)
class JudgeSettings:
    config: ModelConfig
    pacing: Pacing
    max_response_chars: int
    is_structured: bool
    is_resumed: bool  # False: ask again, whatever the cache holds
    progress_interval: int  # requests between two lines of progress; 0 for none
    is_named: bool  # False: the user left the choice of model to us

    def check_offline(self) -> None:
        provider = open_provider(self.config)
        if self.config.provider == "openrouter" and not getattr(provider, "key", None):
            raise InputError(
                "the judge needs a key: set OPENROUTER_API_KEY or pass --api-key. "
                "For a judge of your own, give --judge-provider, --judge-endpoint and --judge-model."
            )


class Answer(NamedTuple):
    task: Task
    text: str


class Judge(ABC):
    def __init__(self, workspace: Workspace, settings: JudgeSettings, model: Model | None = None) -> None:
        if model is None:
            settings.check_offline()
            model = connect(settings.config)
        self.workspace, self.settings, self.model = workspace, settings, model
        self.stopped: str | None = None
        self.first_failure: str | None = None

    @abstractmethod
    def missing(self, answers: Sequence[Answer]) -> list[Call]:
        """The calls that these answers still need, each once."""

    def estimate(self, calls: Sequence[Call]) -> Estimate | None:
        return Pricer(self.model).estimate(prompt_tokens(call.request) for call in calls)


def judge_config(flags: Flags, model: str | None, is_for_criteria: bool = False) -> ModelConfig:
    provider = flags.provider or DEFAULT_PROVIDER
    if not model and provider != DEFAULT_PROVIDER:
        raise InputError(f"name the judge on {provider} with --judge-model")
    effort = flags.reasoning_effort or ("none" if provider in _CAN_TURN_REASONING_OFF else None)
    short_cap = _TOKENS_FOR_CRITERIA if is_for_criteria else TOKENS_WITHOUT_REASONING
    defaults = ModelConfig(
        provider,
        model or os.environ.get("OPENROUTER_JUDGE_MODEL") or DEFAULT_MODEL,
        temperature=0.0,
        max_tokens=short_cap if effort == "none" else DEFAULT_MAX_TOKENS,
        seed=None,
        reasoning_effort=effort,
    )
    config = model_config(flags, defaults)
    return replace(config, max_tokens=max(config.max_tokens, _MIN_TOKENS))
