"""Opens a provider by name."""

from collections.abc import Callable

from pipeline import plugins
from pipeline.errors import InputError
from pipeline.providers.contract import Provider
from pipeline.providers.guarding import GuardedProvider
from pipeline.records.chat import ModelConfig

_RESERVED_FIELDS = ("model", "messages")


def open_provider(config: ModelConfig) -> Provider:
    """Touches no network."""
    make: Callable[[ModelConfig], Provider] = plugins.load("providers", config.provider)
    for name in _RESERVED_FIELDS:
        if name in config.extra_body:
            raise InputError(f"The extra body may not set '{name}': redgrade sets it.")
    if config.extra_body.get("stream", False) is not False:
        raise InputError("The extra body may set 'stream' only to false.")
    return make(config) if config.provider in plugins.PROVIDERS else GuardedProvider(make, config)
