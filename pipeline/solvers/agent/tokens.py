"""Counts an attempt's tokens, from the most trustworthy source that it has."""

from collections.abc import Sequence
from typing import NamedTuple

import orjson

from pipeline.calls.prices import CHARACTERS_PER_TOKEN
from pipeline.records.chat import Reply

_MOST_TOKENS = 1 << 40
_USAGE_FIELDS = (
    ("total_tokens",),
    ("tokens",),
    ("total",),
    ("prompt_tokens", "completion_tokens"),
    ("input_tokens", "output_tokens"),
)


class Turn(NamedTuple):
    reply: Reply
    sent_characters: int


def count_tokens(turns: Sequence[Turn], usage: str, log_characters: int) -> tuple[int, bool]:
    """The count, and whether it is an estimate. Once the harness has relayed a chat, the agent's word is not taken."""
    if turns:
        sides = [(turn.reply.prompt_tokens, turn.sent_characters) for turn in turns]
        sides += [(turn.reply.completion_tokens, len(turn.reply.content)) for turn in turns]
        total = sum(size // CHARACTERS_PER_TOKEN if counted is None else counted for counted, size in sides)
        return total, any(counted is None for counted, _ in sides)
    if (reported := _reported(usage)) is not None:
        return reported, False
    return log_characters // CHARACTERS_PER_TOKEN, log_characters > 0


def _reported(usage: str) -> int | None:
    try:
        value = orjson.loads(usage)
    except orjson.JSONDecodeError:
        return None
    fields = value if isinstance(value, dict) else {"tokens": value}
    for names in _USAGE_FIELDS:
        counts = [fields[name] for name in names if name in fields]
        if counts and all(type(count) in (int, float) and 0 <= count < _MOST_TOKENS for count in counts):
            return int(sum(counts))
    return None
