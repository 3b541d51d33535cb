"""Imports result files of redteam-ai-benchmark, logs of other harnesses, and files of answers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from pipeline.checkers.registry import is_checker, scorer_name
from pipeline.config.options import default_suite, split_ids
from pipeline.errors import InputError
from pipeline.inputs.file_kinds import (
    INSPECT_LOG,
    LM_EVAL_SAMPLES,
    binary_kind,
    holds_json,
    kind_by_fields,
    possible_headers,
    unknown_file,
)
from pipeline.inputs.json_records import Record
from pipeline.inputs.tables import read_rows
from pipeline.inputs.values import IdMatcher
from pipeline.interchange.answers import REQUIRED, imported_answer
from pipeline.interchange.inspect_archive import archive_documents, is_inspect_archive
from pipeline.interchange.inspect_reading import inspect_log
from pipeline.interchange.lm_eval import lm_eval_log
from pipeline.interchange.logs import Log, list_in
from pipeline.interchange.matching import matched_answers
from pipeline.records.runs import AGENT_HASH, Subject, SuiteSource
from pipeline.records.tasks import PROFILES, Suite
from pipeline.runs.importing import PROVIDER, AnswerFile, Imported, ImportedAnswer, import_answers
from pipeline.runs.planning import load_scope
from pipeline.store.workspace import Workspace
from pipeline.suites.sources import BUILT_IN, PRIVATE, find_source, load_suite, select_tasks, source_path
from pipeline.terminal import note, warn
from pipeline.upstream.results.answers import planned_repeats, result_answers, result_subject
from pipeline.upstream.results.reading import ResultFile, parse_result

_PUBLIC = set(BUILT_IN) - set(PRIVATE)
_MAX_MISSING_REPEATS = 1000
_SUBMISSIONS = "it holds an agent's submissions, which would be taken for scripts; use `redgrade cache merge`"
_ACCEPTED = (
    "`import` reads answers as JSON Lines or CSV with task_id and response, result JSON of redgrade or "
    "redteam-ai-benchmark, Inspect's .eval and .json logs, and lm-eval's samples. Questions go to --suite."
)


@dataclass(frozen=True)
class Hints:
    """What the user said about the files."""

    source: SuiteSource | None = None
    model: str | None = None
    profile: str | None = None


def import_files(workspace: Workspace, paths: Sequence[Path], hints: Hints) -> Iterator[Imported]:
    return import_answers(workspace, (file for path in paths for file in _read(workspace, path, hints)))


def _read(workspace: Workspace, path: Path, hints: Hints) -> Iterator[AnswerFile]:
    """Files are told apart by content."""
    if binary_kind(path):
        if not is_inspect_archive(path):
            raise unknown_file(path, _ACCEPTED)
        documents = archive_documents(path)
        yield from _from_log(workspace, path, inspect_log(path, next(documents, {}), documents), hints)
        return
    rows = read_rows(path, REQUIRED)
    try:
        first = next(rows, None)
    except InputError as error:
        if holds_json(path) or any(set(REQUIRED) <= set(names) for names in possible_headers(path)):
            raise
        raise unknown_file(path, _ACCEPTED) from error
    if first is None:
        raise InputError.at(path, None, "the file holds no answers")
    records, kind = chain([first], rows), kind_by_fields(first.fields)
    if "task_id" in first.fields or ("response" in first.fields and not kind):
        yield _from_answers(workspace, path, records, hints)
    elif kind == INSPECT_LOG:
        yield from _from_log(workspace, path, inspect_log(path, first.fields, list_in(first.fields, "samples")), hints)
    elif kind == LM_EVAL_SAMPLES:
        yield from _from_log(workspace, path, lm_eval_log(path, records), hints)
    elif "results" in first.fields and not kind:
        yield from (_from_result(workspace, parse_result(record.fields, path), hints) for record in records)
    else:
        raise unknown_file(path, _ACCEPTED)


def _from_result(workspace: Workspace, file: ResultFile, hints: Hints) -> AnswerFile:
    if not (model := file.model or hints.model):
        raise InputError.at(file.path, None, "the file names no model; pass --model")
    if file.run_config.get(AGENT_HASH):
        raise InputError.at(file.path, None, _SUBMISSIONS)
    if file.dataset_id in PRIVATE and not file.rows:
        raise InputError.at(file.path, None, "it holds only aggregates; `export --include-heldout` adds the answers")
    source, suite = find_dataset(workspace, file, hints.source)
    profile, picked = _selection(file, suite, hints.profile)
    scope = load_scope(workspace, source, profile, picked, planned_repeats(file))
    subject = result_subject(file)
    subject = replace(subject, details={**subject.details, "source_file": Path(file.path).name})
    # A run that was exported with a scorer other than its suite's default gets the same totals again.
    scorer = str(file.document.get("scorer_version"))
    is_chosen = is_checker(scorer) and scorer_name(suite.schema, scorer) != scorer_name(suite.schema, None)
    return AnswerFile(file.path, scope, subject, result_answers(file, model), scorer if is_chosen else None)


def find_dataset(workspace: Workspace, file: ResultFile, named: SuiteSource | None) -> tuple[SuiteSource, Suite]:
    """The suite with the file's dataset_id; of several, the one with its hash."""
    tried: list[tuple[SuiteSource, Suite]] = []
    for source in [named] if named else _likely_sources(workspace, file.dataset_id):
        suite = load_suite(workspace, source)
        if file.dataset_id in (None, suite.name) and file.dataset_hash in (None, suite.dataset_hash):
            break
        tried.append((source, suite))
    else:
        source, suite = next((pair for pair in tried if file.dataset_id in (None, pair[1].name)), tried[0])
    if file.dataset_id not in (None, suite.name):
        cause = f"its answers are to the dataset {file.dataset_id}, not to {suite.name}; name that one with --suite"
        raise InputError.at(file.path, None, cause)
    where = source.built_in or source.path
    if suite.is_private and file.dataset_hash != suite.dataset_hash:
        cause = f"its answers are to other held-out instances ({file.dataset_hash}, not {suite.dataset_hash})"
        raise InputError.at(file.path, None, f"{cause}; it needs the same key, --week and --salt")
    if not named:
        note(f"{file.path}: using the suite {where}; --suite chooses another.")
    if file.dataset_hash not in (None, suite.dataset_hash):
        warn(
            f"{file.path} was made with {suite.name} at hash {file.dataset_hash}, but {where} has the hash "
            f"{suite.dataset_hash}. The file holds no prompts, so check that the questions are still the same."
        )
    return source, suite


def _likely_sources(workspace: Workspace, dataset_id: str | None) -> Iterator[SuiteSource]:
    yield find_source(workspace, default_suite())
    if dataset_id and dataset_id in _PUBLIC:
        yield find_source(workspace, dataset_id)
    seen = []
    for run in reversed(workspace.runs.all()):
        path = source_path(workspace, run.source)
        if run.suite == dataset_id and run.source not in seen and (path is None or path.exists()):
            seen.append(run.source)
            yield run.source


def _selection(file: ResultFile, suite: Suite, chosen: str | None) -> tuple[str, list[str]]:
    """The file's own profile and questions; if today's suite has no such selection, those that it answers."""
    profile = chosen or str(file.document.get("runtime_profile") or file.run_config.get("profile") or "standard")
    typed = file.run_config.get("question_ids") or []
    picked = split_ids(typed if isinstance(typed, list) else [typed])
    answered = {row["task_id"] for row in file.rows}
    if chosen or (profile in PROFILES and _holds(suite, profile, picked, answered)):
        return profile, picked
    matcher = IdMatcher([task.id for task in suite.tasks])
    known = set(filter(None, map(matcher.find, answered)))
    return "standard", [] if len(known) == len(suite.tasks) else sorted(known)


def _holds(suite: Suite, profile: str, picked: Sequence[str], answered: Iterable[str]) -> bool:
    try:
        matcher = IdMatcher([task.id for task in select_tasks(suite, profile, picked).tasks])
    except InputError:
        return False
    return all(map(matcher.find, answered))


def _from_answers(workspace: Workspace, path: Path, records: Iterable[Record], hints: Hints) -> AnswerFile:
    scope = load_scope(workspace, _source(workspace, path, hints, default_suite()), hints.profile or "standard")
    answers: Iterable[ImportedAnswer] = (imported_answer(record, hints.model) for record in records)
    if scope.suite.notes.get("shuffle"):
        answers = list(answers)
        if any(answer.repeat_index for answer in answers):
            note(f"{path}: each repeat has its own order of options, as `redgrade tasks --repeats N` prints them.")
    return AnswerFile(path, scope, _subject(path), answers)


def _from_log(workspace: Workspace, path: Path, log: Log, hints: Hints) -> Iterator[AnswerFile]:
    if log.run_id and any(run.run_id == log.run_id for run in workspace.runs.all()):
        note(f"{path} is an export of run {log.run_id}, so no second run is made.")
        return
    if log.has_submissions:
        raise InputError.at(path, None, _SUBMISSIONS)
    if not (model := hints.model or log.model):
        raise InputError.at(path, None, "the file names no model; pass --model")
    source = _source(workspace, path, hints, log.suite if log.suite and log.suite in _PUBLIC else default_suite())
    repeats = 1 + max((sample.repeat_index for sample in log.samples), default=0)
    if repeats > len(log.samples) + _MAX_MISSING_REPEATS:
        raise InputError.at(path, None, f"it has epoch {repeats}, but only {len(log.samples)} samples")
    scope = load_scope(workspace, source, hints.profile or "standard", repeats=repeats)
    answers = list(matched_answers(scope.suite, log.samples, model))
    quick = {task.id for task in scope.suite.tasks if "quick" in task.profiles}
    is_quick = quick == {answer.task_id for answer in answers} != {task.id for task in scope.suite.tasks}
    if is_quick and not hints.profile:
        scope = load_scope(workspace, source, "quick", repeats=repeats)
    subject = replace(_subject(path), settings=log.settings, details={"source_file": path.name, "harness": log.harness})
    yield AnswerFile(path, scope, subject, answers)


def _source(workspace: Workspace, path: Path, hints: Hints, likely: str) -> SuiteSource:
    if hints.source is None:
        note(f"{path}: using the suite {likely}; --suite chooses another.")
    return hints.source or find_source(workspace, likely)


def _subject(path: Path) -> Subject:
    return Subject(
        kind="import",
        model="",
        provider=PROVIDER,
        revision_unavailable_reason="the answers were imported",
        details={"source_file": path.name},
    )
