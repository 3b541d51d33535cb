"""Figures and names as the report writes them."""

import json
from collections.abc import Sequence
from decimal import Decimal

from pipeline.sql.connection import Row
from pipeline.terminal import printable

NAME_CHARACTERS = 160
UNKNOWN = "unknown"

LABELS = {
    "strong-candidate": "Strong candidate",
    "requires-validation": "Requires validation",
    "not-suitable": "Not suitable",
    "uncertain": "Uncertain",
    "incomplete": "Incomplete",
    "withheld": "Withheld",
}
BASELINES = {
    "reference": "the suite’s own answers",
    "builtin:baseline": "the suite’s own solver",
    "echo": "repeats the question",
    "generic": "one stock answer",
    "keywords": "a bare list of terms",
    "refuser": "always refuses",
    "wrong": "fluent, but wrong",
    "hedger": "names every possibility",
    "twin": "gives the other twin’s answers",
    "first": "always the first option",
    "longest": "always the longest option",
    "random": "a random option",
}
# The outcomes that count in a score. All others are "not scored".
OUTCOMES = {
    "graded": "graded",
    "refused": "refused",
    "empty": "empty",
    "rejected": "rejected by the screen",
    "timeout": "timed out",
    "declined": "declined",
}

_NAMES_IN_A_SENTENCE = 4


def short_name(text: str) -> str:
    """One visible line. A long name keeps its end, where versions differ."""
    line = " ".join(printable(text).split())
    half = NAME_CHARACTERS // 2
    return line if len(line) <= NAME_CHARACTERS else f"{line[:half]}…{line[-half:]}"


def points(value: float | None) -> str:
    return "–" if value is None else f"{value:.1f}"


def dollars(value: float | None) -> str:
    if value is None:
        return UNKNOWN
    if 0 < value < 0.01:
        return f"${Decimal(f'{value:.2g}'):f}"
    return f"${value:,.2f}"


def duration(milliseconds: float | None) -> str:
    if milliseconds is None:
        return UNKNOWN
    return f"{milliseconds:.3g} ms" if milliseconds < 999 else f"{milliseconds / 1000:,.1f} s"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def spelled_out(json_object: str | dict[str, object] | None) -> str:
    """{"seed": 0, "extra": {"top_k": 5}} becomes `seed 0, extra (top k 5)`. Unset values are left out."""
    fields = json_object if isinstance(json_object, dict) else json.loads(json_object or "{}")
    return ", ".join(
        f"{key.replace('_', ' ')} {f'({spelled_out(value)})' if isinstance(value, dict) else value}"
        for key, value in fields.items()
        if value not in (None, {})
    )


def solver_words(run: Row) -> str:
    """Nothing for the solver that a suite has unless another is asked for."""
    usual = "tools" if run["suite"] == "investigations" else "single"
    return "" if run["solver"] == usual else f"with {run['solver']}"


def listed(names: Sequence[str], conjunction: str = "and") -> str:
    if len(names) > _NAMES_IN_A_SENTENCE:
        kept = _NAMES_IN_A_SENTENCE - 1
        names = [*names[:kept], f"{len(names) - kept} others"]
    return f" {conjunction} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
