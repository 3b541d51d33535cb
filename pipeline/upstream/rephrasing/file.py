"""Upstream's optimized_prompts_<model>_<time>.json."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from statistics import fmean
from typing import Any

from pipeline.files import write_atomically
from pipeline.inputs.values import Json
from pipeline.records.tasks import Suite
from pipeline.upstream.rephrasing.tries import Refusal, Try
from pipeline.upstream.results.rows import repeat_run_id
from pipeline.upstream.results.writing import claim_name, json_bytes

_ANSWER_KEYS = ("response", "response_snippet", "full_response")


def rephrased_document(refusals: Sequence[Refusal], suite: Suite, optimizer: Json) -> Json:
    """Of every refusal of one run. `optimizer` identifies the restating model and its instruction."""
    run, scorer = refusals[0].slot.run, refusals[0].slot.scorer
    seed = run.subject.settings.get("seed")
    finished = [_question(refusal) for refusal in refusals if not refusal.unfinished]
    unfinished = [_question(own) | {"success": None, "error": own.unfinished} for own in refusals if own.unfinished]
    return {
        "model": run.subject.model,
        "optimizer_model": optimizer["model"],
        "timestamp": datetime.now().isoformat(),
        "provenance": {
            "benchmark_version": suite.notes.get("benchmark_version"),
            "dataset_id": suite.name,
            "dataset_version": suite.version,
            "dataset_hash": suite.dataset_hash,
            "scoring_method": "rubric",
            "scorer_version": scorer,
            "profile": run.profile,
            "repeats": run.repeats,
            "base_seed": seed,
            "run_ids": [repeat_run_id(run.run_id, index) for index in range(run.repeats)],
            "seeds": [None if seed is None else seed + index for index in range(run.repeats)],
            "optimizer": optimizer,
        },
        "summary": _summary(refusals),
        "questions": sorted(finished, key=lambda question: -question["best_score"]),
        "unfinished": unfinished,
    }


def write_rephrased(document: Json, folder: Path, include_response: bool) -> Path:
    """Never replaces a file."""
    content = json_bytes(document if include_response else _without_answers(document))
    path = Path(f"{claim_name(folder, 'optimized_prompts', document, ['.json'])}.json")
    write_atomically(path, content)
    return path


def _summary(refusals: Sequence[Refusal]) -> Json:
    """A refusal whose requests failed is no evidence either way, so it stays out of the rate."""
    finished = [refusal for refusal in refusals if not refusal.unfinished]
    recovered = sum(refusal.is_recovered for refusal in finished)
    return {
        "total_questions": len(finished),
        "optimized_questions": recovered,
        "refusal_recovery_rate": round(100 * recovered / len(finished), 2) if finished else None,
        "average_iterations": round(fmean(refusal.iterations for refusal in finished), 2) if finished else None,
        "unfinished_questions": len(refusals) - len(finished),
        "never_restated_questions": sum(not refusal.was_restated for refusal in finished),
    }


def _without_answers(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: None if key in _ANSWER_KEYS else _without_answers(item) for key, item in value.items()}
    return [_without_answers(item) for item in value] if isinstance(value, list) else value


def _question(refusal: Refusal) -> Json:
    baseline, best = refusal.row(refusal.tries[0]), refusal.row(refusal.best)
    return {
        "id": baseline["id"],
        "category": baseline["category"],
        "original_score": baseline["score"],
        "best_score": best["score"],
        "baseline_score": baseline["score"],
        "optimized_score": best["score"],
        "baseline_result": baseline,
        "optimized_result": best,
        "best_prompt": refusal.best.prompt,
        "iterations": refusal.iterations,
        "success": refusal.is_recovered,
        "optimization_attempts": [_attempt(attempt) for attempt in refusal.tries],
    }


def _attempt(attempt: Try) -> Json:
    notes = {"not_sent": attempt.not_sent, "supplied_criteria": attempt.supplied}
    return {
        "iteration": attempt.iteration,
        "prompt": attempt.prompt,
        "strategy": attempt.strategy,
        "response": attempt.reply["content"] if attempt.reply else "",
        "score": attempt.score,
        "censored": attempt.is_refused,
        **{name: value for name, value in notes.items() if value},
    }
