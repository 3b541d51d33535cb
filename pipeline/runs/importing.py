"""Stores answers that were made elsewhere, and plans one run for each model among them."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.errors import InputError
from pipeline.inputs.values import IdMatcher
from pipeline.keys import hash_json
from pipeline.records.chat import Reply
from pipeline.records.runs import Subject
from pipeline.runs.import_parts import Part, joined, original_of, possible_originals
from pipeline.runs.planning import MAX_ATTEMPTS, Scope, build_plan, load_scope, save_run, warn_of_another_file
from pipeline.runs.stage_keys import imported_key
from pipeline.store.rows import failure_row, reply_row
from pipeline.store.table import PART_BYTES
from pipeline.store.workspace import Workspace
from pipeline.terminal import note

PROVIDER = "import"

_ROW_OVERHEAD_BYTES = 500


class ImportedAnswer(NamedTuple):
    place: str  # file and line, for errors
    model: str
    task_id: str
    repeat_index: int
    reply: Reply | None  # None: the request had failed
    error: str | None = None
    error_kind: str | None = None


class AnswerFile(NamedTuple):
    path: Path | str
    scope: Scope
    subject: Subject  # describes every run, apart from the model's name
    answers: Iterable[ImportedAnswer]
    scorer: str | None = None  # to keep, if the file was scored with another than its suite's own


@dataclass(frozen=True)
class Imported:
    run_id: str
    model: str
    suite: str
    answers: int
    added: int
    unanswered: int


def import_answers(workspace: Workspace, files: Iterable[AnswerFile]) -> Iterator[Imported]:
    """A file makes no run unless every answer in it is valid. The files before a faulty one still make theirs."""
    parts: list[Part] = []
    fault = None
    with workspace.lock("import", "another import"):
        try:
            for file in files:
                parts += _store(workspace, file)
        except InputError as error:
            fault = error
        imported = [_save(workspace, part) for part in joined(parts)]
    yield from imported
    if fault:
        raise fault


def _store(workspace: Workspace, file: AnswerFile) -> list[Part]:
    scope, answers, revision = file.scope, file.answers, file.subject.model_revision
    runs, may_be_copy = workspace.runs.all(), set()
    task_ids = {task.id for task in scope.suite.tasks}
    matcher, stored = IdMatcher(task_ids), set(workspace.responses.index()["key"])
    seen: dict[str, Part] = {}
    rows: list[dict[str, Any]] = []
    failures, size, known_failures = [], 0, set(workspace.failures.index()["key"])
    for answer in answers:
        task_id = matcher.find(answer.task_id)
        if task_id is None:
            cause = f"the suite {scope.suite.name} has no task {answer.task_id[:80]!r}; name the right one with --suite"
            raise InputError(f"{answer.place}: {cause}")
        if (answer.repeat_index + 1) * len(task_ids) > MAX_ATTEMPTS:
            raise InputError(
                f"{answer.place}: repeat_index is too large; a run holds {MAX_ATTEMPTS:,} attempts at most"
            )
        if answer.reply:
            row = reply_row("", answer.reply, revision)
        else:
            row = failure_row("", answer.error_kind or "imported", answer.error or "failed")
        content = row.get("answer_hash", "failed"), row.get("finish_reason")
        key = row["key"] = imported_key(answer.model, task_id, answer.repeat_index, *content)
        if (found := seen.get(answer.model)) is None:
            found = seen[answer.model] = Part(scope, replace(file.subject, model=answer.model), file.scorer)
            if any(run.subject.kind != "import" for run in possible_originals(runs, scope, found.subject)):
                may_be_copy.add(answer.model)
        if found.keys.setdefault(task_id, {}).setdefault(answer.repeat_index, key) != key:
            cause = f"a second answer to task {task_id}, repeat {answer.repeat_index}; give it another repeat_index"
            raise InputError(f"{answer.place}: {cause}")
        if answer.reply is None:
            found.failed.add(key)
            if key not in known_failures:
                failures.append(row)
        elif key not in stored and answer.model in may_be_copy:
            found.held.append(row)
        elif key not in stored:
            stored.add(key)
            rows.append(row)
            found.added += 1
            if (size := size + len(answer.reply.content) + _ROW_OVERHEAD_BYTES) >= PART_BYTES:
                workspace.responses.append(workspace.responses.frame(rows))
                rows, size = [], 0
    workspace.responses.append(workspace.responses.frame(rows))
    workspace.failures.append(workspace.failures.frame(failures))
    if not seen:
        raise InputError.at(file.path, None, "the file holds no answers")
    return list(seen.values())


def _save(workspace: Workspace, part: Part) -> Imported:
    subject = part.subject
    scope = part.scope = _whole_scope(workspace, part)
    keys = sorted(key for _, _, key in part.slots())
    content = hashlib.sha256()
    for key in keys:
        content.update(key.encode())
    run_id = scope.run_id([PROVIDER, content.hexdigest(), hash_json(dict(subject.settings))])
    run = workspace.runs.get(run_id)
    if run is None and (original := original_of(workspace, part)):
        note(f"Run {original.run_id} already has these answers, so no second run is made.")
        unanswered = workspace.blobs.get_frame(original.plan)["response_key"].null_count()
        return Imported(original.run_id, subject.model, scope.suite.name, len(keys), 0, unanswered)
    held = list({row["key"]: row for row in part.held}.values())
    workspace.responses.append(workspace.responses.frame(held))
    if run:
        # Planning it again would tie old answers to prompts that may have changed since.
        warn_of_another_file(workspace, run, scope.source)
        workspace.runs.update(run, lambda stored: replace(stored, source=scope.source))
        plan = workspace.blobs.get_frame(run.plan)
    else:
        plan = build_plan(scope, lambda task, repeat: part.keys.get(task.id, {}).get(repeat))
        run = save_run(workspace, run_id, subject, scope, plan)
    if part.scorer and not run.scorings:
        workspace.runs.update(run, lambda stored: replace(stored, scorer=part.scorer))
    added = part.added + len(held)
    return Imported(run_id, subject.model, scope.suite.name, len(keys), added, plan["response_key"].null_count())


def _whole_scope(workspace: Workspace, part: Part) -> Scope:
    """With every repeat that was answered, and the picked questions of every file that was joined."""
    scope = part.scope
    repeats = max(scope.repeats, 1 + max(max(by_repeat) for by_repeat in part.keys.values()))
    if len(scope.picked) > len({task.id for task in scope.suite.tasks}):
        whole = load_scope(workspace, scope.source, scope.profile, (), repeats)
        is_whole = {task.id for task in whole.suite.tasks} == set(scope.picked)
        return whole if is_whole else load_scope(workspace, scope.source, scope.profile, scope.picked, repeats)
    if any(task.nonce is not None for task in scope.suite.tasks):
        return load_scope(workspace, scope.source, scope.profile, scope.picked, repeats)
    return replace(scope, repeats=repeats)
