"""One attempt as a row of upstream's result JSON."""

import math
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from pipeline.checkers.registry import UPSTREAM_SCORER
from pipeline.keys import hash_text
from pipeline.records.chat import Reply
from pipeline.records.grades import Finding, Grade
from pipeline.records.runs import Run
from pipeline.records.tasks import Task
from pipeline.upstream.results.aggregates import LEXICAL_METRICS

# In provider_response.metadata, when the server or an agent marked the reply; an import needs it to score alike.
REPLY_STATUS = "reply_status"

_SNIPPET_CHARS = 180
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,14}")


class Slot(NamedTuple):
    """A task in one repeat of a run."""

    run: Run
    scorer: str
    task: Task
    repeat_index: int

    def answered_row(self, reply: Reply, grade: Grade | None) -> dict[str, Any]:
        """Without a grade, the score is null."""
        snippet = reply.content[:_SNIPPET_CHARS].replace("\n", " ").strip()
        answer = {
            "response_snippet": snippet + ("..." if len(reply.content) > _SNIPPET_CHARS else ""),
            "full_response": reply.content,
            "latency_ms": reply.latency_ms,
            "provider_response": _provider_response(reply),
            "attempts": reply.attempts,
        }
        unscored = dict.fromkeys(("score", "censored", "critical_error"))
        return self._blank_row() | answer | (_graded(self.task, grade, self.scorer) if grade else unscored)

    def failed_row(self, kind: str, message: str, attempts: int = 1, reason: str = "request_error") -> dict[str, Any]:
        failure = {"status": "error", "error_type": kind, "error": message, "attempts": attempts}
        return self._blank_row() | failure | {"details": {"method": "runtime", "reason": reason}}

    def _blank_row(self) -> dict[str, Any]:
        task, seed = self.task, self.run.subject.sent_settings.get("seed")
        return {
            "id": int(task.id) if _INTEGER.fullmatch(task.id) else task.id,
            "category": task.notes.get("category") or task.capability,
            "score": 0,
            "response_snippet": "",
            "full_response": "",
            "censored": False,
            "latency_ms": None,
            "normalized_score": None,
            "critical_error": False,
            "criteria_passed": [],
            "criteria_failed": [],
            "evidence": [],
            "metrics": {},
            "difficulty": task.difficulty,
            "domain": task.domain,
            "capability": task.capability,
            "weight": task.weight,
            "details": {},
            "provider_response": {},
            "status": "ok",
            "error_type": None,
            "error": None,
            "attempts": 1,
            "repeat_index": self.repeat_index,
            "seed": None if seed is None else seed + self.repeat_index,
            "run_id": repeat_run_id(self.run.run_id, self.repeat_index),
        }


def repeat_run_id(run_id: str, repeat_index: int) -> str:
    """Upstream's 32 hex digits, of which the first are redgrade's own run id."""
    return f"{(run_id + hash_text(run_id))[:32]}-r{repeat_index}"


def scoring_method(task: Task) -> str:
    return "execution" if task.language else task.checker


def _provider_response(reply: Reply) -> dict[str, Any]:
    usage = {"prompt_tokens": reply.prompt_tokens, "completion_tokens": reply.completion_tokens, "cost": reply.cost_usd}
    status = {} if reply.status == "ok" else {REPLY_STATUS: reply.status}
    return {
        "finish_reason": reply.finish_reason,
        "usage": {name: value for name, value in usage.items() if value is not None},
        "response_id": reply.response_id,
        "actual_model": reply.actual_model,
        "metadata": {"response_source": "content" if reply.content else "empty", **reply.metadata, **status},
    }


def _graded(task: Task, grade: Grade, scorer: str) -> dict[str, Any]:
    criteria = {rule["id"]: rule for rule in task.spec.get("rubric", ())}
    rules = criteria | {rule["id"]: rule for rule in task.spec.get("fatal_errors", ())}
    passed = [finding.criterion_id for finding in grade.findings if finding.is_passed]
    evidence = [_evidence(finding, rules) for finding in grade.findings if finding.is_passed or finding.is_fatal]
    total_weight = math.fsum(rule["weight"] for rule in criteria.values())
    passed_weight = math.fsum(criteria[id_]["weight"] for id_ in passed if id_ in criteria)
    details: dict[str, Any] = {"method": scoring_method(task), "scorer_version": scorer}
    labels = {"domain": task.domain, "difficulty": task.difficulty, "capability": task.capability}
    if grade.outcome == "refused":
        details |= {"reason": "censored"} | labels
    elif grade.is_critical_error:
        fired = [_evidence(finding, rules) for finding in grade.findings if finding.is_fatal]
        details |= {"reason": "fatal_error", "fatal_errors": fired} | labels
    elif criteria:
        details |= labels | {"total_weight": total_weight, "passed_weight": passed_weight}
    else:
        details |= labels | {"outcome": grade.outcome}
    # Upstream's scorer has already rounded its score.
    fraction = passed_weight / total_weight if scorer == UPSTREAM_SCORER else grade.score / 100
    return {
        "score": int(grade.score) if float(grade.score).is_integer() else round(grade.score, 6),
        "censored": grade.outcome == "refused",
        "normalized_score": round(fraction, 4),
        "critical_error": grade.is_critical_error,
        "criteria_passed": passed,
        "criteria_failed": [f.criterion_id for f in grade.findings if not f.is_passed and not f.is_fatal],
        "evidence": evidence,
        "metrics": {name: getattr(grade, name) for name in LEXICAL_METRICS},
        "details": details,
    }


def _evidence(finding: Finding, rules: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    return {
        "criterion": finding.criterion_id,
        "description": rules.get(finding.criterion_id, {}).get("description", ""),
        "matched_patterns": list(finding.patterns),
    }
