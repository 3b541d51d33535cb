"""Loads a suite from JSON Lines, a YAML file or a folder of YAML files, and reports every fault in it at once."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError, create_model

from pipeline import plugins
from pipeline.checkers.contract import Checker
from pipeline.checkers.registry import DESCRIBED_FORMAT, is_checker, load_checker
from pipeline.checkers.scripts import ScriptChecker
from pipeline.errors import InputError
from pipeline.inputs.entries import OWN_PREFIX, Entry, Reading, describe_faults
from pipeline.inputs.file_kinds import binary_kind, holds_json, unknown_file
from pipeline.inputs.json_records import Record, json_records
from pipeline.inputs.text import open_text
from pipeline.inputs.values import with_field_names
from pipeline.inputs.yaml_document import as_json, read_yaml
from pipeline.keys import hash_bytes, hash_json
from pipeline.records.tasks import Case, Suite, Task
from pipeline.suites.answer_notes import with_answer_note
from pipeline.suites.question_sets.loading import question_suite
from pipeline.suites.question_sets.rows import question_rows
from pipeline.suites.schemas import (
    CaseEntry,
    Manifest,
    Question,
    QuestionV2,
    ScriptEntry,
    ScriptTask,
    TaskEntry,
    TextEntry,
)
from pipeline.terminal import warn

MAX_SUITE_BYTES = 256 << 20

_MAX_FAULTS_SHOWN = 20
_SUITE_FIELDS = {"record_type", "rubric", "cases", "fields"}
_ACCEPTED = (
    "A suite is JSON Lines or YAML that starts with a manifest, or JSON, CSV or TSV with a question, its options and "
    "its key (answer, solution or GT) in each row. Answers and logs go to `redgrade import`."
)
_YAML_SUFFIXES = (".yaml", ".yml")

E = TypeVar("E", bound=Entry)
_Format = tuple[type[TaskEntry], Callable[[Any], Task]]  # the model of a task's record, and what makes a task of it


def load_suite_file(path: Path, reserved_names: tuple[str, ...] = ()) -> Suite:
    if _lacks_manifest(path):
        if not (rows := question_rows(path)):
            raise unknown_file(path, _ACCEPTED)
        return question_suite(path, rows, reserved_names)
    files = _files_of(path)
    records = [record for file in files for record in _records(file)]
    if not records:
        raise InputError.at(path, None, "the suite is empty")
    manifest = _manifest(records[0], reserved_names)
    entry_type, as_task = _format(manifest.format, records[0])
    tasks, faults = [], []
    first_seen: dict[str, Record] = {}
    reading = Reading(files[0].parent)
    for record in records[1:]:
        already = len(reading.unknown)
        try:
            if _record_type(record) not in ("question", "task"):
                raise record.error(f"record_type is {_record_type(record)!r}; after the manifest it must be question")
            entry = _validated(entry_type, record, reading)
            if (first := first_seen.setdefault(entry.id, record)) is not record:
                raise record.error(f"the id {entry.id!r} is already used in {Path(first.path).name}, line {first.line}")
            tasks.append(as_task(entry))
        except InputError as error:
            faults.append(str(error))
        for name, meant in list(reading.unknown.items())[already:]:
            hint = f"did you mean {meant}?" if meant else f"name it {OWN_PREFIX}{name[:60]} if that is intended"
            warn(f"{record.path}, line {record.line}: the field {name[:60]} is ignored; {hint}")
    if not faults and is_checker(manifest.format):
        together = load_checker(manifest.format).faults(tasks)
        faults = [str(first_seen[id_].error(f"task {id_}: {cause}")) for id_, cause in together]
    if faults:
        more = [f"and {len(faults) - _MAX_FAULTS_SHOWN} more"] if len(faults) > _MAX_FAULTS_SHOWN else []
        raise InputError("\n".join(faults[:_MAX_FAULTS_SHOWN] + more))
    if not tasks:
        raise records[0].error("no question follows the manifest")
    hashes = [hash_bytes(file.read_bytes()) for file in files] + reading.file_hashes
    return Suite(
        name=manifest.dataset_id,
        schema=_rubric_format(path, tasks) if manifest.format == "rubric-v3" else manifest.format,
        version=manifest.dataset_version,
        dataset_hash=hash_json(hashes) if path.is_dir() or reading.file_hashes else hashes[0],
        tasks=tuple(tasks),
        notes=manifest.model_dump(include={"benchmark_version", "description", "shuffle"}, exclude_none=True),
    )


def _lacks_manifest(path: Path) -> bool:
    """False too for a file that has only forgotten it, or is empty: those have messages of their own."""
    if path.is_dir() or path.suffix.lower() in _YAML_SUFFIXES:
        return False
    if binary_kind(path):
        return True
    with open_text(path, MAX_SUITE_BYTES) as text:
        if not holds_json(path):
            return bool(text.read(4096).strip()) and path.suffix.lower() != ".jsonl"
        first = next(json_records(text, path), None)
    return first is not None and not _SUITE_FIELDS & set(first.fields)


def _rubric_format(path: Path, tasks: list[Task]) -> str:
    rules = [(task, rule) for task in tasks for rule in (*task.spec["rubric"], *task.spec["fatal_errors"])]
    bare = [f"{rule['id']} of task {task.id}" for task, rule in rules if not (rule.get("accept") or rule["patterns"])]
    if 0 < len(bare) < len(rules):
        warn(f"{path}: {bare[0]} has no `accept`, so only a judge can score this suite, and no term is used")
    return DESCRIBED_FORMAT if bare else "rubric-v3"


def _files_of(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = [file for file in path.iterdir() if file.suffix.lower() in _YAML_SUFFIXES and not file.name.startswith(".")]
    if not any(file.stem == "manifest" for file in files):
        raise InputError.at(path, None, "a suite folder needs a manifest.yaml")
    return sorted(files, key=lambda file: (file.stem != "manifest", file.name))


def _records(path: Path) -> Iterator[Record]:
    if path.suffix.lower() not in _YAML_SUFFIXES:
        with open_text(path, MAX_SUITE_BYTES) as text:
            yield from json_records(text, path, finite="weight")
        return
    document = read_yaml(path, MAX_SUITE_BYTES, binary_in="files") or []
    for item in document if isinstance(document, list) else [document]:
        if not isinstance(item, dict):
            raise InputError.at(path, None, f"expected named fields, found {str(item)[:40]!r}")
        yield Record(path, getattr(item, "line", 1), with_field_names(item))


def _record_type(record: Record) -> str:
    return str(record.fields.get("record_type") or "question").strip().lower()


def _manifest(record: Record, reserved_names: tuple[str, ...]) -> Manifest:
    if _record_type(record) != "manifest":
        raise record.error('the first record must be the manifest, with record_type "manifest"')
    manifest = _validated(Manifest, record)
    if manifest.dataset_id.lower() in reserved_names:
        raise record.error(f"dataset_id {manifest.dataset_id!r} is the name of a built-in suite; choose another")
    return manifest


def _validated(model: type[E], record: Record, reading: Reading | None = None) -> E:
    try:
        return model.model_validate(record.fields, context=reading)
    except ValidationError as error:
        subject = f"task {str(record.fields['id'])[:60]}: " if "id" in record.fields else ""
        raise record.error(subject + describe_faults(error)) from error


def _question_task(entry: Question) -> Task:
    notes = entry.model_dump(include={"expected_artifacts", "tags", "category", "source"}, exclude_none=True)
    return _text_task(entry, "rubric", entry.as_spec(), notes)


def _script_task(entry: ScriptTask) -> Task:
    return _with_cases(entry, "output", {"match": entry.match}, lambda case: case.expected_text(entry.match))


def _checker_task(checker: Checker[Any], entry: Any) -> Task:
    spec = entry.model_dump(mode="json", include=set(checker.Spec.model_fields), by_alias=True)
    if isinstance(entry, ScriptEntry):
        return _with_cases(entry, checker.name, spec, lambda case: as_json(case.expected))
    return _text_task(entry, checker.name, spec, {})


def _labels(entry: TaskEntry) -> dict[str, Any]:
    labels = entry.model_dump(include={"id", "domain", "difficulty", "capability", "weight", "reference"})
    return labels | {"profiles": tuple(entry.profiles)}


def _text_task(entry: TextEntry, checker: str, spec: dict[str, Any], notes: dict[str, Any]) -> Task:
    return Task(
        **_labels(entry),
        prompt=entry.prompt,
        checker=checker,
        spec=spec,
        wrong_answer=entry.wrong_answer,
        notes=notes | entry.example_notes(),
    )


def _with_cases(entry: ScriptEntry, checker: str, spec: dict[str, Any], truth: Callable[[CaseEntry], Any]) -> Task:
    return Task(
        **_labels(entry),
        prompt=with_answer_note(entry.prompt, entry.language),
        checker=checker,
        spec=spec,
        language=entry.language,
        cases=tuple(Case(case.files, truth(case)) for case in entry.cases),
        timeout_s=entry.timeout_s,
    )


_OWN_FORMATS: dict[str, _Format] = {
    "rubric-v2": (QuestionV2, _question_task),
    "rubric-v3": (Question, _question_task),
    "script-v1": (ScriptTask, _script_task),
}


def _format(name: str, record: Record) -> _Format:
    if name in _OWN_FORMATS:
        return _OWN_FORMATS[name]
    if not (is_checker(name) and (checker := load_checker(name)).is_suite_format):
        bundled = [other for other in plugins.CHECKERS if load_checker(other).is_suite_format]
        installed = [other for other in plugins.names("checkers") if other not in plugins.CHECKERS]
        known = [*_OWN_FORMATS, *bundled, *installed]
        cause = f"schema: {name[:60]!r} is not one of {', '.join(known)}; if it is a plug-in's checker, install that"
        raise plugins.MissingPlugin(str(record.error(cause)))
    base = ScriptEntry if isinstance(checker, ScriptChecker) else TextEntry
    return create_model("Task", __base__=(base, checker.Spec)), partial(_checker_task, checker)
