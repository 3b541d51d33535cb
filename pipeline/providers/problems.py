"""Decides what a server's error means, wherever in the reply it sits."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from pipeline.inputs.values import Json, as_list, as_object, as_text
from pipeline.providers.transport import Response
from pipeline.providers.waits import asked_wait_s


class Cause(Enum):
    PASSING = auto()  # worth another try
    REQUEST = auto()  # this request can never succeed
    CONTEXT = auto()  # the prompt and the cap do not fit
    NO_TOOLS = auto()
    BAD_TOOL_CALL = auto()
    MODERATION = auto()
    REPETITION = auto()
    CAP_REACHED = auto()
    RESTRICTION = auto()
    KEY = auto()
    CREDIT = auto()
    MODEL = auto()
    ADDRESS = auto()
    SETTING = auto()


@dataclass(frozen=True)
class Problem:
    cause: Cause
    status: int  # the error's own code, if it came inside a 200
    text: str
    wait_s: float | None = None
    parameter: str | None = None  # that the server blames


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_MODERATION = _words(
    r"moderation|flagged|guardrail|content[ _](?:policy|filter|management)|\brefusal\b|cyber_policy"
    r"|prohibited_content|safety (?:reasons|system|polic)|usage polic"
)
_RESTRICTION = _words(
    r"(?:(?:user.s|your) access|account|organization)\b.{0,120}\b(?:has been|was|is) (?:temporarily )?"
    r"(?:limited|restricted|revoked|suspended|terminated|deactivated|disabled|banned)"
    r"|account_deactivated|access_terminated"
)
_CREDIT = _words(r"insufficient[_ ](?:quota|balance|credit)|credit balance|budget_exceeded|billing_(?:hard|not|error)")
_UNKNOWN_MODEL = _words(
    r"model_not_found|\bmodel\b(?: \S{1,400})? (?:was |is )?(?:not found|does not exist)|not a valid model"
    r"|\b(?:unknown|invalid|no such) model\b|no models loaded|no endpoints found for|DeploymentNotFound"
)
_NO_TOOLS = _words(
    r"(?:not|n't) support (?:tools|tool use|tool call|function call)|enable-auto-tool-choice|that support tool use"
    r"|requires --jinja|\b(?:tools|tool use|function calling)\b.{0,60}\bnot (?:supported|enabled)"
    r"|unsupported parameter: .tools"
)
_BAD_TOOL_CALL = _words(r"error parsing tool call|failed to parse (?:tool call|input at pos)|tool_use_failed")
_CAP_REACHED = _words(r"max_tokens or model output limit was reached")
_CONTEXT = _words(r"context[ _](?:length|size|window|limit)|exceed_context|prompt is too long|max_model_len")
_BAD_SETTING = _words(
    r"does not support (?:thinking|chat)|must be of type|unsupported_(?:parameter|value)|invalid think value"
    r"|can handle the requested parameters|requires more system memory"
)
_STATUS_OF_LABEL = {
    "rate_limit": 429,
    "overloaded": 529,
    "invalid_api_key": 401,
    "authentication": 401,
    "context_length": 400,
    "exceed_context": 400,
    "invalid_request": 400,
}
# The server broke off, through no fault of the model's.
_BROKEN_OFF = ("error", "abort", "insufficient_system_resource")


def find_problem(response: Response) -> Problem | None:
    """None for a success status with no error in its body."""
    if 300 <= response.status < 400:
        target = re.sub(r"//[^/]*@|[?#].*", "", response.headers.get("location", ""))
        return Problem(Cause.ADDRESS, response.status, f"a redirect to '{target}', which is not followed")
    # Gemini wraps an error in a list.
    error = _error_in(as_object(next(iter(as_list(response.data)), response.data)))
    if response.status < 300 and not error:
        return Problem(Cause.ADDRESS, response.status, "a web page, not an API reply") if response.is_html else None
    details = as_object(error)
    metadata, availability = as_object(details.get("metadata")), as_object(details.get("availability"))
    labels = " ".join(
        filter(None, map(as_text, (details.get("code"), details.get("type"), metadata.get("error_type"))))
    )
    text = _describe(error) if error else "a web page" if response.is_html else response.text.strip() or "no text"
    status = response.status if response.status >= 300 else _inner_status(details.get("code"), labels)
    wait_s = asked_wait_s(response.headers, details, status)
    cause = _cause(status, f"{labels} {text[:2000]}", metadata, wait_s, is_inner=response.status < 300)
    if availability.get("retryable") is True:
        cause = Cause.PASSING
    elif availability.get("retryable") is False and cause is Cause.PASSING:
        cause = Cause.REQUEST
    return Problem(cause, status, text, wait_s, as_text(details.get("param")))


def first_choice(data: Json) -> Json:
    return as_object(next(iter(as_list(data.get("choices"))), None))


def _error_in(data: Json) -> Any:
    choice = first_choice(data)
    if error := data.get("error") or choice.get("error"):
        return error
    if choice.get("finish_reason") in _BROKEN_OFF:
        return f"the generation ended in '{choice['finish_reason']}'"
    if data.get("object") == "error":
        return data
    return None if choice or isinstance(data.get("message"), dict) else data.get("detail")


def _describe(error: Any) -> str:
    details = as_object(error)
    message = as_text(details.get("message")) or str(details.get("message") or error)
    upstream = as_text(as_object(details.get("metadata")).get("raw"))
    return f"{message} ({upstream})" if upstream else message


def _inner_status(code: Any, labels: str) -> int:
    if re.fullmatch(r"[45][0-9][0-9]", str(code)):
        return int(code)
    return next((status for label, status in _STATUS_OF_LABEL.items() if label in labels), 500)


def _cause(status: int, words: str, metadata: Json, wait_s: float | None, is_inner: bool) -> Cause:
    is_unnumbered = is_inner and status == 500
    is_refusal = status in (400, 401, 403, 422, 451) or is_unnumbered
    is_flagged = bool(metadata.keys() & {"reasons", "flagged_input", "patterns"} or _MODERATION.search(words))
    # The first that fits counts.
    causes = {
        Cause.RESTRICTION: (is_refusal or "access_terminated" in words) and _RESTRICTION.search(words),
        Cause.MODERATION: is_refusal and status != 401 and is_flagged,
        Cause.REPETITION: "token repeat limit" in words,
        Cause.CREDIT: (status == 402 and wait_s is None) or _CREDIT.search(words),
        Cause.KEY: status in (401, 403, 407),
        Cause.NO_TOOLS: _NO_TOOLS.search(words),
        Cause.BAD_TOOL_CALL: _BAD_TOOL_CALL.search(words),
        Cause.CAP_REACHED: _CAP_REACHED.search(words),
        Cause.MODEL: (is_refusal or status == 404) and _UNKNOWN_MODEL.search(words),
        Cause.SETTING: _BAD_SETTING.search(words),
        Cause.ADDRESS: status in (404, 405) or "Unexpected endpoint" in words,
        Cause.CONTEXT: status != 429 and _CONTEXT.search(words),
        Cause.PASSING: status in (402, 408, 409, 429) or status >= 500,
    }
    return next((cause for cause, fits in causes.items() if fits), Cause.REQUEST)
