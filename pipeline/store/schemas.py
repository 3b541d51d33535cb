"""The columns of the cache's tables. A column may be added; none may change or go."""

from typing import Any

import polars as pl


def columns(text: str, **others: Any) -> pl.Schema:
    """A schema with the text columns that `text` names, and then the others."""
    return pl.Schema({**dict.fromkeys(text.split(), pl.String), **others})


# Models' answers, imported answers and agents' submissions; also judges' replies. Most columns are fields of
# records.chat.Reply; metadata, tool_calls and native hold JSON.
REPLIES = columns(
    "key answer_hash status content reasoning finish_reason actual_model model_revision response_id metadata raw "
    "created_at tool_calls native",
    prompt_tokens=pl.Int64,
    completion_tokens=pl.Int64,
    reasoning_tokens=pl.Int64,
    cost_usd=pl.Float64,
    is_cost_estimated=pl.Boolean,
    latency_ms=pl.Float64,
    attempts=pl.Int32,
)

# Replies from a merged cache to requests that this one had also bought.
ALTERNATES = columns("request_key", **REPLIES)

# One row per request sent. It is written before the request, as `abandoned`, and again when that ends.
SPEND = columns(
    "key request_key provider model purpose outcome created_at",
    max_tokens=pl.Int64,
    prompt_tokens=pl.Int64,
    completion_tokens=pl.Int64,
    cost_usd=pl.Float64,
    is_estimated=pl.Boolean,
)

# One row per action of an episode: solvers.tools.steps.Step. A result cannot be made again, since output holds times.
STEPS = columns(
    "key parent episode_key protocol tool command reply_key briefing message reasoning output note ended reject_rule "
    "exchanges changed_on_replay created_at",
    turn_index=pl.Int32,
    action_index=pl.Int32,
    exit_code=pl.Int32,
    prompt_tokens=pl.Int64,
    completion_tokens=pl.Int64,
    cost_usd=pl.Float64,
    duration_ms=pl.Float64,
)

# Ties a judge's reply, which may not have arrived yet, to a question and an answer.
# answer_hash is as if the answer's status were ok.
VERDICT_LINKS = columns(
    "key verdict_key task_id prompt_hash spec_hash answer_hash judge_provider judge_model", is_cut=pl.Boolean
)

# By the key that a scorer asks for, the judge's readable reply. The newest row for a key counts.
CRITERIA_LINKS = columns("key reply_key created_at")

# A person's yes or no to one criterion or fatal error of one answer. The newest row for a key counts.
LABELS = columns("key run_id task_id response_key created_at", repeat_index=pl.Int32, is_yes=pl.Boolean)

# By the key of the response or execution that was wanted. Never served as a result.
FAILURES = columns("key kind message created_at")

SANITIZED = columns("key script language script_hash reject_rule reject_reason")

# Of records.jobs.Observation; limits_in_force holds JSON.
EXECUTIONS = columns(
    "key evidence_hash ended stdout stderr limits_in_force image_id isolation",
    exit_code=pl.Int32,
    duration_ms=pl.Float64,
)

SCORES = columns(
    "key outcome",
    score=pl.Float64,
    findings=pl.String,  # JSON: each records.grades.Finding as a list. A script has one per case; evidence is why.
    is_critical_error=pl.Boolean,
    is_stuffed=pl.Boolean,
    lexical_coverage=pl.Float64,
    lexical_completeness=pl.Float64,
    lexical_specificity=pl.Float64,
    metrics=pl.String,  # JSON
)

# One row per planned attempt of a run. An import's unanswered task has no response_key.
PLAN = pl.Schema({"task_id": pl.String, "repeat_index": pl.Int32, "task_ref": pl.String, "response_key": pl.String})

SCORING = columns(
    "",
    **PLAN,
    sanitized_key=pl.String,
    execution_keys=pl.List(pl.String),
    score_key=pl.String,
    outcome=pl.String,
    score=pl.Float64,
    error=pl.String,
)

# The newest row for a key counts; a null score withdraws the correction.
OVERRIDES = columns("key run_id task_id response_key reason created_at", repeat_index=pl.Int32, score=pl.Float64)
