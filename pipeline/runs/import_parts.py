"""One model's answers in one file, and which of them belong to one run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import polars as pl

from pipeline.records.runs import Run, Subject
from pipeline.runs.planning import Scope
from pipeline.runs.stage_keys import imported_key
from pipeline.store.workspace import Workspace

_COMPARED_SETTINGS = ("temperature", "max_tokens", "seed", "system_prompt", "reasoning_effort")


@dataclass
class Part:
    scope: Scope
    subject: Subject
    scorer: str | None = None  # that the file was scored with, if not its suite's own
    keys: dict[str, dict[int, str]] = field(default_factory=dict)  # by task and repeat
    failed: set[str] = field(default_factory=set)  # the keys that stand for failed requests
    added: int = 0
    held: list[dict[str, Any]] = field(default_factory=list)  # rows that are not stored until they prove to be no copy

    def slots(self) -> Iterator[tuple[str, int, str]]:
        return ((id_, repeat, key) for id_, by_repeat in self.keys.items() for repeat, key in by_repeat.items())


def joined(parts: Sequence[Part]) -> list[Part]:
    """Parts with the same model and settings make one run, unless they answer one attempt differently."""
    wholes: list[Part] = []
    for part in parts:
        whole = next((whole for whole in wholes if _can_join(whole, part)), None)
        if whole is None:
            wholes.append(part)
            continue
        for id_, repeat, key in part.slots():
            if key not in part.failed or repeat not in whole.keys.get(id_, {}):
                whole.keys.setdefault(id_, {})[repeat] = key
        picked = tuple(sorted({*whole.scope.picked, *part.scope.picked}))
        whole.scope = replace(whole.scope, picked=picked, repeats=max(whole.scope.repeats, part.scope.repeats))
        whole.failed |= part.failed
        whole.added += part.added
        whole.held += part.held
    return wholes


def _can_join(whole: Part, part: Part) -> bool:
    def setup(each: Part) -> tuple[object, ...]:
        scope = each.scope
        return scope.source, scope.profile, bool(scope.picked), each.scorer, replace(each.subject, details={})

    return setup(whole) == setup(part) and all(
        (theirs := whole.keys.get(id_, {}).get(repeat, key)) == key or theirs in whole.failed or key in part.failed
        for id_, repeat, key in part.slots()
    )


def possible_originals(runs: Sequence[Run], scope: Scope, subject: Subject) -> list[Run]:
    """The runs that a file may be an export of. Bare answers name no settings, and are no export of a model's run."""
    stated = {name: value for name in _COMPARED_SETTINGS if (value := subject.settings.get(name)) is not None}
    return [
        run
        for run in runs
        if (run.subject.model, run.suite, run.source.options) == (subject.model, scope.suite.name, scope.source.options)
        and (subject.settings or run.subject.kind == "import")
        and (subject.model_revision in (None, run.subject.model_revision) or run.subject.model_revision is None)
        and all(
            value in (run.subject.settings.get(name), run.subject.sent_settings.get(name))
            or run.subject.kind == "baseline"
            for name, value in stated.items()
        )
    ]


def original_of(workspace: Workspace, part: Part) -> Run | None:
    """A run on the same tasks that already has every one of these answers."""
    answers = {key for _, _, key in part.slots()} - part.failed
    for run in possible_originals(workspace.runs.all(), part.scope, part.subject) if answers else ():
        plan = workspace.blobs.get_frame(run.plan)
        is_alike = (run.profile, run.picked) == (part.scope.profile, part.scope.picked)
        if (is_alike or set(plan["task_id"]) == set(part.keys)) and answers <= _keys_if_imported(workspace, run, plan):
            return run
    return None


def _keys_if_imported(workspace: Workspace, run: Run, plan: pl.DataFrame) -> set[str]:
    if run.subject.kind == "import":
        return set(plan["response_key"])
    stored = plan.join(
        workspace.responses.index("answer_hash", "finish_reason"), left_on="response_key", right_on="key"
    )
    rows = stored.select("task_id", "repeat_index", "answer_hash", "finish_reason").iter_rows()
    return {imported_key(run.subject.model, *row) for row in rows}
