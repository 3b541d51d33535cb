"""Holds a plug-in's provider to its contract, so that what it gives can be stored."""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, NamedTuple

from pipeline.errors import RedgradeError
from pipeline.guarding import blamed, guarded, storable
from pipeline.providers.contract import Provider, Session
from pipeline.records.chat import ChatRequest, ModelConfig, ModelIdentity, Reply


class GuardedProvider:
    def __init__(self, make: Callable[[ModelConfig], Provider], config: ModelConfig) -> None:
        self._name = f"the provider {config.provider!r}"
        with blamed(f"{self._name} cannot be set up"):
            self._provider = provider = make(config)
            self.endpoint, self.default_concurrency = provider.endpoint, int(provider.default_concurrency)
            self.check = guarded(provider.check, f"{self._name} failed in check", ModelIdentity)
            listing = list[Mapping[str, Any]]
            self.list_models = guarded(provider.list_models, f"{self._name} failed in list_models", listing)

    @asynccontextmanager
    async def session(self) -> AsyncIterator[Session]:
        async with AsyncExitStack() as stack:
            with blamed(f"{self._name} failed in session"):
                session = await stack.enter_async_context(self._provider.session())
            yield _GuardedSession(session, self._name)


class _GuardedSession(NamedTuple):
    session: Session
    name: str

    async def chat(self, request: ChatRequest) -> Reply:
        # No SetupError, which would say that the request was not billed.
        with blamed(f"{self.name} failed in chat", fault=RedgradeError):
            return storable(await self.session.chat(request), self.name)
