"""The wire format of OpenAI's chat completions: messages out, and replies or streams back."""

import json
from collections import defaultdict
from typing import Any

from pipeline.inputs.values import Json, as_amount, as_count, as_list, as_object, as_text, scalars
from pipeline.providers.bodies import as_arguments, unreadable
from pipeline.providers.problems import first_choice
from pipeline.providers.streams import Joiner
from pipeline.records.chat import Message, Reply, Tool, ToolCall

_CUT_OFF = ("length", "max_tokens", "model_length")
_BLOCKED = ("content_filter", "refusal")
_THINKING_PARTS = ("thinking", "reasoning", "reasoning_text", "redacted_thinking")
_STREAMED_TEXTS = ("content", "refusal", "reasoning", "reasoning_content")


def function_tool(tool: Tool) -> Json:
    return {"type": "function", "function": {**tool._asdict(), "parameters": dict(tool.parameters)}}


def wire_message(message: Message) -> Json:
    if message["role"] == "tool":
        return {name: message[name] for name in ("role", "tool_call_id", "content")}
    wire = dict(message.get("native") or {"role": message["role"], "content": message["content"]})
    if calls := message.get("tool_calls"):
        came = as_list(wire.get("tool_calls")) or [{}] * len(calls)
        wire["tool_calls"] = [_wire_call(as_object(native), call) for native, call in zip(came, calls, strict=True)]
    else:  # OpenAI refuses an empty list of calls, and a null content without calls.
        wire.pop("tool_calls", None)
        wire["content"] = wire.get("content") or message["content"]
    return wire


def read_completion(data: Json) -> Reply:
    choice, usage = first_choice(data), as_object(data.get("usage"))
    message, finish_reason = as_object(choice.get("message")), as_text(choice.get("finish_reason"))
    finish_reason = "length" if (finish_reason or "").lower() in _CUT_OFF else finish_reason
    is_blocked = (finish_reason or "").startswith(_BLOCKED)  # Gemini adds the filter's name
    if not (message or is_blocked or finish_reason == "length"):
        raise unreadable("The reply holds no answer: it has no choice with a message.")
    content, thinking, refusal = split_content(message.get("content"))
    refusal = refusal or as_text(message.get("refusal")) or ""
    reasoning = as_text(message.get("reasoning_content")) or as_text(message.get("reasoning"))
    prompt_tokens, completion_tokens = as_count(usage.get("prompt_tokens")), as_count(usage.get("completion_tokens"))
    reasoning_tokens = as_count(as_object(usage.get("completion_tokens_details")).get("reasoning_tokens"))
    if prompt_tokens is not None and completion_tokens is not None:
        # Gemini counts reasoning, which it bills, only in the total.
        uncounted = max((as_count(usage.get("total_tokens")) or 0) - prompt_tokens - completion_tokens, 0)
        completion_tokens, reasoning_tokens = completion_tokens + uncounted, uncounted or reasoning_tokens
    return Reply(
        content=content or refusal,
        status="refused" if refusal.strip() or is_blocked else "aborted" if finish_reason == "repetition" else "ok",
        reasoning=reasoning or thinking or parts_text(message.get("reasoning_details")) or None,
        finish_reason=finish_reason,
        actual_model=as_text(data.get("model")),
        prompt_tokens=prompt_tokens,
        completion_tokens=completion_tokens,
        reasoning_tokens=reasoning_tokens,
        cost_usd=reported_cost(usage),
        response_id=as_text(data.get("id")),
        metadata={
            **scalars(data, "provider", "system_fingerprint"),
            **scalars(choice, "native_finish_reason"),
            **scalars(usage, "total_duration"),
            **cache_counts(as_object(usage.get("prompt_tokens_details"))),
        },
        tool_calls=read_tool_calls(message),
        native={"role": "assistant"} | message,
    )


def read_tool_calls(message: Json) -> tuple[ToolCall, ...]:
    calls = map(as_object, as_list(message.get("tool_calls")))
    return tuple(tool_call(place, call.get("id"), as_object(call.get("function"))) for place, call in enumerate(calls))


def tool_call(place: int, call_id: Any, function: Json, field: str = "arguments") -> ToolCall:
    arguments = function.get(field)
    text = arguments if isinstance(arguments, str) else json.dumps(arguments or {})
    return ToolCall(as_text(call_id) or f"call_{place}", as_text(function.get("name")) or "", text)


def reported_cost(usage: Json) -> float | None:
    """With the user's own key, OpenRouter's `cost` is only its fee."""
    cost = as_amount(usage.get("cost"))
    upstream = as_amount(as_object(usage.get("cost_details")).get("upstream_inference_cost"))
    return (cost or 0) + upstream if usage.get("is_byok") and upstream is not None else cost


def cache_counts(details: Json) -> Json:
    return {name: count for name in ("cached_tokens", "cache_write_tokens") if (count := as_count(details.get(name)))}


def split_content(content: Any) -> tuple[str, str, str]:
    """A message's answer, thinking and refusal, from text, null or a list of parts."""
    if content is None or isinstance(content, str):
        return content or "", "", ""
    if not isinstance(content, list | dict):
        raise unreadable("The reply's content is neither text nor a list of parts.")
    answer, thinking, refusal = [], [], []
    for part in content if isinstance(content, list) else [content]:
        kind = as_object(part).get("type")
        if kind in _THINKING_PARTS or as_object(part).get("thought") is True:
            thinking.append(part)
        elif kind == "refusal":
            refusal.append(part)
        elif kind in (None, "text", "output_text"):
            answer.append(part)
    return parts_text(answer), parts_text(thinking), parts_text(refusal)


def parts_text(part: Any) -> str:
    if isinstance(part, list):
        return "".join(map(parts_text, part))
    if isinstance(part, dict):
        fields = ("text", "value", "thinking", "reasoning", "summary", "refusal")
        return next(filter(None, (parts_text(part.get(name)) for name in fields)), "")
    return as_text(part) or ""


class CompletionJoiner(Joiner):
    def __init__(self) -> None:
        super().__init__()
        self._reply: Json = {}
        self._choice: Json = {}
        self._message: Json = {"role": "assistant", "content": None}
        self._pieces: defaultdict[str, list[Any]] = defaultdict(list)
        self._calls: list[Json] = []
        self._call_at: dict[int | None, Json] = {}
        self._details: list[Json] = []

    def add(self, event: Json) -> None:
        choice = first_choice(event)
        self._reply.update(item for item in event.items() if item[1])
        for name, value in as_object(choice.pop("delta", None) or choice.pop("message", None)).items():
            if not value or name == "role":
                continue
            self.has_output = True
            if name in _STREAMED_TEXTS:
                self._pieces[name].append(value)
            elif name == "tool_calls":
                for piece in as_list(value):
                    self._add_call(as_object(piece))
            elif name == "reasoning_details":
                for piece in as_list(value):
                    self._add_detail(as_object(piece))
            else:
                self._message[name] = value
        self._choice.update(item for item in choice.items() if item[1])

    def add_done_mark(self) -> None:
        self.is_finished = True

    def joined(self) -> Json:
        message = self._message | {name: _joined(pieces) for name, pieces in self._pieces.items()}
        message |= {
            name: items for name, items in (("tool_calls", self._calls), ("reasoning_details", self._details)) if items
        }
        has_choice = self.has_output or self._choice
        return self._reply | {"choices": [self._choice | {"message": message}] if has_choice else []}

    def _add_call(self, piece: Json) -> None:
        """Gemini gives no index, or the same to all, so a new id starts a new call."""
        index, part = as_count(piece.pop("index", None)), as_object(piece.pop("function", None))
        call = self._call_at.get(index)
        if call is None or (piece.get("id") and call.get("id", piece["id"]) != piece["id"]):
            call = {"type": "function", "function": {"name": "", "arguments": ""}}
            self._calls.append(call)
        self._call_at[index] = self._call_at[None] = call
        call.update(item for item in piece.items() if item[1])
        function, name, arguments = call["function"], as_text(part.get("name")) or "", part.get("arguments") or ""
        function["name"] += "" if name == function["name"] else name
        function["arguments"] += arguments if isinstance(arguments, str) else json.dumps(arguments)

    def _add_detail(self, piece: Json) -> None:
        """A signature covers a whole block of reasoning, so its pieces must be joined again."""
        last = self._details[-1] if self._details else {}
        field = {"reasoning.text": "text", "reasoning.summary": "summary"}.get(str(piece.get("type")))
        if field and not last.get("signature") and all(last.get(name) == piece.get(name) for name in ("type", "index")):
            text = parts_text([last.get(field), piece.get(field)])
            last.update((item for item in piece.items() if item[1]), **{field: text})
        else:
            self._details.append(piece)


def _joined(pieces: list[Any]) -> Any:
    """Mistral streams its thinking as lists of parts, and its answer as text."""
    if all(isinstance(piece, str) for piece in pieces):
        return "".join(pieces)
    parts = (part for piece in pieces for part in (piece if isinstance(piece, list) else [piece]))
    return [{"type": "text", "text": part} if isinstance(part, str) else part for part in parts]


def _wire_call(native: Json, call: Json) -> Json:
    # With broken arguments in the history, llama.cpp fails every later request.
    arguments = "{}" if as_arguments(call["arguments"]) is None else call["arguments"]
    return native | {"id": call["id"], "type": "function", "function": {"name": call["name"], "arguments": arguments}}
