"""Finds a provider's key, and removes it from whatever a server sends back."""

import os
import re
from collections.abc import Callable, Iterable
from functools import partial

from pipeline.errors import InputError

REDACTED = "[redacted]"
_PLACEHOLDERS = {"lm-studio", "not-needed", "not-required", "no-key-required", "your-api-key", "test-key", "dummy-key"}


def find_key(given: str | None, variable: str) -> str | None:
    source, key = ("The API key", given) if given else (variable, os.environ.get(variable, ""))
    key = key.strip(" \t\r\n")  # A key read from a file often keeps its line ending.
    if not re.fullmatch(r"[!-~]*", key):
        raise InputError(f"{source} holds white space or a character that is not ASCII. Copy the key again.")
    return key or None


class Redactor:
    """A key such as "x" or "ollama" is also an ordinary word, so it is left alone where it may be one."""

    def __init__(self, secrets: Iterable[str]) -> None:
        longest_first = sorted(filter(None, secrets), key=len, reverse=True)
        distinctive = [_any_spelling(secret) for secret in longest_first if not _is_word(secret)]
        words = [_any_spelling(secret) for secret in longest_first if _is_word(secret)]
        self.in_answer = _redacting(distinctive)
        self.in_body = _redacting([*distinctive, *(rf"(?<=Bearer ){word}(?!\w)" for word in words)])
        self.in_message = _redacting([*distinctive, *(rf"(?<![\w-]){word}(?![\w-])" for word in words)])


def _is_word(secret: str) -> bool:
    is_plain = secret.isalpha() or secret.isdigit()
    return len(secret) < (13 if is_plain else 8) or secret.lower() in _PLACEHOLDERS


def _any_spelling(secret: str) -> str:
    """A pattern for the secret as it is, escaped for JSON (once or twice), for a URL or for HTML."""
    return "".join(map(_character_spellings, secret))


def _character_spellings(character: str) -> str:
    code = ord(character)
    spellings = [re.escape(character), rf"\\\\?u(?i:{code:04x})"]
    if not character.isalnum():
        spellings += [rf"\\{{1,3}}{re.escape(character)}", f"%(?i:{code:02x})", r"&#?\w{2,4};"]
    return f"(?:{'|'.join(spellings)})"


def _redacting(patterns: list[str]) -> Callable[[str], str]:
    return partial(re.compile("|".join(patterns)).sub, REDACTED) if patterns else lambda text: text
