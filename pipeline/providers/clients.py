"""Two HTTP clients. aiohttp takes half the CPU time of httpx, which alone follows every proxy setting."""

import ssl
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import NamedTuple

import aiohttp
import httpx
from yarl import URL

NETWORK_ERRORS = (httpx.HTTPError, httpx.InvalidURL, aiohttp.ClientError, aiohttp.http.HttpProcessingError, OSError)
NEVER_SENT = (
    *(httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError),
    *(aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError),
)

_CONNECT_TIMEOUT_S = 10.0


class Incoming(NamedTuple):
    status: int
    headers: Mapping[str, str]  # look-ups ignore letter case
    chunks: AsyncIterator[bytes]


class DirectClient:
    def __init__(self, headers: Mapping[str, str], verify: ssl.SSLContext) -> None:
        timeout = aiohttp.ClientTimeout(total=None, connect=_CONNECT_TIMEOUT_S)
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=verify), headers=headers, timeout=timeout
        )

    @asynccontextmanager
    async def open(self, url: str, content: bytes | None) -> AsyncIterator[Incoming]:
        """POST the content, or GET if there is none. A redirect is not followed."""
        method = "GET" if content is None else "POST"
        async with self._session.request(method, URL(url, encoded=True), data=content, allow_redirects=False) as reply:
            yield Incoming(reply.status, reply.headers, reply.content.iter_any())

    async def aclose(self) -> None:
        await self._session.close()


class ProxiedClient:
    def __init__(self, headers: Mapping[str, str], verify: ssl.SSLContext) -> None:
        encoded = {name.encode(): value.encode("utf-8", "replace") for name, value in headers.items()}
        self._client = httpx.AsyncClient(
            headers=encoded, verify=verify, timeout=httpx.Timeout(None, connect=_CONNECT_TIMEOUT_S)
        )

    @asynccontextmanager
    async def open(self, url: str, content: bytes | None) -> AsyncIterator[Incoming]:
        async with self._client.stream("GET" if content is None else "POST", url, content=content) as reply:
            yield Incoming(reply.status_code, reply.headers, reply.aiter_bytes())

    async def aclose(self) -> None:
        await self._client.aclose()


Client = DirectClient | ProxiedClient
