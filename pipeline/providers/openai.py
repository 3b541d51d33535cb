"""Any server that speaks OpenAI's chat completions, such as llama.cpp or vLLM."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar

from pipeline.inputs.values import Json, as_count, as_list, as_text
from pipeline.providers.adapting import Sent
from pipeline.providers.bodies import merged
from pipeline.providers.chat_completions import CompletionJoiner, function_tool, read_completion, wire_message
from pipeline.providers.endpoints import parse_endpoint, split_suffix
from pipeline.providers.names import is_same_model
from pipeline.providers.server import NoModelList, ServerProvider
from pipeline.providers.streams import Joiner
from pipeline.records.chat import ChatRequest, ModelConfig, ModelIdentity, Reply

_DEPLOYMENT = "/openai/deployments/"


class OpenAICompatible(ServerProvider):
    title = "the server"
    key_variable = "OPENAI_API_KEY"
    default_concurrency = 8
    chat_path: ClassVar[str] = "/chat/completions"
    prefixes: ClassVar[tuple[str, ...]] = ("/v1", "")  # where the API may sit, the usual place first
    may_lack_model_list: ClassVar[bool] = True

    def __init__(self, config: ModelConfig, headers: Mapping[str, str] | None = None) -> None:
        address = parse_endpoint(config.endpoint) if config.endpoint else None
        self._is_azure = bool(address and (_DEPLOYMENT in address.path or address.origin.endswith(".azure.com")))
        if self._is_azure and not self.key_header:
            self.key_header = "api-key"
        super().__init__(config, headers)
        given, chat_path = split_suffix(self.address.path, [self.chat_path])
        root, prefix = split_suffix(given, self.prefixes)
        is_versioned = not prefix and re.search(r"/v\d", root)  # such as /v1beta/openai
        usual = given if is_versioned else root + self.prefixes[0]
        self.endpoint = self.address.public_name(usual)
        self.base = given if prefix or chat_path or _DEPLOYMENT in given else usual
        self._bases = list(dict.fromkeys([self.base, *(root + other for other in self.prefixes)]))

    def list_models(self) -> list[Mapping[str, Any]]:
        errors = []
        for base in self._bases:
            try:
                models = self.fetch_models(f"{base}/models", "data")
            except NoModelList as error:
                errors.append(error)
            else:
                self.base = base
                return models
        raise errors[0]

    def check(self) -> ModelIdentity:
        try:
            models = [] if self._is_azure else self.list_models()
        except NoModelList as error:
            if not (self.may_lack_model_list and error.is_absent):
                raise
            models = []
        # Azure lists what could be deployed, and not the deployments, which have names of their own.
        self._is_azure |= any("lifecycle_status" in entry for entry in models) and not self.find_entry(models)
        if self._is_azure or (not models and self.may_lack_model_list):
            return ModelIdentity(self.endpoint, None, "the server does not list its models")
        entry = self.find_entry(models)
        if entry is None:
            raise self.unknown_model(models)
        self.accepted_names += _names_of(entry)
        self.learn_limits(entry)
        return self.identify(entry)

    def learn_limits(self, entry: Mapping[str, Any]) -> None:
        self.settings.limit(context=as_count(entry.get("max_model_len") or entry.get("max_context_length")))

    def is_own_name(self, answered: str) -> bool:
        return self._is_azure or super().is_own_name(answered)

    def find_entry(self, models: list[Mapping[str, Any]]) -> Mapping[str, Any] | None:
        """The exact name, else an alias, a model file's name or a name without its owner."""
        asked = self.config.model
        exact = [entry for entry in models if entry["id"] == asked]
        alike = (entry for entry in models if any(_is_listed_as(asked, name) for name in _names_of(entry)))
        declared = (entry for entry in models if entry["id"] == self.config.revision)
        return exact[0] if exact else next(alike, None) or next(declared, None)

    def identify(self, entry: Mapping[str, Any]) -> ModelIdentity:
        return ModelIdentity(self.endpoint, None, "the server gives no hash of the model's weights", listing=entry)

    def chat_call(self, request: ChatRequest, sent: Sent) -> tuple[str, Json]:
        return self.base + self.chat_path, merged(self.chat_body(request, sent), self.config.extra_body)

    def chat_body(self, request: ChatRequest, sent: Sent) -> Json:
        schema = {"name": "verdict", "strict": True, "schema": sent.json_schema}
        return {
            "model": self.config.model,
            "messages": list(map(wire_message, request.messages)),
            "stream": bool(sent.stream),
            "stream_options": {"include_usage": True} if sent.stream_options else None,
            "temperature": sent.temperature,
            sent.cap_name: sent.max_tokens,
            "seed": sent.seed,
            "reasoning_effort": sent.reasoning_effort,
            "tools": list(map(function_tool, request.tools)) or None,
            "response_format": None if sent.json_schema is None else {"type": "json_schema", "json_schema": schema},
        }

    def joiner(self) -> Joiner:
        return CompletionJoiner()

    def read_reply(self, data: Json) -> Reply:
        return read_completion(data)


def _names_of(entry: Mapping[str, Any]) -> list[str]:
    names = [entry["id"], entry.get("canonical_slug"), *as_list(entry.get("aliases"))]
    return list(filter(None, map(as_text, names)))


def _is_listed_as(asked: str, listed: str) -> bool:
    is_wildcard = listed.endswith("*") and asked.startswith(listed[:-1])
    return is_wildcard or is_same_model(asked, listed)
