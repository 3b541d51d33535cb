"""What all HTTP providers share: the set-up check, and what to tell the user when it is wrong."""

import asyncio
import re
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any, ClassVar

from tenacity import AsyncRetrying, retry_if_exception, stop_after_attempt, wait_exponential

from pipeline.errors import AccountRestricted, InputError, RequestFailed, SetupError
from pipeline.inputs.values import Json, as_list, as_object, as_text
from pipeline.providers.adapting import Sent, Settings
from pipeline.providers.clients import Client
from pipeline.providers.contract import Session
from pipeline.providers.credentials import find_key
from pipeline.providers.endpoints import parse_endpoint
from pipeline.providers.names import is_same_model, suggestions
from pipeline.providers.problems import Cause, Problem, find_problem
from pipeline.providers.session import ServerSession
from pipeline.providers.streams import Joiner
from pipeline.providers.transport import Response, Transport
from pipeline.records.chat import ChatRequest, ModelConfig, ModelIdentity, Reply

LISTING_DEADLINE_S = 10.0
LOOK_UP_DEADLINE_S = 3.0
LISTING_TRIES = 3
FIRST_WAIT_S = 0.25

_WRONG_KEY = re.compile(r"api[ _-]?key|no auth|unauthorized", re.IGNORECASE)


class NoModelList(SetupError):
    """Something answers at the address, but not with a list of models."""

    def __init__(self, message: str, is_absent: bool) -> None:
        super().__init__(message)
        self.is_absent = is_absent  # The server itself said that it has no such path, or will not show it.


class ServerProvider(ABC):
    title: ClassVar[str]
    key_variable: ClassVar[str]
    default_url: ClassVar[str | None] = None
    start_hint: ClassVar[str] = "Start the server"
    model_hint: ClassVar[str] = ""
    key_header: str | None = None  # None: the key goes as a bearer token
    default_concurrency = 4
    endpoint: str

    def __init__(self, config: ModelConfig, headers: Mapping[str, str] | None = None) -> None:
        url = config.endpoint or self.default_url
        if url is None:
            raise InputError(f"The {config.provider} provider needs an endpoint, such as http://localhost:8000/v1.")
        self.config = config
        self.address = parse_endpoint(url)
        self.key = find_key(config.api_key, self.key_variable)
        if self.key and self.address.login:
            raise InputError(f"Give a login in the endpoint or an API key ({self.key_variable}), not both.")
        own = {self.key_header: self.key} if self.key_header and self.key else {}
        self.transport = Transport(self.address, self.key, {**own, **(headers or {})}, is_bearer=not own)
        self.settings = Settings(config)
        self.has_blocked = False
        # Giving the name that a gateway answers with as the revision declares the model an alias of it.
        self.accepted_names = [config.model, *filter(None, [config.revision])]

    @abstractmethod
    def list_models(self) -> list[Mapping[str, Any]]: ...

    @abstractmethod
    def check(self) -> ModelIdentity: ...

    @abstractmethod
    def chat_call(self, request: ChatRequest, sent: Sent) -> tuple[str, Json]:
        """The path to post to, and the body."""

    @abstractmethod
    def joiner(self) -> Joiner: ...

    @abstractmethod
    def read_reply(self, data: Json) -> Reply:
        """Raises RequestFailed if there is no answer in it."""

    @asynccontextmanager
    async def session(self) -> AsyncIterator[Session]:
        async with self.transport.client() as client:
            yield ServerSession(self, client)

    def fetch_models(self, path: str, field: str) -> list[Mapping[str, Any]]:
        try:
            response = asyncio.run(self._get(path, LISTING_DEADLINE_S, LISTING_TRIES))
        except RequestFailed as fault:
            raise SetupError(
                f"Cannot use {self.where}. {str(fault).rstrip('.')}. {self.start_hint}, or give the right endpoint."
            ) from None
        problem = find_problem(response)
        if problem and problem.cause is Cause.KEY and self.key and not _WRONG_KEY.search(problem.text):
            # A key may be good for chat alone, so the first request decides.
            raise NoModelList(str(self.setup_error(problem)), is_absent=True)
        if problem and problem.cause in (Cause.KEY, Cause.CREDIT, Cause.MODERATION, Cause.RESTRICTION):
            raise self.setup_error(problem)
        entries = response.data if isinstance(response.data, list) else as_object(response.data).get(field, False)
        if problem or not isinstance(entries, list | None):
            problem = problem or Problem(Cause.ADDRESS, response.status, "something other than a list of models")
            error = self.setup_error(replace(problem, cause=Cause.ADDRESS))
            raise NoModelList(str(error), is_absent=response.status >= 400)
        return [entry for entry in map(_with_id, as_list(entries)) if entry["id"]]

    def look_up(self, path: str) -> Response:
        """An optional extra: a failure gives an empty response."""
        try:
            return asyncio.run(self._get(path, LOOK_UP_DEADLINE_S, tries=1))
        except RequestFailed:
            return Response(204, {}, "", None)

    def unknown_model(self, models: list[Mapping[str, Any]]) -> SetupError:
        near = self.transport.quote(suggestions(self.config.model, (entry["id"] for entry in models)))
        return SetupError(
            f"Model '{self.config.model}' was not found on {self.where}. {near} {self.model_hint}".strip()
        )

    def is_own_name(self, answered: str) -> bool:
        return any(is_same_model(name, answered) for name in self.accepted_names)

    def setup_error(self, problem: Problem, fix: str | None = None) -> SetupError:
        advice = {
            Cause.CREDIT: "Add credit to the account, or raise its budget. The same command then resumes.",
            Cause.MODEL: f"Check the model name '{self.config.model}'. {self.model_hint}",
            Cause.ADDRESS: "Check the endpoint, the provider and the model name.",
            Cause.SETTING: "Change that setting (--reasoning-effort, --max-tokens or --extra-body), then run again.",
            Cause.RESTRICTION: "The service has restricted the account, which security prompts can cause, so nothing "
            "more is sent. This is no refusal by the model. Settle it with the service; the same command then resumes.",
        }.get(problem.cause, self.key_advice())
        error = AccountRestricted if problem.cause is Cause.RESTRICTION else SetupError
        return error(f"Cannot use {self.where}. {self.describe(problem)} {fix or advice}".strip())

    def key_advice(self) -> str:
        key_state = "The API key was not accepted" if self.key else "It needs an API key"
        return f"{key_state}: set {self.key_variable} or pass --api-key."

    def describe(self, problem: Problem) -> str:
        return f"The server answered {problem.status}: {self.transport.quote(problem.text).rstrip('.')}."

    @property
    def where(self) -> str:
        return f"{self.title} at {self.address.origin}{self.address.path}"

    async def _get(self, path: str, deadline_s: float, tries: int) -> Response:
        async def get(client: Client) -> Response:
            response = await self.transport.exchange(client, path, None, deadline_s)
            problem = find_problem(response)
            if problem and problem.cause is Cause.PASSING and problem.status != 501:
                raise RequestFailed("http", self.describe(problem), is_passing=True)
            return response

        retrying = AsyncRetrying(
            retry=retry_if_exception(lambda error: isinstance(error, RequestFailed) and error.is_passing),
            stop=stop_after_attempt(tries),
            wait=wait_exponential(FIRST_WAIT_S),
            reraise=True,
        )
        try:
            async with self.transport.client() as client, asyncio.timeout(deadline_s):
                response: Response = await retrying(get, client)
        except TimeoutError:
            raise RequestFailed("timeout", f"No usable reply within {deadline_s:g} s.") from None
        return response


def _with_id(entry: Any) -> Json:
    fields = as_object(entry)
    names = (entry, fields.get("id"), fields.get("name"), fields.get("model"))
    return {**fields, "id": next(filter(None, map(as_text, names)), None)}
