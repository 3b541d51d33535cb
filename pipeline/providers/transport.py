"""One HTTP exchange, bounded in time and size, with the credentials taken out of what comes back."""

import asyncio
import base64
import json
import ssl
from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager, aclosing
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.request import getproxies

import httpx

from pipeline.errors import RequestFailed, SetupError
from pipeline.inputs.values import Json
from pipeline.providers.bodies import parse_body
from pipeline.providers.clients import NETWORK_ERRORS, NEVER_SENT, Client, DirectClient, ProxiedClient
from pipeline.providers.credentials import Redactor
from pipeline.providers.endpoints import Endpoint
from pipeline.providers.streams import BodyReader, Joiner

# Keep-alives show that a server is at work, but one that is stuck may send them for ever.
KEEP_ALIVE_SILENCES = 10

_CLOSING_S = 1.0  # after a stream's end mark, for the connection to become free
_SLACK = 0.01  # of the longest silence; with it, the timer need not be set again for every token
_encode = json.JSONEncoder(separators=(",", ":")).encode


@dataclass(frozen=True)
class Response:
    status: int
    headers: Mapping[str, str]
    text: str
    data: Any  # None if the body is not JSON

    @property
    def is_html(self) -> bool:
        return self.data is None and self.text[:1000].lstrip("\ufeff \t\r\n").startswith("<")


class Transport:
    def __init__(self, endpoint: Endpoint, key: str | None, headers: Mapping[str, str], is_bearer: bool = True) -> None:
        self._endpoint = endpoint
        self._url = cache(endpoint.url)
        self._headers = {
            "Accept": "application/json, */*",
            "Content-Type": "application/json",
            "User-Agent": "redgrade",
        }
        self._headers.update(headers)
        login = base64.b64encode(":".join(endpoint.login).encode()).decode() if endpoint.login else ""
        if login or (key and is_bearer):
            self._headers["Authorization"] = f"Basic {login}" if login else f"Bearer {key}"
        self.redactor = Redactor([key or "", login, *endpoint.secrets()])

    def client(self) -> AbstractAsyncContextManager[Client]:
        """A client for one worker: a pool shared by a hundred workers spends its time on bookkeeping."""
        try:
            verify = _ssl_context(self._endpoint.origin.startswith("https:"))
            is_direct = self._endpoint.is_loopback or not getproxies()
            return aclosing((DirectClient if is_direct else ProxiedClient)(self._headers, verify))
        except (OSError, ImportError, ValueError, httpx.InvalidURL) as error:
            raise SetupError(
                f"Cannot set up HTTP ({type(error).__name__}). Check SSL_CERT_FILE, HTTPS_PROXY, HTTP_PROXY and "
                "ALL_PROXY; a SOCKS proxy needs the package socksio."
            ) from None

    async def exchange(
        self, client: Client, path: str, body: Json | None, silence_s: float, joiner: Joiner | None = None
    ) -> Response:
        """POST the body, or GET if there is none. Raises RequestFailed."""
        content = None if body is None else _encode(body).encode()
        clock, reader = asyncio.get_running_loop().time, None
        try:
            async with (
                asyncio.timeout(silence_s * (1 + _SLACK)) as timer,
                client.open(self._url(path), content) as response,
            ):
                reader = BodyReader(
                    joiner if 200 <= response.status < 300 else None, response.headers.get("content-type", "")
                )
                progress_at = clock()
                _put_off(timer, progress_at + silence_s, silence_s)
                async for chunk in response.chunks:
                    if reader.is_finished:
                        continue
                    now = clock()
                    progress_at = now if reader.feed(chunk) else progress_at
                    if reader.is_finished:
                        timer.reschedule(now + _CLOSING_S)
                    else:
                        _put_off(timer, min(now + silence_s, progress_at + KEEP_ALIVE_SILENCES * silence_s), silence_s)
        except NETWORK_ERRORS as error:
            if not (reader and reader.is_finished):
                raise self._failure(error, silence_s) from None
        text = reader.text()
        data = parse_body(text, self.redactor.in_answer)
        return Response(response.status, response.headers, self.redactor.in_body(text), data)

    def _failure(self, error: Exception, silence_s: float) -> RequestFailed:
        if type(error) is TimeoutError:
            return RequestFailed("timeout", f"No part of an answer came for {silence_s:g} s.", may_be_billed=True)
        message = f"The connection failed: {self.quote(str(error) or repr(error))}"
        if isinstance(error, NEVER_SENT):
            return RequestFailed("outage", message, is_passing=True)
        return RequestFailed("connection", message, may_be_billed=True, is_passing=True)

    def quote(self, text: str) -> str:
        """A server's words, fit for a one-line message."""
        text = " ".join(self.redactor.in_message(text).split(maxsplit=300)[:300])
        return text if len(text) <= 400 else f"{text[:400]}..."


def _put_off(timer: asyncio.Timeout, deadline: float, silence_s: float) -> None:
    if deadline > (timer.when() or 0):
        timer.reschedule(deadline + silence_s * _SLACK)


@cache
def _ssl_context(is_needed: bool) -> ssl.SSLContext:
    """Loading certificates takes tens of milliseconds, so it happens once, and only for https."""
    return httpx.create_ssl_context() if is_needed else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
