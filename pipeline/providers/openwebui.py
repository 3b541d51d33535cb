"""Open WebUI, whose own chat route drops top-level sampling settings for models that Ollama serves."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pipeline.errors import RequestFailed
from pipeline.inputs.values import Json, as_list, as_object, as_text, scalars
from pipeline.providers.adapting import Sent
from pipeline.providers.bodies import merged
from pipeline.providers.ollama import OllamaJoiner, OllamaRequests, find_tagged, read_ollama_reply
from pipeline.providers.openai import OpenAICompatible
from pipeline.providers.streams import Joiner
from pipeline.records.chat import ChatRequest, ModelConfig, ModelIdentity, Reply


class OpenWebUI(OpenAICompatible):
    title = "Open WebUI"
    key_variable = "OPENWEBUI_API_KEY"
    default_url = "http://localhost:3000"
    default_concurrency = 1
    prefixes = ("/api",)
    may_lack_model_list = False

    def __init__(self, config: ModelConfig) -> None:
        super().__init__(config)
        self._name = config.model
        self._ollama_requests = OllamaRequests(config)
        self._is_ollama_model = False
        self._native_path: str | None = None
        self._context: int | None = None

    def find_entry(self, models: list[Mapping[str, Any]]) -> Mapping[str, Any] | None:
        return find_tagged(self.config.model, models) or super().find_entry(models)

    def identify(self, entry: Mapping[str, Any]) -> ModelIdentity:
        self._name = entry["id"]  # Open WebUI does not add `:latest` by itself.
        self.accepted_names += filter(None, [as_text(as_object(entry.get("info")).get("base_model_id"))])
        self._is_ollama_model = entry.get("owned_by") == "ollama" or "ollama" in entry
        self._native_path = self._find_native_path() if self._is_ollama_model else None
        if digest := as_text(as_object(entry.get("ollama")).get("digest")):
            return ModelIdentity(self.endpoint, digest, listing=entry)
        return super().identify(entry)

    def chat_call(self, request: ChatRequest, sent: Sent) -> tuple[str, Json]:
        if self._native_path:
            return self._native_path, {**self._ollama_requests.body(request, sent), "model": self._name}
        path, body = super().chat_call(request, sent)
        if self._is_ollama_model:
            native = self._ollama_requests.body(request, sent)
            lifted = {name: native.get(name) for name in ("keep_alive", "think")}
            # Versions differ in which of the two they read.
            body["options"] = body["params"] = merged(lifted | native["options"], as_object(body.get("params")))
            self._context = body["options"].get("num_ctx")
        else:
            body["params"] = merged(scalars(body, "temperature", "seed", "max_tokens"), as_object(body.get("params")))
        return path, {**body, "model": self._name}

    def joiner(self) -> Joiner:
        return OllamaJoiner() if self._native_path else super().joiner()

    def read_reply(self, data: Json) -> Reply:
        if self._native_path:
            return read_ollama_reply(data)
        reply, usage = super().read_reply(data), as_object(data.get("usage"))
        if reply.content and usage.get("eval_count") == 0 and usage.get("total_duration") == 0:
            # This is all that is left of Ollama's `done: false`.
            return replace(reply, status="aborted", finish_reason=None, prompt_tokens=None, completion_tokens=None)
        if reply.prompt_tokens and reply.prompt_tokens == self._context:
            message = f"The prompt was cut to the context size of {self._context} tokens."
            raise RequestFailed("context", message, may_be_billed=True)
        return reply

    def _find_native_path(self) -> str | None:
        """Open WebUI's relay to Ollama loses nothing, but an administrator may have closed it."""
        relay = self.base.removesuffix("/api") + "/ollama/api"
        models = as_list(as_object(self.look_up(f"{relay}/tags").data).get("models"))
        return f"{relay}/chat" if any(as_object(entry).get("model") == self._name for entry in models) else None
