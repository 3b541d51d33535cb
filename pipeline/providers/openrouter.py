"""OpenRouter, which spreads one model name over several hosts."""

import os
import re
from collections.abc import Mapping
from typing import Any

from pipeline.errors import SetupError
from pipeline.inputs.values import Json, as_count, as_list, as_object
from pipeline.keys import hash_json
from pipeline.providers.adapting import Sent
from pipeline.providers.openai import OpenAICompatible
from pipeline.providers.problems import Cause, find_problem
from pipeline.records.chat import ChatRequest, ModelConfig, ModelIdentity

_SITE_VARIABLES = {"HTTP-Referer": "OPENROUTER_SITE_URL", "X-Title": "OPENROUTER_SITE_NAME"}
_COMPRESSION = "context-compression"
# Our settings, and what a model's list of supported parameters calls them.
_PARAMETERS = {
    "temperature": "temperature",
    "seed": "seed",
    "reasoning_effort": "reasoning",
    "json_schema": "structured_outputs",
}
_VARIANT = re.compile(r"(?::[a-z]+)*(?:@preset/.*)?$")  # such as :free or :nitro


class OpenRouter(OpenAICompatible):
    title = "OpenRouter"
    key_variable = "OPENROUTER_API_KEY"
    default_url = "https://openrouter.ai/api/v1"
    start_hint = "Check the network"
    prefixes = ("/api/v1", "/v1", "")

    def __init__(self, config: ModelConfig) -> None:
        site = {header: " ".join(os.environ.get(variable, "").split()) for header, variable in _SITE_VARIABLES.items()}
        super().__init__(config, {header: value for header, value in site.items() if value})
        self._plain_name = _VARIANT.sub("", config.model, count=1)
        self.accepted_names.append(self._plain_name)

    def check(self) -> ModelIdentity:
        if not self.key:
            raise SetupError(f"OpenRouter needs an API key: set {self.key_variable} or pass --api-key.")
        identity = super().check()
        # The model list is public, so it proves nothing about the key.
        problem = find_problem(self.look_up(f"{self.base}/key"))
        if problem and problem.cause is Cause.KEY and problem.status == 401:
            raise self.setup_error(problem)
        return identity

    def find_entry(self, models: list[Mapping[str, Any]]) -> Mapping[str, Any] | None:
        if self.config.model.startswith("@preset/"):
            return {"id": self.config.model}
        plain = (entry for entry in models if entry["id"] == self._plain_name)
        return super().find_entry(models) or next(plain, None)

    def is_own_name(self, answered: str) -> bool:
        is_router = self.config.model.startswith(("openrouter/", "@preset/", "~"))
        return is_router or super().is_own_name(_VARIANT.sub("", answered[:1000], count=1))

    def learn_limits(self, entry: Mapping[str, Any]) -> None:
        if isinstance(supported := entry.get("supported_parameters"), list):
            self.settings.leave_out_defaults(ours for ours, theirs in _PARAMETERS.items() if theirs not in supported)
        if (reasoning := as_object(entry.get("reasoning"))).get("mandatory") is True:
            self.settings.require_reasoning(as_list(reasoning.get("supported_efforts")))
        most_output = as_object(entry.get("top_provider")).get("max_completion_tokens")
        self.settings.limit(as_count(most_output), as_count(entry.get("context_length")))

    def chat_body(self, request: ChatRequest, sent: Sent) -> Json:
        body = super().chat_body(request, sent)
        if effort := body.pop("reasoning_effort"):
            body["reasoning"] = {"effort": effort}
        if sent.json_schema is not None:
            body["provider"] = {"require_parameters": True}  # Some hosts would ignore the schema.
        if request.is_conversation:
            # A conversation's cache lies with one host, and Claude caches only when asked.
            body["session_id"] = hash_json([request.messages[0]["content"], request.seed])
            body["cache_control"] = {"type": "ephemeral"} if "anthropic/" in self.config.model else None
        return body

    def chat_call(self, request: ChatRequest, sent: Sent) -> tuple[str, Json]:
        path, body = super().chat_call(request, sent)
        plugins = as_list(body.get("plugins"))
        # Left on, it drops the middle of a long prompt with no warning.
        if all(as_object(plugin).get("id") != _COMPRESSION for plugin in plugins):
            body["plugins"] = [*plugins, {"id": _COMPRESSION, "enabled": False}]
        return path, body
