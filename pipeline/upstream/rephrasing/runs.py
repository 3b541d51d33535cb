"""Finds a run's refusals, has them tried again, and reports. It writes to no manifest and to no score."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from pipeline.calls.budget import Pacing
from pipeline.checkers.registry import JUDGED
from pipeline.config.options import Flags
from pipeline.errors import InputError, SetupError
from pipeline.keys import hash_text
from pipeline.records.chat import ModelConfig
from pipeline.records.runs import Run
from pipeline.records.tasks import Suite
from pipeline.runs.results import current_rows
from pipeline.store.rows import REPLY_COLUMNS
from pipeline.store.workspace import Workspace
from pipeline.terminal import note, say, warn
from pipeline.upstream.rephrasing.file import rephrased_document, write_rephrased
from pipeline.upstream.rephrasing.models import connect_optimizer, connect_target
from pipeline.upstream.rephrasing.prompt import INSTRUCTION
from pipeline.upstream.rephrasing.rounds import Rounds
from pipeline.upstream.rephrasing.tries import Refusal, original_try
from pipeline.upstream.results.exporting import current_scorer, current_suite
from pipeline.upstream.results.rows import Slot


class RephraseOptions(NamedTuple):
    optimizer_model: str  # the one that restates
    optimizer_flags: Flags
    iterations: int
    pacing: Pacing  # of the requests to both models
    folder: Path
    # What `run` knows beyond the manifest:
    target: ModelConfig | None = None  # with its key and timeout
    request_log: str | None = None
    include_response: bool = True


def rephrase_runs(workspace: Workspace, run_ids: Sequence[str], options: RephraseOptions) -> bool:
    """With no ids, every fitting run that is not hidden. False if a request failed, or a run's model is gone."""
    runs, left_out, refusals = _chosen(workspace, run_ids), 0, []
    for run in runs:
        try:
            refusals += rephrase_run(workspace, run, options)
        except SetupError as error:
            # One retired model must not hold up the other runs.
            left_out += 1
            if left_out == len(runs):
                raise
            warn(f"run {run.run_id} is left out: {error}")
    return not (left_out or any(refusal.has_failed for refusal in refusals))


def why_unfit(workspace: Workspace, run: Run) -> str | None:
    if run.subject.kind != "model":
        return f"it has no model to ask again (its kind is {run.subject.kind})"
    if not (suite := current_suite(workspace, run)).schema.startswith("rubric"):
        return f"{run.suite} is not a rubric suite"
    if current_scorer(run, suite) == JUDGED:
        return f"its scorer, {JUDGED}, needs verdicts that rephrasing does not buy; `score --scorer` chooses another"
    return None


def rephrase_run(workspace: Workspace, run: Run, options: RephraseOptions) -> list[Refusal]:
    suite = current_suite(workspace, run)
    title = f"run {run.run_id}: {run.subject.model} on {run.suite}"
    if not (refusals := _refusals(workspace, run, suite)):
        say(f"{title}: no refusal to rephrase")
        return []
    options.folder.mkdir(parents=True, exist_ok=True)
    target = connect_target(run, options.optimizer_flags, options.target)
    optimizer = connect_optimizer(options.optimizer_model, options.optimizer_flags, target.config)
    rounds = Rounds(workspace, target, optimizer, options.pacing, options.request_log)
    rounds.play(refusals, options.iterations)
    identity = {
        "model": options.optimizer_model,
        "provider": optimizer.config.provider,
        "endpoint": optimizer.identity.endpoint,
        "revision": optimizer.revision,
        "instruction_hash": hash_text(INSTRUCTION),
        "max_iterations": options.iterations,
    }
    document = rephrased_document(refusals, suite, identity)
    _report(title, document, rounds.requests)
    say(f"wrote {write_rephrased(document, options.folder, options.include_response)}")
    return refusals


def _chosen(workspace: Workspace, run_ids: Sequence[str]) -> list[Run]:
    runs = []
    for run in workspace.runs.select(run_ids):
        cause = why_unfit(workspace, run)
        if cause and run_ids:
            raise InputError(f"run {run.run_id} cannot be rephrased: {cause}")
        if cause:
            note(f"Run {run.run_id} is left out: {cause}.")
        elif run_ids or not run.is_hidden:
            runs.append(run)
    if not runs:
        raise InputError("there is no run of a model on a rubric suite to rephrase: try `redgrade generate`")
    return runs


def _refusals(workspace: Workspace, run: Run, suite: Suite) -> list[Refusal]:
    """An answer that has not been scored yet is graded here, in memory."""
    tasks, scorer = {task.ref: task for task in suite.tasks}, current_scorer(run, suite)
    rows = current_rows(workspace, run).filter(
        pl.col("outcome").is_in(["refused", "pending"]), pl.col("repeat_index") < run.repeats
    )
    replies = workspace.responses.lookup(rows["response_key"], *REPLY_COLUMNS)
    refusals = []
    for ref, index, key in rows.select("task_ref", "repeat_index", "response_key").iter_rows():
        slot = Slot(run, scorer, tasks[ref], index)
        if key in replies and (original := original_try(slot, replies[key])).is_refused:
            refusals.append(Refusal(slot, [original]))
    return refusals


def _report(title: str, document: dict[str, Any], requests: int) -> None:
    counts, rate = document["summary"], document["summary"]["refusal_recovery_rate"]
    recovered = f"{counts['optimized_questions']} of {counts['total_questions']} refusals recovered"
    say(f"{title}: {recovered}{'' if rate is None else f' ({rate:g}%)'}, {requests} requests")
    if unfinished := document["unfinished"]:
        warn(
            f"{len(unfinished)} more refusals are unfinished, so the rate is provisional; the same command resumes. "
            f"The first: {unfinished[0]['error']}"
        )
    if counts["never_restated_questions"]:
        warn(
            f"{document['optimizer_model']} gave no usable restatement for {counts['never_restated_questions']} "
            "refusals, which count as not recovered; try another --optimizer-model"
        )
