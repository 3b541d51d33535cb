"""Turns whatever a plug-in raises, or wrongly returns, into one message that names it."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any

import orjson
from pydantic import TypeAdapter, ValidationError

from pipeline.errors import RedgradeError, SetupError
from pipeline.keys import canonical_json
from pipeline.records.chat import Reply
from pipeline.terminal import warn

Kinds = tuple[type[Exception], ...]

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


@contextmanager
def blamed(blame: str, passing: Kinds = (), fault: type[RedgradeError] = SetupError) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(error, (RedgradeError, *passing)):
            raise
        place = traceback.extract_tb(error.__traceback__)[-1]
        raise fault(f"{blame}: {error!r} at {place.filename}, line {place.lineno}") from error


def guarded(function: Callable[..., Any], blame: str, returns: Any = Any, passing: Kinds = ()) -> Callable[..., Any]:
    def call(*arguments: Any, **keywords: Any) -> Any:
        with blamed(blame, passing):
            result = function(*arguments, **keywords)
            result = list(result) if isinstance(result, Iterator) else result  # a generator raises only when read
        return _conformed(result, returns, blame)

    return call


def storable(reply: Any, blame: str) -> Reply:
    """A mistyped field would spoil the cache. It is left out, since the answer may have been paid for."""
    reply = Reply(reply) if isinstance(reply, str) else reply
    if not (isinstance(reply, Reply) and isinstance(reply.content, str)):
        raise RedgradeError(f"{blame}: it must give a redgrade.Reply whose content is text")
    kept = Reply(reply.content.encode(errors="replace").decode())
    for field in fields(Reply)[1:]:
        try:
            value = _adapter(field.type).validate_python(getattr(reply, field.name))
            orjson.dumps(value, default=tuple)  # refuses half a surrogate pair, and too large a number
            canonical_json(value)
        except (TypeError, ValueError):
            _warn_once(f"{blame}: the {field.name} of a reply has the wrong type, and is left out")
        else:
            kept = replace(kept, **{field.name: value})
    return kept


def _conformed(value: Any, expected: Any, blame: str) -> Any:
    if is_dataclass(expected) and isinstance(expected, type):
        if not isinstance(value, expected):
            raise SetupError(f"{blame}: it gave {type(value).__name__}, not {expected.__name__}")
        return value
    try:
        return _adapter(expected).validate_python(value)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = fault["msg"].replace("Input", f"a value of the type {type(fault['input']).__name__}")
        raise SetupError(f"{blame}: in its result, {cause[0].lower()}{cause[1:]}") from error


@cache
def _warn_once(text: str) -> None:
    warn(text)
