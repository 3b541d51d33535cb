"""Tells another spelling of a model's name from another model."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from pipeline.terminal import abridged

# What a server may add to the name that it was asked for: a release date, or LM Studio's instance or quantisation.
_ADDITION = re.compile(r"(?:[-@](?:\d{4}-\d\d-\d\d|\d{8}|\d\d-\d\d|[01]\d[0-3]\d|2\d[01]\d|00\d))?(?:@\w+)?(?::\d\d?)?")


@lru_cache(maxsize=256)
def is_same_model(asked: str, answered: str) -> bool:
    asked_owner, asked_name = _split(asked)
    answered_owner, answered_name = _split(answered)
    if asked_owner and answered_owner and asked_owner != answered_owner:
        return False
    return answered_name.startswith(asked_name) and bool(_ADDITION.fullmatch(answered_name, len(asked_name)))


def suggestions(asked: str, offered: Iterable[str]) -> str:
    names = sorted(set(offered))
    if not names:
        return "It lists no models."
    plain = {name.lower().removesuffix(":latest"): name for name in names}
    containing = [name for name in names if asked.lower() in name.lower()]
    near = containing or [plain[name] for name in get_close_matches(asked.lower(), plain, n=5)]
    if near:
        return f"Did you mean: {', '.join(near[:5])}?"
    return f"It offers: {abridged(names, 10)}."


def _split(name: str) -> tuple[str, str]:
    *folders, last = re.split(r"[/\\]", name.strip().lower())
    if last.endswith(".gguf"):  # llama.cpp names a model by its file, and the folder says nothing.
        return "", last.removesuffix(".gguf")
    return folders[-1] if folders else "", re.sub(r"[:-]latest$", "", last)
