"""What enters each key, and so what makes a stored result stale."""

from collections.abc import Callable, Mapping

import polars as pl

from pipeline.keys import hash_json, hash_pair, hash_text
from pipeline.records.jobs import Limits
from pipeline.records.tasks import Case, Task
from pipeline.store.fields import to_document

_CHUNK_ROWS = 100_000


def instance_hash(task: Task) -> str | None:
    """A held-out answer belongs to one instance. Other scripts may run on any cases."""
    return None if task.nonce is None else hash_json([task.ref, [case.inputs_hash for case in task.cases]])


def imported_key(model: str, task_id: str, repeat_index: int, answer_hash: str, finish_reason: str | None) -> str:
    answer = f"{answer_hash}/cut" if finish_reason == "length" else answer_hash
    return hash_json(["imported", model, task_id, repeat_index, answer])


def sanitizer_hash(task: Task, harness: Callable[[str], str] | None, versions: Mapping[str, str]) -> str:
    """Paired with an answer's hash, the key of its sanitized script."""
    if harness:
        return hash_text(harness(""))
    return hash_json([task.language or "", versions["extractor"], versions["policy"]])


def limits_for(task: Task) -> Limits:
    return Limits(cpu_s=float(task.timeout_s))


def case_hash(task: Task, case: Case, versions: Mapping[str, str]) -> str:
    """Paired with a script's hash, the key of its execution."""
    return hash_json([case.inputs_hash, to_document(limits_for(task)), versions["image"]])


def grading_hash(task: Task, checker_version: str, is_agent: bool) -> str:
    """Paired with the hash of the evidence, the key of a score."""
    version = f"{checker_version}/agent" if is_agent else checker_version
    return hash_json([task.prompt, dict(task.spec), [case.truth for case in task.cases], version])


def pair_keys(first: pl.Series, second: pl.Series) -> pl.Series:
    """Row by row; null where either is null."""
    keys = pl.Series(dtype=pl.String)
    for start in range(0, len(first), _CHUNK_ROWS):
        pairs = zip(first.slice(start, _CHUNK_ROWS).to_list(), second.slice(start, _CHUNK_ROWS).to_list(), strict=True)
        keys.append(pl.Series([hash_pair(a, b) if a and b else None for a, b in pairs], dtype=pl.String))
    return keys
