"""Finds an embedded model's files, downloading them if need be, and keeps one converted copy."""

import hashlib
import json
import logging
import os
import re
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pipeline.errors import SetupError
from pipeline.files import locked
from pipeline.inputs.values import Json, as_object
from pipeline.keys import hash_json
from pipeline.terminal import note

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
COMPUTE_TYPE = "int8"

_ALIASES = ("smollm2", "smollm2-135m", "smollm2-135m-instruct", DEFAULT_MODEL.lower())
_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_FILES = ["*config.json", "tokenizer.json", "chat_template.jinja", "model*.safetensors"]
_CONVERTED_FILES = ["model.bin", "*vocabulary.*"]
_CONVERTER_VERSION = 1


@dataclass(frozen=True)
class ModelFiles:
    folder: Path
    version: str  # the hub's commit, or a hash of the files


def find_model(name: str) -> ModelFiles:
    folder = Path(os.path.expanduser(name))
    if name.lower() in _ALIASES and not _is_complete(folder):
        return _from_hub(DEFAULT_MODEL)
    if os.path.isdir(folder):
        return ModelFiles(_completed(folder), _content_hash(folder))
    if _HUB_ID.fullmatch(name):
        return _from_hub(name)
    raise SetupError(f"The local model '{name}' is not smollm2, a Hugging Face id (owner/name) or an existing folder.")


def converted_folder(files: ModelFiles, convert: Callable[[Path, Path], None]) -> Path:
    if (files.folder / "model.bin").is_file():
        return files.folder
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "redgrade" / "models"
    target = cache / f"{files.version}-{COMPUTE_TYPE}-v{_CONVERTER_VERSION}"
    if target.is_dir():
        return target
    with locked(Path(f"{target}.lock")):
        if not target.is_dir():
            note(f"Converting the model into {cache}. This happens once.")
            partial = Path(f"{target}.partial")
            partial.mkdir(exist_ok=True)
            try:
                convert(files.folder, partial)
                partial.rename(target)
            finally:
                shutil.rmtree(partial, ignore_errors=True)
    return target


def read_json(path: Path) -> Json:
    """Empty if there is no such file."""
    try:
        return as_object(json.loads(path.read_bytes()))
    except FileNotFoundError:
        return {}
    except ValueError as error:
        raise SetupError(f"{path} is not valid JSON: {error}.") from None


def _from_hub(name: str) -> ModelFiles:
    """A downloaded copy wins over the hub's newest, so that the revision, and with it the cache, stays the same."""
    from huggingface_hub import snapshot_download, try_to_load_from_cache
    from huggingface_hub.utils.tqdm import disable_progress_bars

    with suppress(ValueError):
        config = try_to_load_from_cache(name, "config.json")
        if isinstance(config, str) and _is_complete(folder := Path(config).parent):
            return ModelFiles(folder, folder.name)
    if not sys.stderr.isatty():
        disable_progress_bars()
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    note(f"Downloading {name} from Hugging Face. This happens once.")
    try:
        folder = Path(snapshot_download(name, allow_patterns=_FILES))
    except Exception as error:  # The hub's client raises the errors of whichever HTTP library its version uses.
        raise SetupError(
            f"Cannot download {name} from Hugging Face ({type(error).__name__}). "
            "Check the name and the network, or name a folder that holds the model."
        ) from None
    return ModelFiles(_completed(folder), folder.name)


def _is_complete(folder: Path) -> bool:
    if not all(os.path.isfile(folder / name) for name in ("config.json", "tokenizer.json", "tokenizer_config.json")):
        return False
    shards = list(folder.glob("model*.safetensors"))
    numbered = re.search(r"-of-(\d+)", shards[0].name) if shards else None
    return (folder / "model.bin").is_file() or len(shards) >= (int(numbered[1]) if numbered else 1)


def _completed(folder: Path) -> Path:
    if not _is_complete(folder):
        raise SetupError(
            f"{folder} holds no complete model. It needs config.json, tokenizer.json, tokenizer_config.json, "
            "and model.safetensors or CTranslate2's model.bin."
        )
    return folder


def _content_hash(folder: Path) -> str:
    digests = {}
    for pattern in _FILES + _CONVERTED_FILES:
        for path in folder.glob(pattern):
            with path.open("rb") as file:
                digests[path.name] = hashlib.file_digest(file, "sha256").hexdigest()
    return hash_json(digests)
