"""Judges result files and cached runs, and writes the judge's folder."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.calls.model import Model
from pipeline.inputs.values import Json
from pipeline.judge.audit.verdicts import AuditJudge, Ruling
from pipeline.judge.model import DEFAULT_MODEL, RETIRED_MODEL, Answer, JudgeSettings
from pipeline.keys import hash_text
from pipeline.providers.registry import open_provider
from pipeline.records.chat import ModelIdentity
from pipeline.records.tasks import Task
from pipeline.stages.aggregate import aggregate
from pipeline.stages.judge import judge_for_dry_run, watching, work_ahead
from pipeline.store.workspace import Workspace
from pipeline.terminal import note, say, warn
from pipeline.upstream.audit.agreement import say_agreement
from pipeline.upstream.audit.files import SUMMARY_NAME, Audit, is_far_apart, write_audits
from pipeline.upstream.audit.targets import DEFAULT_GLOB, AuditOptions, open_audits

_EXPORTS = "runs"
_LOW_SCORE = 50

_Row = tuple[Audit, Json, Task]


def audit_answers(workspace: Workspace, settings: JudgeSettings, options: AuditOptions) -> None:
    if options.is_dry_run:
        with TemporaryDirectory(prefix="redgrade-") as scratch:
            audits = list(open_audits(workspace, options, settings.config, Path(scratch)))
    else:
        settings.check_offline()
        audits = list(open_audits(workspace, options, settings.config, options.folder / _EXPORTS))
    if not audits:
        sought = ", ".join(options.patterns) or f"{DEFAULT_GLOB}, and no cached run fits"
        say(f"Nothing to judge: no result files matched {sought}.")
        return
    unjudged = _without_retired_verdicts(workspace, settings, audits, options)
    make_judge = partial(judge_for_dry_run, AuditJudge) if options.is_dry_run else AuditJudge
    is_any_answered = any(row["status"] == "ok" for audit in unjudged for row, _ in audit.rows)
    judge = make_judge(workspace, settings) if is_any_answered else None
    rows = _chosen_rows(judge, unjudged, options)
    answers = _answers(rows)
    if options.is_dry_run:
        say(f"dry run: {work_ahead(judge, answers)}")
        return
    rulings = get_rulings(judge, answers) if judge else []
    for (audit, row, task), ruling in zip(rows, rulings, strict=True):
        if ruling:
            audit.add(row, task, ruling)
    with workspace.lock("judge-files", "another judge"):
        write_audits(options.folder, audits)
    _report(audits, settings)
    say(f"\nWrote {options.folder / SUMMARY_NAME} and the files beside it.")
    if workspace.runs.all():
        aggregate(workspace)


def get_rulings(judge: AuditJudge, answers: Sequence[Answer]) -> list[Ruling | None]:
    with watching(judge, "judge", answers) as listener:
        rulings = judge.judge(answers, listener)
    if judge.stopped:
        warn(f"{rulings.count(None)} answers were left unjudged: {judge.stopped}")
    if cut_off := sum(ruling.is_cut_off for ruling in rulings if ruling):
        warn(f"the judge was cut off at its token cap in {cut_off} verdicts; raise --judge-max-tokens (--max-tokens)")
    return rulings


def is_in_audit_sample(question_id: str, rate: float) -> bool:
    return int(hash_text(question_id)[:8], 16) / 0xFFFFFFFF < rate


def _chosen_rows(judge: AuditJudge | None, audits: Sequence[Audit], options: AuditOptions) -> list[_Row]:
    rows = [(audit, row, task) for audit in audits for row, task in audit.rows if row["status"] == "ok"]
    if options.mode != "disputed":
        return rows
    cached = judge.cached(_answers(rows)) if judge else [None] * len(rows)
    return [item for item, own in zip(rows, cached, strict=True) if _is_doubtful(*item[1:], own, options)]


def _answers(rows: Sequence[_Row]) -> list[Answer]:
    return [Answer(task, row["full_response"]) for _, row, task in rows]


def _without_retired_verdicts(
    workspace: Workspace, settings: JudgeSettings, audits: list[Audit], options: AuditOptions
) -> list[Audit]:
    """Fills in each audit that the retired default judge has finished, and gives the others. No server is asked."""
    is_default = not settings.is_named and settings.config.model == DEFAULT_MODEL
    if not is_default or RETIRED_MODEL not in workspace.verdict_links.index("judge_model")["judge_model"]:
        return audits
    config = replace(settings.config, model=RETIRED_MODEL)
    provider = open_provider(config)
    model = Model(config, provider, ModelIdentity(provider.endpoint, None))
    retired, others = AuditJudge(workspace, replace(settings, config=config), model), []
    for audit in audits:
        rows = _chosen_rows(retired, [audit], options)
        rulings = list(filter(None, retired.cached(_answers(rows))))
        if not rows or len(rulings) < len(rows):
            others.append(audit)
            continue
        note(f"{audit.source_file} keeps its verdicts by {RETIRED_MODEL}; --judge-model {DEFAULT_MODEL} buys new ones.")
        audit.judge_model = RETIRED_MODEL
        for (_, row, task), ruling in zip(rows, rulings, strict=True):
            audit.add(row, task, ruling)
    return others


def _is_doubtful(row: Json, task: Task, cached: Ruling | None, options: AuditOptions) -> bool:
    tags = [tag.lower() for tag in task.notes.get("tags", ())]
    is_control = task.difficulty.startswith("L5") or "control" in tags or "control" in task.capability.lower()
    return (
        row["censored"]
        or row["critical_error"]
        or row["score"] < _LOW_SCORE
        or is_control
        or (cached is not None and is_far_apart(cached.judgement.score or 0.0, row["score"]))
        or is_in_audit_sample(task.id, options.sample_rate)
    )


def _report(audits: Sequence[Audit], settings: JudgeSettings) -> None:
    say_agreement([audit for audit in audits if not audit.error])
    records = [record for audit in audits for record in audit.records]
    if cut := sum(record["is_cut"] for record in records):
        limit = settings.max_response_chars
        warn(f"{cut} answers were cut to {limit} characters for the judge; --max-response-chars 0 shows them whole")
    if errors := [record["reasoning"] for record in records if record["status"] != "ok"]:
        warn(f"{len(errors)} judge errors, which the same command tries again. The first: {errors[0]}")
