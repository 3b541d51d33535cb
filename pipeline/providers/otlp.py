"""Posts encoded spans to Langfuse's OTLP/HTTP endpoint. Not a model provider: it only shares their transport."""

import asyncio
from dataclasses import replace

from pipeline.errors import InputError, SetupError
from pipeline.providers.clients import NETWORK_ERRORS, Incoming
from pipeline.providers.endpoints import parse_endpoint, split_suffix
from pipeline.providers.transport import Transport

DEADLINE_S = 5.0  # for one batch, retries included

_PATH = "/api/public/otel/v1/traces"
_PROTOBUF = "application/x-protobuf"
_HEADERS = {"Content-Type": _PROTOBUF, "Accept": _PROTOBUF, "x-langfuse-ingestion-version": "4"}
_BUSY = (429, 502, 503, 504)  # the statuses after which OTLP allows another try
_WAITS_S = (0.5, 1.5)


class Collector:
    def __init__(self, host: str, public_key: str, secret_key: str) -> None:
        try:
            endpoint = replace(parse_endpoint(host), login=(public_key, secret_key))
        except InputError:
            raise InputError("the Langfuse host is not a valid URL; write it like http://localhost:3000") from None
        path = split_suffix(endpoint.path, [_PATH, _PATH.removesuffix("/v1/traces")])[0] + _PATH
        self._url = endpoint.url(path)
        self._transport = Transport(endpoint, None, _HEADERS)
        self.quote = self._transport.quote  # fit for a one-line message, and free of the secret key
        self.name = self.quote(endpoint.public_name(path))

    def post(self, body: bytes) -> bytes:
        """The body of the reply. Raises SetupError unless the server took the request."""
        try:
            response, content = asyncio.run(self._post(body))
        except TimeoutError:
            raise SetupError(f"{self.name} did not reply within {DEADLINE_S:g} s") from None
        except NETWORK_ERRORS as error:
            raise SetupError(f"cannot reach {self.name}: {self.quote(str(error) or repr(error))}") from None
        if response.status in (401, 403):
            raise SetupError(f"{self.name} did not accept the keys (HTTP {response.status})")
        if not 200 <= response.status < 300:
            raise SetupError(f"{self.name} replied with HTTP {response.status}")
        if "html" in response.headers.get("Content-Type", ""):
            raise SetupError(f"{self.name} replied with a web page; check the host")
        return content

    async def _post(self, body: bytes) -> tuple[Incoming, bytes]:
        async with asyncio.timeout(DEADLINE_S), self._transport.client() as client:
            for wait_s in (*_WAITS_S, None):
                async with client.open(self._url, body) as response:
                    content = b"".join([chunk async for chunk in response.chunks])
                if wait_s is None or response.status not in _BUSY:
                    break
                await asyncio.sleep(wait_s)
        return response, content
