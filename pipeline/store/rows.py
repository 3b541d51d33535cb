"""Turns records into rows of the cache's tables."""

import json
from collections.abc import Mapping
from dataclasses import fields
from datetime import UTC, datetime
from typing import Any

from pipeline.keys import canonical_json, hash_text
from pipeline.records.chat import Reply, ToolCall

# Kinds of failure, beside those of a request. Task.notes[UNAVAILABLE] says why no model should be asked.
UNAVAILABLE = "unavailable"
SANDBOX_FAULT = "sandbox"
_REPLY_FIELDS = [field.name for field in fields(Reply)]
# What `stored_reply` needs. It also takes `reasoning` and `raw`, which are large, where a row has them.
REPLY_COLUMNS = [name for name in _REPLY_FIELDS if name not in ("reasoning", "raw")]


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def answer_hash(status: str, content: str) -> str:
    """Of all that a checker reads in a reply."""
    return hash_text(f"{status}\n{content}")


def reply_row(key: str, reply: Reply, model_revision: str | None = None) -> dict[str, Any]:
    return {name: getattr(reply, name) for name in _REPLY_FIELDS} | {
        "key": key,
        "answer_hash": answer_hash(reply.status, reply.content),
        "model_revision": model_revision,
        "created_at": now(),
        "metadata": canonical_json(dict(reply.metadata)) if reply.metadata else None,
        "tool_calls": json.dumps(reply.tool_calls) if reply.tool_calls else None,
        "native": None if reply.native is None else json.dumps(reply.native),
    }


def stored_reply(row: Mapping[str, Any]) -> Reply:
    """The inverse of `reply_row`."""
    decoded = {
        "is_cost_estimated": bool(row["is_cost_estimated"]),
        "metadata": json.loads(row["metadata"] or "{}"),
        "tool_calls": tuple(ToolCall(*call) for call in json.loads(row["tool_calls"] or "[]")),
        "native": json.loads(row["native"] or "null"),
    }
    return Reply(**{name: row[name] for name in _REPLY_FIELDS if name in row} | decoded)


def failure_row(key: str, kind: str, message: str) -> dict[str, Any]:
    return {"key": key, "kind": kind, "message": message.encode("utf-8", "replace").decode(), "created_at": now()}
