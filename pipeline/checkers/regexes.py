"""Runs a user's regex under a limit on CPU time.

Python's `re` defines what a pattern means, so it goes first, stopped by a timer. The `regex` package has a time limit
of its own and escapes many explosions, so it takes over when `re` is too slow or no timer can be set.
"""

import re
import signal
import threading
import warnings
from collections.abc import Callable
from functools import lru_cache
from re import _parser  # type: ignore[attr-defined]
from typing import Any, TypeVar

from pipeline.errors import InputError
from pipeline.reasoning import Span

REGEX_PREFIX = "regex:"
MAX_PATTERN_LENGTH = 10_000
# The `regex` package unrolls counted repeats while it compiles.
MAX_UNROLLED_LENGTH = 100_000
BASE_SECONDS = 0.25
SECONDS_PER_CHARACTER = 1e-6

Result = TypeVar("Result")


class RegexTimeout(InputError):
    """A user's regex ran too long."""


class LimitedPattern:
    """Each method raises RegexTimeout rather than hang."""

    def __init__(self, compiled: re.Pattern[str]) -> None:
        self._compiled = compiled
        self._is_slow = False

    def fullmatch(self, text: str) -> bool:
        return self._run(text, lambda engine, **limit: bool(engine.fullmatch(text, **limit)))

    def spans(self, text: str) -> list[Span]:
        """Every non-overlapping match."""
        return self._run(text, lambda engine, **limit: [found.span() for found in engine.finditer(text, **limit)])

    def _run(self, text: str, work: Callable[..., Result]) -> Result:
        seconds = BASE_SECONDS + SECONDS_PER_CHARACTER * len(text)
        can_set_timer = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
        if can_set_timer and not self._is_slow:
            try:
                return _with_timer(seconds, lambda: work(self._compiled))
            except TimeoutError:
                self._is_slow = True
        import regex

        pattern = self._compiled.pattern
        flags = sum(getattr(regex, name) for name in "AIMSX" if self._compiled.flags & getattr(re, name))
        try:
            return work(regex.compile(pattern, flags | regex.VERSION0), timeout=2 * seconds)
        except (TimeoutError, MemoryError, RecursionError, regex.error):
            advice = "simplify it (nested repeats are a usual cause)"
            raise RegexTimeout(f"the regex {pattern!r} passed its time limit; {advice}") from None


@lru_cache(maxsize=4096)
def compile_pattern(text: str, flags: int = 0) -> LimitedPattern:
    """Takes the syntax and flags of `re`. Raises ValueError, with the cause, for a bad or oversized pattern."""
    if len(text) > MAX_PATTERN_LENGTH:
        raise ValueError(f"a regex of {len(text):,} characters is too long (the limit is {MAX_PATTERN_LENGTH:,})")
    try:
        with warnings.catch_warnings(action="ignore"):
            if _unrolled_length(_parser.parse(text, flags)) > MAX_UNROLLED_LENGTH:
                raise ValueError(f"its counted repeats multiply to more than {MAX_UNROLLED_LENGTH:,}")
            return LimitedPattern(re.compile(text, flags))
    except RecursionError:
        raise ValueError(f"bad regex {text[:80]!r}: it is nested too deeply") from None
    except (re.error, OverflowError, ValueError) as error:
        raise ValueError(f"bad regex {text!r}: {error}") from None


def rubric_pattern(term: str) -> LimitedPattern:
    """Compiles a rubric's `regex:...` term."""
    return compile_pattern(term.removeprefix(REGEX_PREFIX), re.IGNORECASE | re.MULTILINE)


def _unrolled_length(node: Any) -> int:
    if not isinstance(node, _parser.SubPattern | list | tuple):
        return 0
    if isinstance(node, tuple) and node and str(node[0]).endswith("_REPEAT"):
        least, _, body = node[1]
        return max(int(least), 1) * _unrolled_length(body)
    return max(1, sum(map(_unrolled_length, node)))


def _with_timer(seconds: float, work: Callable[[], Result]) -> Result:
    is_running = True

    def expire(*_: object) -> None:
        if is_running:
            raise TimeoutError

    previous = signal.signal(signal.SIGVTALRM, expire)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        return work()
    finally:
        is_running = False
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
