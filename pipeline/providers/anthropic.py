"""Anthropic's Messages API."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote

from pipeline.inputs.values import Json, as_count, as_list, as_object, as_text
from pipeline.providers.adapting import Sent
from pipeline.providers.bodies import as_arguments, unreadable, without_nulls
from pipeline.providers.chat_completions import cache_counts, split_content, tool_call
from pipeline.providers.openai import OpenAICompatible
from pipeline.providers.streams import Joiner
from pipeline.records.chat import ChatRequest, Message, ModelConfig, Reply

API_VERSION = "2026-10-21"

_FINISH_REASONS = {
    "end_turn": "stop",
    "stop_sequence": "stop",
    "tool_use": "tool_calls",
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
}
_NO_TEXT = "(no text)"  # The API refuses an empty message.


class Anthropic(OpenAICompatible):
    title = "Anthropic"
    key_variable = "ANTHROPIC_API_KEY"
    default_url = "https://api.anthropic.com/v1"
    start_hint = "Check the network"
    chat_path = "/messages"
    key_header = "x-api-key"

    def __init__(self, config: ModelConfig) -> None:
        super().__init__(config, {"anthropic-version": API_VERSION})
        self.settings.leave_out("seed", is_quiet="seed" not in config.chosen)
        if "temperature" not in config.chosen:
            self.settings.leave_out("temperature", is_quiet=True)

    def find_entry(self, models: list[Mapping[str, Any]]) -> Mapping[str, Any] | None:
        """The list has pages, and holds no aliases."""
        if entry := super().find_entry(models):
            return entry
        found = as_object(self.look_up(f"{self.base}/models/{quote(self.config.model, safe='')}").data)
        return found if as_text(found.get("id")) else None

    def learn_limits(self, entry: Mapping[str, Any]) -> None:
        self.settings.limit(output=as_count(entry.get("max_tokens")))

    def chat_body(self, request: ChatRequest, sent: Sent) -> Json:
        effort = sent.reasoning_effort
        system = "\n\n".join(message["content"] for message in request.messages if message["role"] == "system")
        tools = [{"name": t.name, "description": t.description, "input_schema": t.parameters} for t in request.tools]
        output = {
            "effort": None if effort == "none" else effort,
            "format": None if sent.json_schema is None else {"type": "json_schema", "schema": sent.json_schema},
        }
        return {
            "model": self.config.model,
            "system": system or None,
            "messages": _wire_messages(request.messages),
            "stream": bool(sent.stream),
            "max_tokens": sent.max_tokens,
            "temperature": sent.temperature,
            "thinking": {"type": "disabled" if effort == "none" else "adaptive"} if effort else None,
            "output_config": without_nulls(output) or None,
            "tools": tools or None,
            "cache_control": {"type": "ephemeral"} if request.is_conversation else None,
        }

    def joiner(self) -> Joiner:
        return _MessageJoiner()

    def read_reply(self, data: Json) -> Reply:
        stop_reason, usage = as_text(data.get("stop_reason")), as_object(data.get("usage"))
        if not isinstance(data.get("content"), list) or stop_reason in (None, "pause_turn"):
            raise unreadable("The reply holds no finished answer.")
        blocks = list(map(as_object, data["content"]))
        content, thinking, _ = split_content(blocks)
        uses = [block for block in blocks if block.get("type") == "tool_use"]
        calls = tuple(tool_call(place, use.get("id"), use, "input") for place, use in enumerate(uses))
        read, written = usage.get("cache_read_input_tokens"), usage.get("cache_creation_input_tokens")
        cached, fresh = cache_counts({"cached_tokens": read, "cache_write_tokens": written}), usage.get("input_tokens")
        if stop_reason == "schema_enforcement_failed":
            calls = tuple(call._replace(arguments="") for call in calls)
        return Reply(
            content=content,
            status="refused" if stop_reason == "refusal" else "ok",
            reasoning=thinking or None,
            finish_reason=_FINISH_REASONS.get(stop_reason or "", stop_reason),
            actual_model=as_text(data.get("model")),
            prompt_tokens=None if as_count(fresh) is None else (as_count(fresh) or 0) + sum(cached.values()),
            completion_tokens=as_count(usage.get("output_tokens")),
            reasoning_tokens=as_count(as_object(usage.get("output_tokens_details")).get("thinking_tokens")),
            response_id=as_text(data.get("id")),
            metadata=cached | without_nulls({"category": as_text(as_object(data.get("stop_details")).get("category"))}),
            tool_calls=calls,
            native=[block | {"input": as_object(block.get("input"))} if block in uses else block for block in blocks],
        )


class _MessageJoiner(Joiner):
    def __init__(self) -> None:
        super().__init__()
        self._message: Json = {}
        self._blocks: dict[int | None, Json] = {}
        self._pieces: defaultdict[tuple[int | None, str], list[str]] = defaultdict(list)

    def add(self, event: Json) -> None:
        index, delta = as_count(event.get("index")), as_object(event.get("delta"))
        match event.get("type"):
            case "message_start":
                self._message = as_object(event.get("message"))
            case "content_block_start":
                self._blocks[index], self.has_output = as_object(event.get("content_block")), True
            case "content_block_delta":
                for name in ("text", "thinking", "signature", "partial_json"):
                    if piece := as_text(delta.get(name)):
                        self._pieces[index, name].append(piece)
            case "message_delta":
                usage = as_object(self._message.get("usage")) | without_nulls(as_object(event.get("usage")))
                self._message |= delta | {"usage": usage}
            case "message_stop":
                self.is_finished = True

    def joined(self) -> Json:
        for (index, name), pieces in self._pieces.items():
            block, text = self._blocks.setdefault(index, {}), "".join(pieces)
            if name == "partial_json":
                arguments = as_arguments(text)
                block["input"] = text if arguments is None else arguments
            else:
                block[name] = (as_text(block.get(name)) or "") + text
        return self._message | {"content": list(self._blocks.values())}


def _wire_messages(messages: Sequence[Message]) -> list[Json]:
    """All results of one turn go in one user message, before any text."""
    wire: list[Json] = []
    for message in messages:
        role = "assistant" if message["role"] == "assistant" else "user"
        if message["role"] == "system":
            continue
        if wire and wire[-1]["role"] == role:
            wire[-1]["content"] = [*_as_blocks(wire[-1]["content"]), *_as_blocks(_content(message))]
        else:
            wire.append({"role": role, "content": _content(message)})
    return wire


def _content(message: Message) -> Any:
    if message["role"] == "tool":
        return [{"type": "tool_result", "tool_use_id": message["tool_call_id"], "content": message["content"]}]
    if blocks := [block for block in as_list(message.get("native")) if block.get("text") != ""]:
        return blocks
    uses = [
        {"type": "tool_use", "id": call["id"], "name": call["name"], "input": as_arguments(call["arguments"]) or {}}
        for call in message.get("tool_calls", ())
    ]
    return [*_as_blocks(message["content"]), *uses] if uses else message["content"] or _NO_TEXT


def _as_blocks(content: Any) -> list[Json]:
    return content if isinstance(content, list) else [{"type": "text", "text": content}] if content else []
