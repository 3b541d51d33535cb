"""What enters the key of a paid reply. A changed recipe would buy every stored answer again."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from pipeline.keys import hash_json
from pipeline.records.chat import Message, ModelConfig, ModelIdentity

# They ignore letter case, and read a name with no tag as `name:latest`.
TAGGED_PROVIDERS = ("ollama", "openwebui")


def sampling_settings(config: ModelConfig) -> dict[str, Any]:
    return {
        "temperature": float(config.temperature),
        "max_tokens": config.max_tokens,
        "seed": config.seed,
        "system_prompt": config.system_prompt or None,
        "reasoning_effort": config.reasoning_effort or None,
        "extra_body": dict(config.extra_body),
    }


def model_hash(config: ModelConfig, identity: ModelIdentity) -> str:
    """The model and its settings, apart from the seed and the system prompt, which each request carries."""
    settings = sampling_settings(config)
    del settings["seed"], settings["system_prompt"]
    revisions = [identity.revision, config.revision, *filter(None, [config.week])]
    return hash_json([config.provider, identity.endpoint, canonical_model(config), revisions, settings])


def canonical_model(config: ModelConfig) -> str:
    return config.model.removesuffix(":latest") if config.provider in TAGGED_PROVIDERS else config.model


def with_system_prompt(config: ModelConfig, messages: Sequence[Message]) -> list[Message]:
    return [{"role": "system", "content": config.system_prompt}, *messages] if config.system_prompt else list(messages)


def seed_for(config: ModelConfig, repeat_index: int) -> int | None:
    return None if config.seed is None else config.seed + repeat_index


@lru_cache(maxsize=1024)
def repeat_hash(seed: int | None, repeat_index: int) -> str:
    return hash_json([seed, repeat_index])
