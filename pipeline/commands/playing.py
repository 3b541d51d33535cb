"""`play`: one task, with a person in the model's seat."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pipeline.config.options import Options
from pipeline.errors import InputError
from pipeline.runs.results import current_rows
from pipeline.solvers.tools.person import Person, Terminal
from pipeline.stages.aggregate import aggregate
from pipeline.stages.chain import derive, resolver_of
from pipeline.stages.generate.order import order_of
from pipeline.stages.generate.stage import generate
from pipeline.store.workspace import Workspace


class Played(NamedTuple):
    run_id: str
    task_id: str
    repeat_index: int
    is_new: bool  # it ended in this command
    outcome: str
    score: float | None


def play(workspace: Workspace, options: Options, who: str, terminal: Terminal, is_again: bool) -> Played | None:
    """None while the episode is unfinished."""
    order = replace(order_of(workspace, options), config=None, solver=partial(Person, who=who, terminal=terminal))
    if len(order.sources) > 1 or len(order.picked) > 1:
        raise InputError("play takes one task of one suite")
    if is_again or terminal.is_quiet:
        (so_far,) = generate(workspace, replace(order, is_dry_run=True))
        if is_again and not so_far.missing:
            order = replace(order, repeats=so_far.cached + 1)
        elif workspace.runs.get(so_far.run_id):
            order = replace(order, solver=partial(Person, who=who, terminal=terminal._replace(has_briefed=True)))
    (result,) = generate(workspace, order)
    if result.unavailable:
        raise InputError(f"the task {order.picked[0]} is unavailable on this machine")
    if result.missing:
        return None
    derive(workspace, resolver_of(workspace).current([result.run_id]))
    aggregate(workspace)
    row = current_rows(workspace, workspace.runs.select([result.run_id])[0]).row(-1, named=True)
    return Played(result.run_id, row["task_id"], row["repeat_index"], bool(result.done), row["outcome"], row["score"])
