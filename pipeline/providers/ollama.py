"""Ollama's native API, the only one that can set the context size."""

import os
import re
from collections.abc import Mapping
from typing import Any

from pipeline.errors import InputError
from pipeline.inputs.values import Json, as_count, as_list, as_object, as_text, scalars
from pipeline.providers.adapting import Sent
from pipeline.providers.bodies import as_arguments, merged, unreadable, without_nulls
from pipeline.providers.chat_completions import function_tool, read_tool_calls, split_content
from pipeline.providers.endpoints import split_suffix
from pipeline.providers.server import ServerProvider
from pipeline.providers.streams import Joiner
from pipeline.records.chat import ChatRequest, Message, ModelConfig, ModelIdentity, Reply

_PROMPT_ALLOWANCE = 8192
_CONTEXT_STEP = 4096
_BYTES_PER_TOKEN = 3
_REPEAT_LIMIT = 30  # Ollama gives up after so many equal tokens in a row.
_THINK_SWITCHES = {"none": False, "off": False, "false": False, "on": True, "true": True}
_NUMBER = r"(?:\d+\.?\d*|\.\d+)"


class Ollama(ServerProvider):
    title = "Ollama"
    key_variable = "OLLAMA_API_KEY"
    default_url = "http://localhost:11434"
    start_hint = "Start it with 'ollama serve'"
    model_hint = "Download a model with 'ollama pull'."
    default_concurrency = 1  # Ollama queues the others, and their wait would count as silence.

    def __init__(self, config: ModelConfig) -> None:
        super().__init__(config)
        self._root, _ = split_suffix(self.address.path, ["/api", "/api/chat", "/v1", "/v1/chat/completions"])
        self.endpoint = self.address.public_name(self._root)
        self._requests = OllamaRequests(config)

    def list_models(self) -> list[Mapping[str, Any]]:
        return self.fetch_models(f"{self._root}/api/tags", "models")

    def check(self) -> ModelIdentity:
        models = self.list_models()
        entry = find_tagged(self.config.model, models)
        if entry is None:
            raise self.unknown_model(models)
        self.accepted_names += filter(None, [as_text(entry.get("remote_model"))])
        digest = as_text(entry.get("digest"))
        version = as_text(as_object(self.look_up(f"{self._root}/api/version").data).get("version"))
        return ModelIdentity(self.endpoint, digest, None if digest else "the server lists no digest", version, entry)

    def key_advice(self) -> str:
        return f"For a cloud model, run 'ollama signin'. {super().key_advice()}"

    def chat_call(self, request: ChatRequest, sent: Sent) -> tuple[str, Json]:
        return f"{self._root}/api/chat", self._requests.body(request, sent)

    def joiner(self) -> Joiner:
        return OllamaJoiner()

    def read_reply(self, data: Json) -> Reply:
        return read_ollama_reply(data)


class OllamaRequests:
    """Builds native requests. The context size only ever grows, since each change reloads the model."""

    def __init__(self, config: ModelConfig) -> None:
        self._config = config
        self._keep_alive = _keep_alive(config.keep_alive)
        self._context = -(-(_PROMPT_ALLOWANCE + config.max_tokens) // _CONTEXT_STEP) * _CONTEXT_STEP
        if not isinstance(config.extra_body.get("options", {}), Mapping):
            raise InputError("The extra body's 'options' must be a JSON object.")

    def body(self, request: ChatRequest, sent: Sent) -> Json:
        config, effort, messages = self._config, sent.reasoning_effort, list(map(_wire_message, request.messages))
        prompt_bytes = sum(len(str(text).encode("utf-8", "replace")) for each in messages for text in each.values())
        while self._context < prompt_bytes // _BYTES_PER_TOKEN + sent.max_tokens:
            self._context *= 2
        options = {
            "temperature": sent.temperature,
            "seed": sent.seed,
            "num_predict": sent.max_tokens,
            "num_ctx": self._context,
        }
        body = {
            "model": config.model,
            "messages": messages,
            "tools": list(map(function_tool, request.tools)) or None,
            "stream": bool(sent.stream),
            # Without these two, a prompt that is too long is cut with no warning.
            "truncate": False,
            "shift": False,
            "options": without_nulls(options),
            "keep_alive": self._keep_alive,
            "think": _THINK_SWITCHES.get(effort.lower(), effort.lower()) if effort else None,
            "format": sent.json_schema,
        }
        return merged(body, config.extra_body)


class OllamaJoiner(Joiner):
    has_bare_lines = True

    def __init__(self) -> None:
        super().__init__()
        self._last: Json = {}
        self._texts: dict[str, list[str]] = {"content": [], "thinking": []}
        self._calls: list[Any] = []

    def add(self, event: Json) -> None:
        message = as_object(event.get("message"))
        for name, pieces in self._texts.items():
            pieces += filter(None, [as_text(message.get(name))])
        self._calls += as_list(message.get("tool_calls"))
        self._last, self.is_finished, self.has_output = event, event.get("done") is True, True

    def close(self) -> None:
        """When a model repeats one token, older versions just end the stream. That is the model's result."""
        last = (self._texts["content"] or self._texts["thinking"])[-_REPEAT_LIMIT:]
        self.is_finished |= len(last) == _REPEAT_LIMIT and len({piece.strip() for piece in last}) == 1

    def joined(self) -> Json:
        parts = {name: "".join(pieces) for name, pieces in self._texts.items()} | {"tool_calls": self._calls}
        message = {"role": "assistant", "content": ""} | {name: part for name, part in parts.items() if part}
        return self._last | {"message": message}


def read_ollama_reply(data: Json) -> Reply:
    message = as_object(data.get("message"))
    if not message:
        raise unreadable("The reply holds no answer: it has no message.")
    if data.get("done_reason") in ("load", "unload"):
        raise unreadable("The server loaded or unloaded the model, and generated nothing.")
    content, thinking, _ = split_content(message.get("content"))
    return Reply(
        content=content,
        status="aborted" if data.get("done") is False else "ok",
        reasoning=as_text(message.get("thinking")) or thinking or None,
        finish_reason=as_text(data.get("done_reason")),
        actual_model=as_text(data.get("model")),
        prompt_tokens=as_count(data.get("prompt_eval_count")),
        completion_tokens=as_count(data.get("eval_count")),
        metadata=scalars(data, "total_duration", "load_duration", "eval_duration", "remote_model", "remote_host"),
        tool_calls=read_tool_calls(message),
        native={"role": "assistant"} | message,
    )


def find_tagged(name: str, models: list[Mapping[str, Any]]) -> Mapping[str, Any] | None:
    """Ollama ignores letter case, and reads a name with no tag as `name:latest`."""
    wanted = name.lower().removesuffix(":latest")
    return next((entry for entry in models if entry["id"].lower().removesuffix(":latest") == wanted), None)


def _wire_message(message: Message) -> Json:
    plain = {"role": message["role"], "content": message["content"]}
    if message["role"] == "tool":
        return plain | {"tool_name": message["name"], "tool_call_id": message["tool_call_id"]}
    calls = [
        {"id": call["id"], "function": {"name": call["name"], "arguments": as_arguments(call["arguments"]) or {}}}
        for call in message.get("tool_calls", ())
    ]
    return dict(message.get("native") or plain | ({"tool_calls": calls} if calls else {}))


def _keep_alive(setting: str | int | None) -> str | float | None:
    """Ollama takes seconds as a number or a duration as text, but refuses seconds as text."""
    text = (os.environ.get("OLLAMA_KEEP_ALIVE", "") if setting is None else str(setting)).strip()
    if re.fullmatch(rf"[-+]?{_NUMBER}", text) and len(text) < 20:
        return float(text) if "." in text else int(text)
    if text and not re.fullmatch(rf"[-+]?(?:{_NUMBER}(?:ns|us|µs|ms|s|m|h))+", text):
        raise InputError(f"The keep-alive '{text}' is neither seconds (300, or -1 for ever) nor a duration (10m, 1h).")
    return text or None
