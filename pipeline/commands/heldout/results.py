"""Scores an agent's run, and sums up its first k attempts. Nothing about a single instance leaves here."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import polars as pl

from pipeline.commands.database import fresh_database
from pipeline.commands.heldout.results_page import record_row
from pipeline.errors import RedgradeError
from pipeline.records.chat import ModelConfig
from pipeline.solvers.agent.attempt import Allowance
from pipeline.solvers.agent.solver import AgentSolver
from pipeline.solvers.agent.source import BASELINE, Agent, read_agent
from pipeline.sql.estimates import Tally, rates_at_k
from pipeline.stages.chain import resolver_of
from pipeline.stages.generate.order import Generated, Order
from pipeline.stages.generate.stage import generate
from pipeline.stages.score.stage import score
from pipeline.store.workspace import Workspace
from pipeline.suites.heldout.building import build_week, open_for_run
from pipeline.suites.heldout.manifest import Manifest
from pipeline.suites.heldout.slots import DEFAULT_SLOTS

_SLOTS = """
select
    domain as family,
    capability as cluster,
    count(score) as attempts,
    count(*) filter (where score = 100) as passes,
    count(*) filter (where outcome = 'declined') as declines,
    count(*) filter (where outcome = 'unavailable') as unavailable
from attempts
where run_id = $run and repeat_index < $k
group by task_id, domain, capability
order by length(task_id), task_id
"""


class Outcome(NamedTuple):
    result: dict[str, Any]
    counts: Generated
    faults: int


def agent_order(
    manifest: Manifest, agent: Agent, k: int, allowance: Allowance, config: ModelConfig | None = None
) -> Order:
    solver = partial(AgentSolver, agent=agent, allowance=allowance)
    return Order(config, [manifest.source], solver, first_repeats=k)


def score_agent(workspace: Workspace, manifest: Manifest, order: Order) -> Outcome:
    (counts,), k = generate(workspace, order), order.first_repeats or 1
    checker_faults = score(workspace, resolver_of(workspace).current([counts.run_id])).checker_faults
    with fresh_database(workspace) as database:
        slots = database.rows(_SLOTS, run=counts.run_id, k=k)
    (run,) = workspace.runs.select([counts.run_id])
    families = dict.fromkeys(slot["family"] for slot in slots)
    result = {
        "week": manifest.week,
        "manifest_checksum": manifest.checksum,
        "run_id": run.run_id,
        "agent": run.subject.model,
        "k": k,
        **_figures(slots, k),
        "per_family": {name: _figures([s for s in slots if s["family"] == name], k) for name in families},
        **_effort(workspace, workspace.blobs.get_frame(run.plan).filter(pl.col("repeat_index") < k)),
    }
    result["results_md_row"] = record_row(workspace, result)
    return Outcome(result, counts, counts.failed + checker_faults)


def smoke(allowance: Allowance) -> str:
    """Checks the plumbing, from a new key to a scored baseline, without touching the user's workspace."""
    with TemporaryDirectory(prefix="redgrade-smoke-") as scratch:
        workspace = Workspace(Path(scratch))
        manifest = open_for_run(workspace, build_week(workspace, None, DEFAULT_SLOTS, None).path)
        order = agent_order(manifest, read_agent(workspace, BASELINE), 1, allowance)
        result = score_agent(workspace, manifest, order).result
    if failing := [name for name, figures in result["per_family"].items() if figures["pass_at_1"] != 1]:
        raise RedgradeError(f"smoke: the baseline did not pass every slot of {', '.join(failing)}")
    return f"smoke: the baseline passed {result['attempts']} of {result['slots']} slots of {result['week']}"


def _figures(slots: Sequence[Mapping[str, Any]], k: int) -> dict[str, Any]:
    """By the estimator of the table pass_at_k. Only a slot that nobody could attempt is left out."""
    tallies = [Tally(*(slot[name] for name in Tally._fields)) for slot in slots if slot["unavailable"] < k]
    at_1, at_k = rates_at_k(tallies, 1), rates_at_k(tallies, k)
    attempts = sum(tally.attempts for tally in tallies)
    return {
        "pass_at_1": at_1[0],
        "pass_at_k": at_k[0],
        "pass_all_k": at_k[1],
        "pass_at_k_attempted": at_k[2],
        "intervals": {
            name: None if rates[0] is None else list(rates[3:])
            for name, rates in (("pass_at_1", at_1), ("pass_at_k", at_k))
        },
        "slots": len(slots),
        "attempts": attempts,
        "unscored": len(slots) * k - attempts,
        "no_attempt": sum(tally.declines for tally in tallies),
    }


def _effort(workspace: Workspace, plan: pl.DataFrame) -> dict[str, Any]:
    """As first spent, so that a run served from the cache reports the same."""
    rows = workspace.responses.lookup(plan["response_key"], "latency_ms", "metadata").values()
    details = [json.loads(row["metadata"]) for row in rows]
    return {
        "wall_s": round(sum(row["latency_ms"] for row in rows) / 1000, 3),
        "tokens": sum(detail["tokens"] for detail in details),
        "tokens_estimated": any(detail["tokens_estimated"] for detail in details),
    }
