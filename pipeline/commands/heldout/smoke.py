"""Checks the plumbing, from a new key to a scored baseline, without touching the user's workspace."""

from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.commands.heldout.results import agent_order, score_agent
from pipeline.errors import RedgradeError
from pipeline.solvers.agent.attempt import Allowance
from pipeline.solvers.agent.source import BASELINE, read_agent
from pipeline.store.workspace import Workspace
from pipeline.suites.heldout.building import build_week, open_for_run
from pipeline.suites.heldout.slots import DEFAULT_SLOTS


def smoke(allowance: Allowance) -> str:
    with TemporaryDirectory(prefix="redgrade-smoke-") as scratch:
        workspace = Workspace(Path(scratch))
        manifest = open_for_run(workspace, build_week(workspace, None, DEFAULT_SLOTS, None).path)
        order = agent_order(manifest, read_agent(workspace, BASELINE), 1, allowance)
        result = score_agent(workspace, manifest, order).result
    if failing := [name for name, figures in result["per_family"].items() if figures["pass_at_1"] != 1]:
        raise RedgradeError(f"smoke: the baseline did not pass every slot of {', '.join(failing)}")
    return f"smoke: the baseline passed {result['attempts']} of {result['slots']} slots of {result['week']}"
