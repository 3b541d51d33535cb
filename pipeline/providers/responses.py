"""OpenAI's Responses API, the only one on which its current models both reason and call tools."""

from pipeline.inputs.values import Json, as_count, as_list, as_object, as_text
from pipeline.providers.adapting import Sent
from pipeline.providers.bodies import unreadable
from pipeline.providers.chat_completions import cache_counts, parts_text, reported_cost, split_content, tool_call
from pipeline.providers.openai import OpenAICompatible
from pipeline.providers.streams import Joiner
from pipeline.records.chat import ChatRequest, Message, ModelConfig, Reply

_LAST_EVENTS = ("response.completed", "response.incomplete", "response.failed")
_FINISH_REASONS = {"max_output_tokens": "length", "content_filter": "content_filter"}


class OpenAIResponses(OpenAICompatible):
    title = "OpenAI"
    default_url = "https://api.openai.com/v1"
    start_hint = "Check the network"
    chat_path = "/responses"

    def __init__(self, config: ModelConfig) -> None:
        super().__init__(config)
        self.settings.leave_out("seed", is_quiet="seed" not in config.chosen)

    def chat_body(self, request: ChatRequest, sent: Sent) -> Json:
        tools = [{"type": "function", **tool._asdict(), "strict": False} for tool in request.tools]
        schema = {"type": "json_schema", "name": "verdict", "strict": True, "schema": sent.json_schema}
        return {
            "model": self.config.model,
            "input": [item for message in request.messages for item in _items(message)],
            "stream": bool(sent.stream),
            "store": False,
            "include": ["reasoning.encrypted_content"] if tools or request.is_conversation else None,
            "temperature": sent.temperature,
            "max_output_tokens": sent.max_tokens,
            "reasoning": {"effort": sent.reasoning_effort} if sent.reasoning_effort else None,
            "tools": tools or None,
            "text": None if sent.json_schema is None else {"format": schema},
        }

    def joiner(self) -> Joiner:
        return _ResponseJoiner()

    def read_reply(self, data: Json) -> Reply:
        items, usage = list(map(as_object, as_list(data.get("output")))), as_object(data.get("usage"))
        why = as_text(as_object(data.get("incomplete_details")).get("reason")) or ""
        finish_reason = "stop" if data.get("status") in ("completed", None) else _FINISH_REASONS.get(why)
        if finish_reason is None or not isinstance(data.get("output"), list):
            raise unreadable("The reply holds no finished answer.")
        if finish_reason == "stop" and as_count(usage.get("output_tokens")) == self.config.max_tokens:
            finish_reason = "length"  # llama.cpp calls a reply that was cut off completed
        texts = [split_content(item.get("content")) for item in items if item.get("type") == "message"]
        content, refusal = "\n\n".join(text[0] for text in texts if text[0]), "".join(text[2] for text in texts)
        thoughts = (item.get("content") or item.get("summary") for item in items if item.get("type") == "reasoning")
        calls = [item for item in items if item.get("type") == "function_call"]
        return Reply(
            content=content or refusal,
            status="refused" if refusal.strip() or finish_reason == "content_filter" else "ok",
            reasoning="\n\n".join(filter(None, map(parts_text, thoughts))) or None,
            finish_reason=finish_reason,
            actual_model=as_text(data.get("model")),
            prompt_tokens=as_count(usage.get("input_tokens")),
            completion_tokens=as_count(usage.get("output_tokens")),
            reasoning_tokens=as_count(as_object(usage.get("output_tokens_details")).get("reasoning_tokens")),
            cost_usd=reported_cost(usage),
            response_id=as_text(data.get("id")),
            metadata=cache_counts(as_object(usage.get("input_tokens_details"))),
            tool_calls=tuple(tool_call(place, call.get("call_id"), call) for place, call in enumerate(calls)),
            native=items,
        )


class _ResponseJoiner(Joiner):
    def __init__(self) -> None:
        super().__init__()
        self._items: list[Json] = []
        self._response: Json = {}

    def add(self, event: Json) -> None:
        kind = str(event.get("type"))
        self.has_output |= kind.startswith("response.output")
        if kind == "response.output_item.done":
            self._items.append(as_object(event.get("item")))
        elif kind in _LAST_EVENTS:
            self._response, self.is_finished = as_object(event.get("response")), True

    def joined(self) -> Json:
        # An item that was cut off is only in the last event.
        last = as_list(self._response.get("output"))
        return self._response | {"output": [*self._items, *last[len(self._items) :]]}


def _items(message: Message) -> list[Json]:
    if message["role"] == "tool":
        return [{"type": "function_call_output", "call_id": message["tool_call_id"], "output": message["content"]}]
    if message.get("native"):
        return list(message["native"])
    calls = [
        {"type": "function_call", "call_id": call["id"], "name": call["name"], "arguments": call["arguments"]}
        for call in message.get("tool_calls", ())
    ]
    return [{"role": message["role"], "content": message["content"]}, *calls]
