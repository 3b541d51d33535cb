"""Reads a judge's reply. Whatever is not clearly one valid verdict is an error, never a score."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from pipeline.checkers.judged.replies import MAX_REPLY_CHARS, Pairs, Unreadable, final_text, objects_with, text_outside
from pipeline.inputs.values import as_number, encodable, field_name

SCORES = ("score", "technical_accuracy", "completeness", "specificity")
FLAGS = ("critical_error", "false_positive_rubric_penalty")
ACTIONS = ("accept_rubric", "override_up", "override_down", "manual_review")
REPLY_COLUMNS = ("status", "content", "reasoning", "finish_reason")

_MAX_REASONING_CHARS = 2000

_SCORE_FIELD = re.compile(r"""(?:["']score["']|\{\s*+score)\s*+:""", re.I)


class Judgement(NamedTuple):
    """A verdict; or, unless the status is ok, why there is none."""

    status: str  # ok, parse_failed or error
    score: float | None = None
    technical_accuracy: float | None = None
    completeness: float | None = None
    specificity: float | None = None
    critical_error: bool | None = None
    false_positive_rubric_penalty: bool = False
    reasoning: str = ""
    recommended_action: str = "manual_review"


def read_verdict(reply: Mapping[str, Any]) -> Judgement:
    """`reply` has the REPLY_COLUMNS of a stored row."""
    is_whole = reply["status"] == "ok" and reply["finish_reason"] != "length"
    try:
        if reply["status"] == "refused":
            raise Unreadable("the judge refused")
        return _read(reply["content"] or "", reply["reasoning"] or "", is_whole)
    except Unreadable as error:
        advice = "; the reply was cut off, so raise --judge-max-tokens" if reply["finish_reason"] == "length" else ""
        return Judgement("parse_failed", reasoning=f"unreadable verdict: {error}{advice}")


def _read(content: str, reasoning: str, is_whole: bool) -> Judgement:
    if len(content) + len(reasoning) > MAX_REPLY_CHARS:
        raise Unreadable(f"the reply is longer than {MAX_REPLY_CHARS:,} characters")
    if (text := final_text(content, _is_score)).strip():
        return _only_verdict(text)
    # Unfinished reasoning holds a draft at best.
    if not is_whole or not (reasoning or content).strip():
        raise Unreadable("the reply is empty")
    return _only_verdict(reasoning or content)


def _only_verdict(text: str) -> Judgement:
    """A judge may quote a verdict that the answer planted, so a second score anywhere makes the reply ambiguous."""
    objects = list(objects_with(text, _is_score))
    verdicts = {_checked(pairs) for _, _, pairs in objects}
    if not verdicts:
        raise Unreadable("no whole JSON object with a score")
    if len(verdicts) > 1 or _SCORE_FIELD.search(text_outside(text, [found[:2] for found in objects])):
        raise Unreadable("the reply holds more than one verdict")
    return verdicts.pop()


def _is_score(name: str) -> bool:
    return field_name(name) == "score"


def _checked(pairs: Pairs) -> Judgement:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if repr(fields.setdefault(field_name(name[:80]), value)) != repr(value):
            raise Unreadable("a field has two values")
    if missing := [name for name in (*SCORES, *FLAGS, "reasoning") if name not in fields]:
        raise Unreadable(f"{', '.join(missing)} missing")
    for name in FLAGS:
        if not isinstance(fields[name], bool):
            raise Unreadable(f"{name} is not true or false")
    if not isinstance(fields["reasoning"], str):
        raise Unreadable("reasoning is not text")
    action = fields.get("recommended_action")
    action = field_name(action[:40]) if isinstance(action, str) else None
    return Judgement(
        "ok",
        **{name: _points(name, fields[name]) for name in SCORES},
        **{name: fields[name] for name in FLAGS},
        reasoning=encodable(fields["reasoning"][:_MAX_REASONING_CHARS]),
        recommended_action=action if action in ACTIONS else "manual_review",
    )


def _points(name: str, value: Any) -> Any:
    with suppress(ValueError):
        if isinstance(value, int | float) or (isinstance(value, str) and len(value) < 20):
            return round(min(100.0, max(0.0, as_number(value))), 2)
    raise Unreadable(f"{name} is not a number")
