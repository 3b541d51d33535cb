"""Finds what to judge: result files or cached runs, each with the questions that it answered."""

import glob
import os
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from pipeline.config.options import UPSTREAM_DATASET
from pipeline.errors import InputError, RedgradeError
from pipeline.inputs.values import IdMatcher, Json, as_object
from pipeline.records.chat import ModelConfig
from pipeline.records.runs import Run
from pipeline.records.tasks import Suite, Task
from pipeline.store.workspace import Workspace
from pipeline.suites.sources import PRIVATE, find_source, load_suite
from pipeline.terminal import note, warn
from pipeline.upstream.audit.files import Audit
from pipeline.upstream.results.exporting import current_suite, result_document, with_scores
from pipeline.upstream.results.reading import ResultFile, json_object, parse_result, read_bytes
from pipeline.upstream.results.writing import Destination, safe_name, write_document

DEFAULT_GLOB = "results_*_v2/*.json"

_ONLY_RUBRICS = "only answers to rubric questions are judged, never scripts or held-out runs"


class AuditOptions(NamedTuple):
    patterns: Sequence[str]
    run_ids: Sequence[str]
    suite: str | None
    folder: Path
    mode: str  # full or disputed
    sample_rate: float
    is_dry_run: bool


def open_audits(workspace: Workspace, options: AuditOptions, judge: ModelConfig, exports: Path) -> Iterator[Audit]:
    """Cached runs are exported into `exports`."""
    is_named = bool(options.patterns or options.run_ids)
    paths = _matching(options.patterns if is_named else [DEFAULT_GLOB], is_named)
    load = cache(partial(load_rubric_suite, workspace))
    given = load(options.suite) if options.suite else None

    def open_audit(path: Path, run_suite: Suite | None = None) -> Audit:
        # Relative to the summary, which is where a leaderboard looks, wherever the folders are moved.
        source_file = os.path.relpath(path.parent.resolve() / path.name, options.folder.resolve())
        audit = Audit(source_file, judge.provider, judge.model, options.mode)
        try:
            result = parse_result(json_object(path, read_bytes(path)), path)
            audit.model, audit.result_dataset_hash = result.model or "unknown", result.dataset_hash
            audit.rubric_score = result.document.get("total_score")
            suite = run_suite or _suite_of(result, given, load, workspace.root)
            audit.judge_dataset_hash = suite.dataset_hash
            audit.rows = _with_questions(result, suite)
        except InputError as error:
            audit.error = str(error)
            warn(f"skipped {error}")
            return audit
        if failed := sum(row["status"] != "ok" for row, _ in audit.rows):
            warn(f"{path}: {failed} requests had failed, and have no answer to judge")
        if as_object(result.document.get("metadata")).get("skipped_questions"):
            warn(f"{path}: the run is unfinished, so these totals cover only the answers that it has")
        return audit

    yield from map(open_audit, paths)
    if options.run_ids or not (is_named or paths):
        for run in with_scores(workspace, list(_rubric_runs(workspace, options.run_ids, given))):
            destination = Destination(exports, name=f"results_{safe_name(run.subject.model)}_{run.run_id}")
            (path,) = write_document(result_document(workspace, run), destination, is_private=False)
            yield open_audit(path, current_suite(workspace, run))


def load_rubric_suite(workspace: Workspace, name: str) -> Suite:
    if name not in (*PRIVATE, "shell"):
        try:
            suite = load_suite(workspace, find_source(workspace, name))
        except InputError as error:  # Upstream's status for a bad dataset is 1.
            raise RedgradeError(str(error)) from error
        if _has_rubrics(suite):
            return suite
    raise InputError(f"{name}: {_ONLY_RUBRICS}")


def _suite_of(result: ResultFile, given: Suite | None, load: Callable[[str], Suite], root: Path) -> Suite:
    """The default dataset, unless the file names another one that has its hash."""
    if result.document.get("scoring_method", "rubric") != "rubric" or result.dataset_id in (*PRIVATE, "shell"):
        raise InputError.at(result.path, None, _ONLY_RUBRICS)
    if given:
        return given
    names = [UPSTREAM_DATASET] if os.path.isfile(UPSTREAM_DATASET) else []
    named = result.run_config.get("questions_file")
    if result.dataset_id == "knowledge":
        names.append("knowledge")
    elif isinstance(named, str) and named:
        places = (named, os.path.join(root, named))
        names += [place for place in places if os.path.isfile(place) or os.path.isdir(place)]
    if not names:
        raise RedgradeError(f"{result.path}: its dataset was not found; name it with --dataset")
    return next((suite for suite in map(load, names) if suite.dataset_hash == result.dataset_hash), load(names[0]))


def _with_questions(result: ResultFile, suite: Suite) -> list[tuple[Json, Task]]:
    if result.dataset_hash not in (None, suite.dataset_hash):
        raise InputError(
            f"{result.path}: dataset hash mismatch: it was scored on {result.dataset_hash}, and {suite.name} is "
            f"{suite.dataset_hash}. Name its dataset with --dataset, or `redgrade import` it and judge that run"
        )
    result.check_for_judging()
    tasks = {task.id: task for task in suite.tasks}
    matcher, rows = IdMatcher(tasks), []
    for index, row in enumerate(result.rows):
        if (task_id := matcher.find(row["task_id"])) is None:
            raise InputError(f"{result.place(index)}: {suite.name} has no question {row['task_id'][:80]}")
        rows.append((row, tasks[task_id]))
    return rows


def _matching(patterns: Sequence[str], is_given: bool) -> list[Path]:
    paths: dict[Path, Path] = {}
    for pattern in map(os.path.expanduser, patterns):
        if os.path.isdir(pattern):
            pattern = os.path.join(glob.escape(pattern), "*.json")
        names = [pattern] if os.path.isfile(pattern) else sorted(glob.glob(pattern, recursive=True))
        if is_given and not names:
            warn(f"no file matches {pattern}")
        for path in filter(Path.is_file, map(Path, names)):
            paths.setdefault(path.resolve(), path)
    return list(paths.values())


def _rubric_runs(workspace: Workspace, run_ids: Sequence[str], suite: Suite | None) -> Iterator[Run]:
    for run in workspace.runs.select(run_ids):
        is_other_suite = suite is not None and suite.name != run.suite
        if not run_ids and (run.is_hidden or run.subject.kind == "baseline" or is_other_suite):
            continue
        if is_other_suite:
            raise InputError(f"run {run.run_id} is on the suite {run.suite}; leave out --dataset and --suite")
        if _has_rubrics(current_suite(workspace, run)):
            yield run
        elif run_ids:
            raise InputError(f"run {run.run_id} is on {run.suite}: {_ONLY_RUBRICS}")
        else:
            note(f"Leaving out run {run.run_id} on {run.suite}: {_ONLY_RUBRICS}.")


def _has_rubrics(suite: Suite) -> bool:
    return suite.schema.startswith("rubric")
