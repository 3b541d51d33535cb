"""Finds the stored reply to a call, under whichever cap or spelling of the model it was bought."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import polars as pl

from pipeline.calls.model import Model
from pipeline.calls.request_keys import repeat_hash, seed_for, with_system_prompt
from pipeline.keys import hash_json, hash_pair
from pipeline.records.chat import ChatRequest, Message, Reply
from pipeline.store.rows import stored_reply
from pipeline.store.table import Table
from pipeline.store.workspace import Workspace

_PARTS_IN_MEMORY = 8


class Call(NamedTuple):
    request: ChatRequest
    context: Any = None  # JSON: whatever else sets it apart, such as an instance
    repeat_index: int = 0

    @classmethod
    def to(cls, model: Model, messages: Sequence[Message], context: Any, repeat_index: int) -> "Call":
        """With the user's system prompt, and this repeat's seed."""
        request = ChatRequest(with_system_prompt(model.config, messages), seed_for(model.config, repeat_index))
        return cls(request, context, repeat_index)

    def question_hash(self, model: Model) -> str:
        context = [self.context, self.request.tools] if self.request.tools else self.context
        return hash_json([model.hash, [dict(message) for message in self.request.messages], context])

    def key(self, model: Model) -> str:
        return hash_pair(self.question_hash(model), repeat_hash(self.request.seed, self.repeat_index))


class Variant(NamedTuple):
    """A spelling and a cap under which a model was asked."""

    model: str
    max_tokens: int


def earlier_variants(workspace: Workspace, model: Model) -> list[Variant]:
    """Oldest first."""
    subjects = [run.subject for run in workspace.runs.all()]
    asked = [(subject.provider, subject.model, subject.settings.get("max_tokens")) for subject in subjects]
    columns = ("provider", "model", "max_tokens")
    asked += workspace.spend.index(*columns).select(columns).unique(maintain_order=True).rows()
    own = model.plain_name(model.config.model)
    variants = (
        # An agent's run is named "agent + model".
        Variant(spelling, cap)
        for provider, name, cap in asked
        for spelling in (name, name.rpartition(" + ")[2])
        if provider == model.config.provider and isinstance(cap, int) and model.plain_name(spelling) == own
    )
    return list(dict.fromkeys(variants))


class StoredCalls:
    """The replies that the table held when this was first used. It takes no lock, and writes nothing.

    `former_cap` is what a role's default cap once was. Unless the user names a cap, all that was bought with it serves.
    """

    def __init__(self, workspace: Workspace, table: Table, model: Model, former_cap: int | None = None) -> None:
        self.model = model
        self._table = table
        self._former_cap = None if "max_tokens" in model.config.chosen else former_cap
        variants = earlier_variants(workspace, model)
        variants += [Variant(model.config.model, former_cap)] if former_cap else []
        others = (model.as_stored_with(**variant._asdict()) for variant in variants)
        self._others = list({other.hash: other for other in others if other.hash != model.hash}.values())
        self._part = lru_cache(_PARTS_IN_MEMORY)(lambda name: table.read(table.folder / name, table.schema.names()))

    def choose_keys(self, keys_under: Callable[[Model], pl.Series]) -> pl.DataFrame:
        """For many calls at once: the `key` that has or will have each reply, `is_stored` and `is_reused`."""
        own = keys_under(self.model)
        chosen = pl.DataFrame({"key": own, "is_stored": own.is_in(self._index["key"].implode()), "is_reused": False})
        for other in self._others:
            if chosen["is_stored"].all():
                break
            keys = keys_under(other)
            serves = keys.is_in(self._index.filter(self._serves(other))["key"].implode()) & ~chosen["is_stored"]
            chosen = chosen.with_columns(
                key=pl.when(serves).then(keys).otherwise("key"),
                is_stored=serves | chosen["is_stored"],
                is_reused=serves | chosen["is_reused"],
            )
        return chosen

    def key(self, call: Call) -> str:
        """The key that has, or will have, the reply."""
        own = call.key(self.model)
        if not self._others or self._place(own) is not None:
            return own
        for other in self._others:
            place = self._place(key := call.key(other))
            if place is not None and not self._index.slice(place, 1).filter(self._serves(other)).is_empty():
                return key
        return own

    def get(self, key: str) -> Reply | None:
        if (place := self._place(key)) is None:
            return None
        return stored_reply(self._part(self._index["part"][place]).row(self._index["row"][place], named=True))

    @cached_property
    def _index(self) -> pl.DataFrame:
        return self._table.index("status", "finish_reason", "completion_tokens")

    @cached_property
    def _by_key(self) -> pl.DataFrame:
        return self._index.select("key").with_row_index("place").sort("key")

    def _place(self, key: str) -> int | None:
        keys = self._by_key["key"]
        at = keys.search_sorted(key)
        return int(self._by_key["place"][at]) if at < len(keys) and keys[at] == key else None

    def _serves(self, other: Model) -> pl.Expr:
        """A finished answer serves any cap that it fits in."""
        cap, other_cap = self.model.config.max_tokens, other.config.max_tokens
        if other_cap in (cap, self._former_cap):
            return pl.lit(True)
        tokens = pl.col("completion_tokens")
        # A server that gives no reason may still have stopped at the cap.
        is_full = pl.col("finish_reason").is_null() & (tokens >= other_cap).fill_null(False)
        is_cut = pl.col("finish_reason").eq_missing("length") | (pl.col("status") == "aborted") | is_full
        return ~is_cut & (tokens.fill_null(other_cap) <= cap)
