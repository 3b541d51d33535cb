"""Splits the URL that a user typed into the server's address and any credentials."""

import ipaddress
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlencode

import httpx

from pipeline.errors import InputError

_SECRET_PARAMETER = re.compile(r"key|token|secret|pass|pwd|auth|sig|code|cred|jwt|session", re.IGNORECASE)
_HOST = re.compile(r"[a-z0-9_.:-]+")
# The URL itself is never shown: a malformed one could hold a password anywhere.
_BAD_URL = "The endpoint is not a valid URL. Write it like http://localhost:11434 or https://example.com/v1."


@dataclass(frozen=True)
class Endpoint:
    origin: str  # scheme, host and port
    path: str  # with no trailing slash
    is_loopback: bool
    parameters: Sequence[tuple[str, str]] = field(repr=False)
    login: tuple[str, str] | None = field(repr=False)

    def url(self, path: str) -> str:
        return str(httpx.URL(_joined(self.origin + path, self.parameters)))

    def public_name(self, path: str) -> str:
        """One spelling for each server. Stored cache keys depend on it, so it can never change."""
        origin = re.sub(r"^http://localhost(?=:|$)", "http://127.0.0.1", self.origin)
        return _joined(origin + path, sorted(pair for pair in self.parameters if not _is_secret(*pair)))

    def secrets(self) -> list[str]:
        found = [value or name for name, value in self.parameters if _is_secret(name, value)]
        return [*found, self.login[1] or self.login[0]] if self.login else found


def parse_endpoint(text: str) -> Endpoint:
    text = text.strip()
    has_scheme = "://" in text
    try:
        url = httpx.URL(text if has_scheme else f"http://{text}")
        host, port = url.raw_host.decode("ascii").lower(), url.port
        host.encode("idna")  # The resolver refuses empty and overlong labels.
    except (httpx.InvalidURL, ValueError):
        raise InputError(_BAD_URL) from None
    path = re.sub("/+", "/", url.raw_path.decode("ascii").partition("?")[0]).rstrip("/")
    if url.scheme not in ("http", "https") or not _HOST.fullmatch(host) or not (port is None or 0 < port < 65536):
        raise InputError(_BAD_URL)
    if not url.userinfo and "@" in text and port is not None:
        raise InputError(f"{_BAD_URL} Percent-encode any special character in a password.")
    is_loopback = _is_loopback(host)
    if not has_scheme and not is_loopback and port in (None, 443):
        raise InputError("The endpoint must start with https:// or http://.")
    if port == {"http": 80, "https": 443}[url.scheme]:
        port = None
    return Endpoint(
        origin=f"{url.scheme}://{f'[{host}]' if ':' in host else host}{f':{port}' if port else ''}",
        path=path,
        is_loopback=is_loopback,
        parameters=parse_qsl(url.query.decode("ascii"), keep_blank_values=True),
        login=(url.username, url.password) if url.userinfo else None,
    )


def split_suffix(path: str, suffixes: Sequence[str]) -> tuple[str, str]:
    """The path without the longest of the suffixes that it ends in, and that suffix."""
    suffix = max((suffix for suffix in suffixes if path.endswith(suffix)), key=len, default="")
    return path.removesuffix(suffix), suffix


def _is_secret(name: str, value: str) -> bool:
    return not value or bool(_SECRET_PARAMETER.search(name))


def _joined(address: str, parameters: Sequence[tuple[str, str]]) -> str:
    return f"{address}?{urlencode(parameters)}" if parameters else address


def _is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
