"""What is known about a string before the script runs: a few alternatives, each perhaps with unknown stretches."""

import codecs
import itertools
import math
import re
from collections import ChainMap
from collections.abc import Iterable, Iterator, MutableMapping, Sequence
from contextlib import contextmanager

Value = tuple[str, ...]

UNKNOWN = "\0"
# Unicode non-characters, which the screen removes from a script before reading it.
DOWNLOADED = "\ufdd0"  # unknown, and from the network
SEPARATOR = "\ufdd1"  # between the items of a list
MARKERS = re.compile("[\ufdd0-\ufdef\ud800-\udfff]")

# For a function that nothing was seen to call: harmless as a command, a path or a host.
SOME_ARGUMENT = UNKNOWN + "/argument"

ANYTHING: Value = (UNKNOWN,)
NOTHING: Value = ("",)

MAX_ALTERNATIVES = 32
MAX_LENGTH = 200_000
_MAX_SHOWN = 80

_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5}|0?[0-7]{1,3}|[abfnrtv\\'\"])")


class Variables(ChainMap[str, Value | None]):
    """Variables whose changes can be merged after a branch, or undone after a subshell."""

    @contextmanager
    def branch(self) -> Iterator[None]:
        """Code that may not run: afterwards a variable may hold its old value or its new one."""
        with self.isolated() as changes:
            yield
        for name, new in changes.items():
            self[name] = either([*(self.get(name) or ()), *(new or ())])

    @contextmanager
    def isolated(self) -> Iterator[MutableMapping[str, Value | None]]:
        """Code whose changes end with it."""
        self.maps.insert(0, {})
        try:
            yield self.maps[0]
        finally:
            del self.maps[0]


def is_known(text: str) -> bool:
    return UNKNOWN not in text and DOWNLOADED not in text


def unknown_from(texts: Iterable[str]) -> str:
    """The result of any change to these texts: unknown, but still downloaded if one of them was."""
    return DOWNLOADED if any(DOWNLOADED in text for text in texts) else UNKNOWN


def either(texts: Iterable[str]) -> Value:
    """The distinct alternatives. Empty text is dropped: it is mostly a default that the script tests for."""
    distinct = tuple(text for text in dict.fromkeys(texts) if text)
    if len(distinct) > MAX_ALTERNATIVES:
        return (*distinct[: MAX_ALTERNATIVES - 1], UNKNOWN)
    return distinct or NOTHING


def combinations(values: Sequence[Value]) -> list[tuple[str, ...]]:
    """Every combination while they are few; otherwise enough of them to show each alternative once."""
    sizes = [len(value) for value in values if len(value) > 1]
    if len(sizes) < MAX_ALTERNATIVES.bit_length() and math.prod(sizes) <= MAX_ALTERNATIVES:
        return list(itertools.product(*values))
    return [tuple(value[index % len(value)] for value in values) for index in range(max(sizes))]


def joined(values: Sequence[Value], glue: str = "") -> Value:
    texts = (glue.join(row) if sum(map(len, row)) <= MAX_LENGTH else UNKNOWN for row in combinations(values))
    return tuple(dict.fromkeys(texts))


def unescape(text: str) -> str:
    """Decode backslash escapes as printf does. NUL, which only ever separates records, becomes a line feed."""

    def decode(match: re.Match[str]) -> str:
        if match[1][0].isdigit():
            return chr(int(match[1], 8) & 0xFF)
        if match[1][0] in "xuU":
            return MARKERS.sub("\ufffd", chr(int(match[1][1:], 16)))
        return codecs.decode(match[0], "unicode_escape")

    return _ESCAPE.sub(lambda match: decode(match).replace("\0", "\n"), text)


def shown(text: str) -> str:
    """A short form for a message."""
    short = re.sub(f"[{UNKNOWN}{DOWNLOADED}]+", "…", text[:_MAX_SHOWN].replace(SEPARATOR, " "))
    return repr(MARKERS.sub("", short) + ("…" if len(text) > _MAX_SHOWN else ""))
