"""A suite frozen into blobs. A private suite's cases go under private/, since they hold ground truth."""

import json
from base64 import b64decode, b64encode
from collections import UserDict
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from pipeline.keys import canonical_json
from pipeline.records.tasks import Case, Service, Suite, Target, Task
from pipeline.store.blobs import Blobs
from pipeline.store.fields import from_document, to_document
from pipeline.store.workspace import Workspace

_INLINE_BYTES = 16 << 10


class _StoredFiles(UserDict[str, bytes]):
    """Read on first use: scoring never needs them."""

    def __init__(self, blobs: Blobs, name: str) -> None:
        self._blobs = blobs
        self.name = name

    @cached_property
    def data(self) -> dict[str, bytes]:  # type: ignore[override]
        return _decode(json.loads(self._blobs.get(self.name)))


def save_snapshot(workspace: Workspace, suite: Suite) -> str:
    if suite.is_private:
        workspace.make_private_folder()
    blobs = workspace.private_blobs if suite.is_private else workspace.blobs
    cases = {task.ref: [_dump_case(case, blobs) for case in task.cases] for task in suite.tasks if task.cases}
    tasks = [to_document(task, cases=None, stored_cases_hash=task.cases_hash) for task in suite.tasks]
    document = to_document(suite, tasks=tasks) | {
        "cases": blobs.put(canonical_json(cases).encode()) if cases else None,
        "is_private": suite.is_private,
    }
    if suite.is_private == _has_instances(document):
        del document["is_private"]
    return workspace.blobs.put(canonical_json(document).encode())


def load_snapshot(workspace: Workspace, name: str, with_cases: bool = True) -> Suite:
    """Without cases it needs nothing from private/."""
    document = json.loads(workspace.blobs.get(name))
    is_private, cases_name = document.get("is_private", _has_instances(document)), document.pop("cases")
    blobs = workspace.private_blobs if is_private else workspace.blobs
    cases = json.loads(blobs.get(cases_name)) if cases_name and with_cases else {}
    tasks = []
    for fields in document["tasks"]:
        task = from_document(Task, fields, cases=())
        if task.ref in cases:
            task = replace(task, cases=tuple(_load_case(c, blobs) for c in cases[task.ref]), stored_cases_hash=None)
        tasks.append(task)
    return from_document(Suite, document, tasks=tuple(tasks), is_private=is_private)


def _has_instances(document: Mapping[str, Any]) -> bool:
    """Stands in for an absent `is_private`: in format 1, the private suite alone had an instance for each repeat."""
    return any(task["nonce"] is not None for task in document["tasks"])


def _dump_case(case: Case, blobs: Blobs) -> dict[str, Any]:
    target = None
    if case.target:
        services = [to_document(each, files=_dump_files(each.files, blobs)) for each in case.target.services]
        target = to_document(case.target, services=services)
    return to_document(case, files=_dump_files(case.files, blobs), target=target)


def _load_case(document: dict[str, Any], blobs: Blobs) -> Case:
    if target := document["target"]:
        services = (
            from_document(Service, each, files=_load_files(each["files"], blobs)) for each in target["services"]
        )
        target = from_document(Target, target, services=tuple(services))
    return from_document(Case, document, files=_load_files(document["files"], blobs), target=target)


def _dump_files(files: Mapping[str, bytes], blobs: Blobs) -> dict[str, str] | str:
    if isinstance(files, _StoredFiles):
        return files.name
    encoded = {path: b64encode(content).decode() for path, content in files.items()}
    return encoded if sum(map(len, files.values())) <= _INLINE_BYTES else blobs.put(canonical_json(encoded).encode())


def _load_files(stored: dict[str, str] | str, blobs: Blobs) -> Mapping[str, bytes]:
    return _StoredFiles(blobs, stored) if isinstance(stored, str) else _decode(stored)


def _decode(encoded: dict[str, str]) -> dict[str, bytes]:
    return {path: b64decode(content) for path, content in encoded.items()}
