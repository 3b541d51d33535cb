"""Judges result files and cached runs, and writes the judge's folder."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.judge.audit.verdicts import AuditJudge, Ruling
from pipeline.judge.model import Answer, JudgeSettings
from pipeline.keys import hash_text
from pipeline.records.tasks import Task
from pipeline.stages.aggregate import aggregate
from pipeline.stages.judge import judge_for_dry_run, watching, work_ahead
from pipeline.store.workspace import Workspace
from pipeline.terminal import say, warn
from pipeline.upstream.audit.agreement import say_agreement
from pipeline.upstream.audit.files import SUMMARY_NAME, Audit, is_far_apart, write_audits
from pipeline.upstream.audit.targets import DEFAULT_GLOB, AuditOptions, open_audits
from pipeline.upstream.results.reading import Json

_EXPORTS = "runs"
_LOW_SCORE = 50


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
    rows = [(audit, row, task) for audit in audits for row, task in audit.rows if row["status"] == "ok"]
    make_judge = partial(judge_for_dry_run, AuditJudge) if options.is_dry_run else AuditJudge
    judge = make_judge(workspace, settings) if rows else None
    answers = [Answer(task, row["full_response"]) for _, row, task in rows]
    if options.mode == "disputed":
        cached = judge.cached(answers) if judge else [None] * len(rows)
        rows = [item for item, own in zip(rows, cached, strict=True) if _is_doubtful(*item[1:], own, options)]
        answers = [Answer(task, row["full_response"]) for _, row, task in rows]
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
