"""Turns messages into an embedded model's tokens, and its tokens into text."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from jinja2 import TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from tokenizers import Tokenizer

from pipeline.errors import SetupError
from pipeline.inputs.values import as_count, as_list, as_object, as_text, encodable
from pipeline.providers.local_files import read_json
from pipeline.records.chat import Message

_USUAL_CONTEXT = 8192


class ChatFormat:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._tokenizer = load_tokenizer(folder)
        settings, config = read_json(folder / "tokenizer_config.json"), read_json(folder / "config.json")
        self._special = {name: _token_text(settings.get(name)) for name in ("bos_token", "eos_token")}
        self._template = _template_text(folder, settings.get("chat_template"))
        sizes = (config.get("max_position_embeddings"), settings.get("model_max_length"))
        self.context_size = next(filter(None, map(as_count, sizes)), _USUAL_CONTEXT)
        declared = read_json(folder / "generation_config.json").get("eos_token_id", config.get("eos_token_id"))
        stops = [*(as_list(declared) or [declared]), self._tokenizer.token_to_id(self._special["eos_token"])]
        self.stop_ids = sorted({stop for stop in stops if isinstance(stop, int)})
        if not self.stop_ids:
            raise SetupError(f"The model in {folder} names no end token (eos_token in tokenizer_config.json).")

    def tokens(self, messages: Sequence[Message]) -> list[str]:
        # A template is code that came with the model.
        sandbox = ImmutableSandboxedEnvironment(
            trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
        )
        try:
            text = sandbox.from_string(self._template).render(
                messages=list(map(dict, messages)), add_generation_prompt=True, raise_exception=_refuse, **self._special
            )
        except (TemplateError, TypeError, ValueError, ArithmeticError, RecursionError) as error:
            raise SetupError(f"The chat template in {self._folder} failed: {error}") from None
        return list(self._tokenizer.encode(encodable(text), add_special_tokens=False).tokens)

    def text(self, ids: Sequence[int]) -> str:
        return str(self._tokenizer.decode(ids))


def load_tokenizer(folder: Path) -> Any:
    try:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    except Exception as error:  # The library raises nothing narrower.
        raise SetupError(f"Cannot read {folder / 'tokenizer.json'}: {error}") from None
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer


def _template_text(folder: Path, declared: Any) -> str:
    if (path := folder / "chat_template.jinja").is_file():
        return path.read_text("utf-8", "replace")
    named = {entry.get("name"): entry.get("template") for entry in map(as_object, as_list(declared))}
    if template := as_text(declared) or as_text(named.get("default")):
        return template
    raise SetupError(f"The model in {folder} has no chat template. Use its instruction-tuned release.")


def _token_text(token: Any) -> str:
    return as_text(token) or as_text(as_object(token).get("content")) or ""


def _refuse(message: str) -> NoReturn:
    raise TemplateError(message)
