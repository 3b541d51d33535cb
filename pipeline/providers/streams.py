"""Reads a reply as it arrives: server-sent events, lines of JSON, or one plain body."""

import json
import re
from abc import ABC, abstractmethod
from typing import Any, ClassVar

import orjson

from pipeline.errors import RequestFailed
from pipeline.inputs.values import Json, as_object
from pipeline.providers.bodies import MAX_BODY_BYTES, unreadable

# Each token comes wrapped in a few hundred bytes.
MAX_STREAM_BYTES = 16 * MAX_BODY_BYTES

_MAX_EVENT_LINES = 1000
_BROKEN_EVENT = "The stream holds an event that is not a whole JSON object, so no part of it is kept."
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_EVENT_FIELDS = (b"data:", b"event:", b"id:", b"retry:")
_KEEP_ALIVE = re.compile(rb'(?:\s++|:[^\n]*+|event: ?ping|data: ?\{\s*"type":\s*"ping"\s*\})*+')


class Joiner(ABC):
    """Joins a stream's events into the reply that the server would have sent in one piece."""

    has_bare_lines: ClassVar[bool] = False  # of JSON, in place of server-sent events

    def __init__(self) -> None:
        self.is_finished = False  # its end mark has come
        self.has_output = False
        self.error: Json | None = None  # the event that broke it off

    @abstractmethod
    def add(self, event: Json) -> None: ...

    @abstractmethod
    def joined(self) -> Json: ...

    def add_done_mark(self) -> None:
        """`[DONE]` ends only the dialect that defines it."""
        return

    def close(self) -> None:
        """The server has ended the body in good order."""
        return


class BodyReader:
    """The first line decides whether a body is a stream, since servers and proxies mislabel theirs."""

    def __init__(self, joiner: Joiner | None, content_type: str) -> None:
        self._joiner = joiner
        self._is_stream: bool | None = None if joiner else False
        if joiner and joiner.has_bare_lines and "ndjson" in content_type:
            self._is_stream = True
        self._unread = bytearray()
        self._size = 0
        self._data: list[bytes] = []

    @property
    def is_finished(self) -> bool:
        return bool(self._joiner and (self._joiner.is_finished or self._joiner.error))

    def feed(self, chunk: bytes) -> bool:
        """Says whether the chunk held more than a keep-alive."""
        self._unread += chunk
        self._size += len(chunk)
        if len(self._unread) > MAX_BODY_BYTES or self._size > MAX_STREAM_BYTES:
            raise unreadable(f"The reply is over {MAX_BODY_BYTES >> 20} MiB.", is_passing=False)
        if self._is_stream is not False and (b"\n" in chunk or b"\r" in chunk):
            self._read_lines()
        return not _KEEP_ALIVE.fullmatch(chunk)

    def text(self) -> str:
        """The body; of a stream, its events joined, or the error that ended it."""
        if not self.is_finished and self._is_stream is None and self._unread.startswith(_EVENT_FIELDS):
            self._is_stream = True
        if not (self._joiner and self._is_stream):
            return self._unread.decode("utf-8", "replace")
        self._unread += b"\n\n"
        self._read_lines()
        self._joiner.close()
        if not self.is_finished:
            message = "The stream ended before its end mark, so no part of it is kept."
            raise RequestFailed("connection", message, may_be_billed=True, is_passing=True)
        return json.dumps(self._joiner.error or self._joiner.joined())

    def _read_lines(self) -> None:
        # A last carriage return may be half of a line ending.
        end = max(self._unread.rfind(b"\n"), self._unread.rfind(b"\r", 0, -1)) + 1
        lines = bytes(self._unread[:end]).removeprefix(_BYTE_ORDER_MARK).splitlines()
        if self._is_stream is None:
            first = next((line for line in lines if line.strip() and not line.startswith(b":")), None)
            self._is_stream = self._starts_stream(first.lstrip()) if first else None
        if self._is_stream is not False:
            del self._unread[:end]
        for line in lines if self._is_stream else ():
            if not self.is_finished:
                self._read_line(line.lstrip())

    def _starts_stream(self, line: bytes) -> bool:
        if self._joiner and self._joiner.has_bare_lines:
            return as_object(_parsed(line)).get("done") is False
        return line.startswith(_EVENT_FIELDS)

    def _read_line(self, line: bytes) -> None:
        assert self._joiner
        if self._joiner.has_bare_lines:
            payload = line
        elif line.startswith((b"data:", b"error:")):  # older llama.cpp names the field `error`
            name, _, payload = line.partition(b":")
            payload = payload.strip() if name == b"data" else b'{"error":%b}' % payload
        else:
            payload = b""
        if payload == b"[DONE]" and not self._data:
            self._joiner.add_done_mark()
        elif payload:
            # One event may take several lines, and some servers leave out the blank line between events.
            self._data.append(payload)
            if isinstance(event := _parsed(b"\n".join(self._data)), dict):
                self._data.clear()
                self._add(event)
            elif self._joiner.has_bare_lines or len(self._data) > _MAX_EVENT_LINES:
                raise unreadable(_BROKEN_EVENT)
        elif self._data and not line:
            raise unreadable(_BROKEN_EVENT)

    def _add(self, event: Json) -> None:
        assert self._joiner
        if event.get("error") or "error" in (event.get("type"), event.get("object")):
            self._joiner.error = event if event.get("error") else {"error": event}
        else:
            self._joiner.add(event)


def _parsed(text: bytes) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        pass
    try:  # A token may end in half of a surrogate pair.
        return json.loads(text.decode("utf-8", "replace"), strict=False)
    except (ValueError, RecursionError):
        return None
