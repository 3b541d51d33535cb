"""`generate` for one model or several, with upstream's request log if one is wanted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from pipeline.calls.budget import Budget
from pipeline.config.options import Options
from pipeline.stages.generate.order import Generated, order_of
from pipeline.stages.generate.stage import check_models, generate
from pipeline.store.workspace import Workspace
from pipeline.upstream.results.request_log import open_run_log


def generate_for(
    workspace: Workspace, options: Options, models: Sequence[str], budget: Budget, is_dry_run: bool = False
) -> Iterator[Generated]:
    on_plan = partial(open_run_log, options.flags.request_log)
    order = replace(order_of(workspace, options, budget), is_dry_run=is_dry_run, on_plan=on_plan)
    check_models(options.model, models)
    for model in dict.fromkeys(models):
        yield from generate(workspace, replace(order, config=replace(options.model, model=model)))
