"""Loads a suite from JSON Lines, a YAML file or a folder of YAML files, and reports every fault in it at once."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError, create_model

from pipeline import plugins
from pipeline.checkers.registry import DESCRIBED_FORMAT, is_checker, load_checker
from pipeline.checkers.scripts import ScriptChecker
from pipeline.errors import InputError
from pipeline.guarding import blamed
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
from pipeline.suites.schemas import Manifest, Question, QuestionV2, ScriptEntry, ScriptTask, TaskEntry, TextEntry
from pipeline.terminal import warn

MAX_SUITE_BYTES = 256 << 20

_MAX_FAULTS_SHOWN = 20
_SUITE_FIELDS = {"record_type", "rubric", "cases", "fields"}
_ACCEPTED = (
    "A suite is JSON Lines or YAML that starts with a manifest, or JSON, CSV or TSV with a question, its options and "
    "its key (answer, solution or GT) in each row. Answers and logs go to `redgrade import`."
)
_FREE_IN_FORMAT_1 = ("decisions", "investigations")  # so users' suites with these names must still open
_YAML_SUFFIXES = (".yaml", ".yml")
_OWN_FORMATS: dict[str, type[TaskEntry]] = {"rubric-v2": QuestionV2, "rubric-v3": Question, "script-v1": ScriptTask}

E = TypeVar("E", bound=Entry)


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
    entry_type = _entry_type(manifest.format, records[0])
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
            tasks.append(_task(entry, manifest.format))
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
    if (name := manifest.dataset_id.lower()) in reserved_names:
        error = record.error(f"dataset_id {manifest.dataset_id!r} is the name of a built-in suite; choose another")
        if name not in _FREE_IN_FORMAT_1:
            raise error
        warn(str(error))
    return manifest


def _validated(model: type[E], record: Record, reading: Reading | None = None) -> E:
    try:
        with blamed(f"{record.path}, line {record.line}: the checker failed", passing=(ValidationError,)):
            return model.model_validate(record.fields, context=reading)
    except ValidationError as error:
        subject = f"task {str(record.fields['id'])[:60]}: " if "id" in record.fields else ""
        raise record.error(subject + describe_faults(error)) from error


def _entry_type(name: str, record: Record) -> type[TaskEntry]:
    if name in _OWN_FORMATS:
        return _OWN_FORMATS[name]
    if not (is_checker(name) and (checker := load_checker(name)).is_suite_format):
        bundled = [other for other in plugins.CHECKERS if load_checker(other).is_suite_format]
        installed = [other for other in plugins.names("checkers") if other not in plugins.CHECKERS]
        known = [*_OWN_FORMATS, *bundled, *installed]
        cause = f"schema: {name[:60]!r} is not one of {', '.join(known)}; if it is a plug-in's checker, install that"
        raise plugins.MissingPlugin(str(record.error(cause)))
    base = ScriptEntry if isinstance(checker, ScriptChecker) else TextEntry
    return create_model("Task", __base__=(base, checker.Spec))


def _task(entry: Any, format_: str) -> Task:
    fields = entry.model_dump(include={"id", "prompt", "domain", "difficulty", "capability", "weight", "reference"})
    if isinstance(entry, ScriptEntry):
        cases = tuple(Case(case.files, as_json(case.expected)) for case in entry.cases)
        prompt = with_answer_note(entry.prompt, entry.language)
        fields.update(prompt=prompt, language=entry.language, cases=cases, timeout_s=entry.timeout_s)
    else:
        fields.update(wrong_answer=entry.wrong_answer, notes=entry.task_notes())
    if isinstance(entry, Question):
        return Task(**fields, profiles=tuple(entry.profiles), checker="rubric", spec=entry.as_spec())
    checker = load_checker("output" if isinstance(entry, ScriptTask) else format_)
    spec = entry.model_dump(mode="json", include=set(checker.Spec.model_fields), by_alias=True)
    return Task(**fields, profiles=tuple(entry.profiles), checker=checker.name, spec=spec)
