"""A small model that runs on this machine, on CTranslate2."""

import asyncio
import json
import secrets
import sys
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from pipeline.errors import InputError, MissingExtra, RequestFailed, SetupError
from pipeline.inputs.values import Json
from pipeline.keys import hash_json
from pipeline.providers.contract import Session
from pipeline.providers.local_files import COMPUTE_TYPE, DEFAULT_MODEL, converted_folder, find_model
from pipeline.records.chat import ChatRequest, ModelConfig, ModelIdentity, Reply

if TYPE_CHECKING:
    from pipeline.providers.local_prompts import ChatFormat

_EXTRA_MODULES = ("ctranslate2", "huggingface_hub", "ml_dtypes", "safetensors", "tokenizers")
_WORKER_SCRIPT = Path(__file__).with_name("local_worker.py")


class _Model(NamedTuple):
    folder: Path
    chat_format: "ChatFormat"
    revision: str


class Local:
    endpoint = None
    default_concurrency = 1

    def __init__(self, config: ModelConfig) -> None:
        if config.endpoint or config.extra_body or config.reasoning_effort:
            raise InputError("The local provider takes no endpoint, extra body or reasoning effort.")
        if not all(map(find_spec, _EXTRA_MODULES)):
            raise MissingExtra("local", "The local provider")
        self._config = config
        # One answer at a time, so that a high concurrency cannot fill the memory with copies of the model.
        self._turn_on = cache(lambda loop: asyncio.Lock())

    def list_models(self) -> list[Mapping[str, Any]]:
        return [{"id": DEFAULT_MODEL}]

    def check(self) -> ModelIdentity:
        import ctranslate2

        return ModelIdentity(None, self._model.revision, server_version=f"CTranslate2 {ctranslate2.__version__}")

    def session(self) -> AbstractAsyncContextManager[Session]:
        return nullcontext(self)

    async def chat(self, request: ChatRequest) -> Reply:
        config, model = self._config, self._model
        if request.tools:
            raise RequestFailed("no_tools", "The local provider has no native tool calls.")
        chat_format = model.chat_format
        prompt = chat_format.tokens(request.messages)
        if not 0 < len(prompt) < chat_format.context_size:
            cause = f"The prompt has {len(prompt)} tokens, and the model's context holds {chat_format.context_size}."
            raise RequestFailed("context", cause)
        job = {
            "folder": str(model.folder),
            "compute_type": COMPUTE_TYPE,
            "prompt": prompt,
            "limit": min(config.max_tokens, chat_format.context_size - len(prompt)),
            "stop_ids": chat_format.stop_ids,
            "temperature": config.temperature,
            "seed": secrets.randbits(31) if request.seed is None else int(hash_json(request.seed), 16) % 2**31,
        }
        async with self._turn_on(asyncio.get_running_loop()):
            ids = await _generate(job, config.timeout_s)
        is_finished = bool(ids) and ids[-1] in chat_format.stop_ids
        return Reply(
            content=chat_format.text(ids[:-1] if is_finished else ids),
            finish_reason="stop" if is_finished else "length",
            actual_model=config.model,
            prompt_tokens=len(prompt),
            completion_tokens=len(ids),
        )

    @cached_property
    def _model(self) -> _Model:
        from pipeline.providers.local_conversion import convert
        from pipeline.providers.local_prompts import ChatFormat

        try:
            files = find_model(self._config.model)
            folder = converted_folder(files, convert)
            return _Model(folder, ChatFormat(files.folder), f"{files.version}+{COMPUTE_TYPE}")
        except OSError as error:
            raise SetupError(f"Cannot prepare the local model: {error}") from None


async def _generate(job: Json, deadline_s: float) -> list[int]:
    try:
        # In a session of its own: Ctrl-C goes to redgrade, which then ends the worker.
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", _WORKER_SCRIPT, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, start_new_session=True
        )
    except OSError as error:
        raise SetupError(f"Cannot run the local model: {error}") from None
    try:
        output, _ = await asyncio.wait_for(process.communicate(json.dumps(job).encode()), deadline_s)
    except TimeoutError:
        raise RequestFailed("timeout", f"No complete answer within {deadline_s:g} s.") from None
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if not output.endswith(b"\n"):
        raise SetupError("The local model's process ended, perhaps for lack of memory. Free some and run again.")
    result = json.loads(output)
    if "error" in result:
        raise SetupError(f"Cannot run the model in {job['folder']}: {result['error']}")
    return list(result["ids"])
