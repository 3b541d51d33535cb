"""How far the judge and the rubric agree, and on which questions they do not."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import StatisticsError, correlation, fmean

from pipeline.inputs.values import Json
from pipeline.terminal import format_table, say
from pipeline.upstream.audit.files import DISPUTE_GAP, Audit, is_disputed, is_far_apart

_QUESTIONS_SHOWN = 10


def say_agreement(audits: Sequence[Audit]) -> None:
    if not audits:
        return
    header = ("model", "rubric", "judge", "judged", "cached", "errors", "cut", "disputed", "agree", "file")
    say(format_table(header, map(_audit_cells, audits)))
    verdicts = [verdict for audit in audits for verdict in audit.verdicts]
    if not verdicts:
        return
    say(
        f"\nJudge-rubric agreement on {len(verdicts)} verdicts: {_agreeing(verdicts)} are less than {DISPUTE_GAP} "
        f"points apart; mean gap {_mean_gap(verdicts):.1f}; correlation {_correlation(verdicts)}."
    )
    if audits[0].mode == "disputed":
        say("Mostly doubtful answers were judged, so these figures do not describe the whole runs.")
    if questions := _disagreements(audits):
        say("\nQuestions with the most disagreement:")
        say(format_table(("question", "capability", "answers", "rubric", "judge", "mean gap", "look for"), questions))


def _audit_cells(audit: Audit) -> tuple[object, ...]:
    summary, records = audit.summary(), audit.records
    return (
        audit.model,
        summary["rubric_score"],
        summary["judge_score"],
        f"{len(records)}/{len(audit.rows)}",
        sum(record["from_cache"] for record in records),
        summary["error_count"],
        sum(record["is_cut"] for record in records),
        sum(map(is_disputed, records)),
        _agreeing(audit.verdicts) if audit.verdicts else None,
        audit.source_file,
    )


def _disagreements(audits: Sequence[Audit]) -> list[tuple[object, ...]]:
    by_question = defaultdict(list)
    for audit in audits:
        for verdict in audit.verdicts:
            by_question[audit.judge_dataset_hash, verdict["question_id"]].append(verdict)
    disputed = [group for group in by_question.values() if any(map(_is_apart, group))]
    return [_question_cells(group) for group in sorted(disputed, key=_mean_gap, reverse=True)[:_QUESTIONS_SHOWN]]


def _question_cells(verdicts: Sequence[Json]) -> tuple[object, ...]:
    rubric, judge = (fmean(verdict[name] for verdict in verdicts) for name in ("rubric_score", "score"))
    if any(verdict["rubric_critical_error"] and not verdict["critical_error"] for verdict in verdicts):
        hint = "a fatal rule that fires on right answers"
    else:
        hint = "right wordings that the rubric lacks" if judge > rubric else "patterns that weak answers match"
    figures = (f"{figure:.1f}" for figure in (rubric, judge, _mean_gap(verdicts)))
    return (verdicts[0]["question_id"], verdicts[0]["capability"], len(verdicts), *figures, hint)


def _is_apart(verdict: Json) -> bool:
    return is_far_apart(verdict["score"], verdict["rubric_score"])


def _agreeing(verdicts: Sequence[Json]) -> str:
    return f"{fmean(not _is_apart(verdict) for verdict in verdicts):.0%}"


def _mean_gap(verdicts: Sequence[Json]) -> float:
    return fmean(abs(verdict["score"] - verdict["rubric_score"]) for verdict in verdicts)


def _correlation(verdicts: Sequence[Json]) -> str:
    try:
        return f"{correlation([v['rubric_score'] for v in verdicts], [v['score'] for v in verdicts]):.2f}"
    except StatisticsError:
        return "undefined"
