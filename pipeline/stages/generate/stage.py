"""Plans each suite's run, and hands what it lacks to the solver."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

import polars as pl

from pipeline.calls.caller import Caller, open_caller
from pipeline.calls.model import Model, connect
from pipeline.calls.prices import Estimate, Pricer, prompt_tokens
from pipeline.calls.stored import StoredCalls
from pipeline.errors import InputError
from pipeline.records.chat import ADAPTED, ModelConfig, Reply
from pipeline.records.runs import BASELINE_PROVIDER, Run
from pipeline.runs.planning import Scope, load_scope, save_run
from pipeline.solvers.contract import Attempt, Setup, Solver
from pipeline.solvers.registry import load_solver
from pipeline.stages.generate.order import Generated, MakeSolver, Order
from pipeline.stages.generate.resuming import IS_CAP_CHOSEN, resumed_model, with_repeats
from pipeline.stages.generate.tally import Tally
from pipeline.store.rows import UNAVAILABLE, failure_row
from pipeline.store.schemas import PLAN
from pipeline.store.workspace import Workspace
from pipeline.suites.heldout.availability import mark_unavailable
from pipeline.terminal import warn


def generate(workspace: Workspace, order: Order) -> Iterator[Generated]:
    """One result per suite. Every suite is validated before the model is contacted."""
    repeats = order.repeats or order.first_repeats or 1
    scopes = [load_scope(workspace, source, order.profile, order.picked, repeats) for source in order.sources]
    _refuse_shared_names(scopes)
    makers = [_solver_for(order, scope) for scope in scopes]
    model = connect(order.config) if order.config and order.config.provider != BASELINE_PROVIDER else None
    for scope, make_solver in zip(scopes, makers, strict=True):
        make_solver(Setup(workspace, scope.suite, model, order.solver_options))  # it may refuse the suite
    for scope, make_solver in zip(scopes, makers, strict=True):
        yield generate_run(workspace, order, model, make_solver, scope)


def check_models(config: ModelConfig, names: Sequence[str]) -> None:
    """Of several models, a mistyped one stops the command before anything is bought."""
    for name in names if len(names) > 1 and config.provider != BASELINE_PROVIDER else ():
        connect(replace(config, model=name))


def generate_run(
    workspace: Workspace, order: Order, model: Model | None, make_solver: MakeSolver, scope: Scope
) -> Generated:
    setup = Setup(workspace, scope.suite, model, order.solver_options)
    model = model and resumed_model(setup, model, make_solver, scope)
    solver = make_solver(replace(setup, model=model))
    run_id, caller = scope.run_id(solver.identity), None
    # `last` ends after the caller, which first stores the replies in flight.
    with ExitStack() as last, ExitStack() as stack:
        if model and not order.is_dry_run:
            caller = stack.enter_context(open_caller(workspace, model, order.pacing, solver.purpose))
        elif not order.is_dry_run:
            stack.enter_context(workspace.lock(f"run-{run_id}", f"another command on run {run_id}"))
        scope = with_repeats(workspace, order, scope, run_id)
        scope = replace(scope, suite=mark_unavailable(scope.suite))
        solver = make_solver(replace(setup, model=model, suite=scope.suite))
        stored = caller.stored if caller else StoredCalls(workspace, workspace.responses, model) if model else None
        plan = solver.plan(scope, stored)
        # Two tasks with one prompt share an answer.
        wanted = plan.filter(pl.col("repeat_index") < (order.first_repeats or scope.repeats))
        wanted = wanted.unique("response_key", keep="first", maintain_order=True) if model else wanted
        absent = wanted.filter(~pl.col("is_stored"))
        causes = {task.ref: cause for task in scope.suite.tasks if (cause := solver.why_unavailable(task))}
        is_unavailable = pl.col("task_ref").is_in(list(causes))
        unavailable, missing = absent.filter(is_unavailable), absent.filter(~is_unavailable)
        subject = solver.subject()
        counts = Generated(
            run_id,
            order.config.model if order.config and subject.kind != "agent" else subject.model,
            scope.suite.name,
            cached=len(wanted) - len(absent),
            reused=int(wanted["is_reused"].sum()),
            missing=len(missing),
            unavailable=len(unavailable),
        )
        if order.is_dry_run:
            return replace(counts, is_dry_run=True, estimate=_estimate(solver, missing))
        chosen = {IS_CAP_CHOSEN: "max_tokens" in model.config.chosen} if model else {}
        subject = replace(subject, details={**subject.details, **chosen, **order.details})
        run = save_run(workspace, run_id, subject, scope, plan.select(PLAN.names()), order.details)
        _record_unavailable(workspace, unavailable, causes)
        if caller:
            last.callback(_record_adapted, workspace, run, caller)
        tally = _solve(order, solver, caller, run, missing, counts)
        stopped = caller and caller.stopped
    left = len(missing) - tally.done - tally.failed
    if tally.first_failure:
        warn(f"{tally.failed} requests failed, and the next run asks again. The first: {tally.first_failure}")
    if left and stopped:
        warn(f"stopped with {left} requests left: {stopped}. The same command resumes.")
    return replace(counts, done=tally.done, failed=tally.failed, missing=left)


def _solver_for(order: Order, scope: Scope) -> MakeSolver:
    if callable(order.solver):
        return order.solver
    if order.config and order.config.provider == BASELINE_PROVIDER:
        from pipeline.solvers.baselines import Baseline

        return partial(Baseline, rule=order.config.model)
    return load_solver(order.solver or scope.suite.default_solver)


def _refuse_shared_names(scopes: Sequence[Scope]) -> None:
    paths: dict[str, str] = {}
    for scope in scopes:
        name, path = scope.suite.name, scope.source.path or "a built-in suite"
        if paths.setdefault(name, path) != path:
            raise InputError(f"{paths[name]} and {path} both have the dataset_id {name}; give each its own")


def _attempts(solver: Solver, missing: pl.DataFrame) -> Iterator[Attempt]:
    tasks = {task.ref: task for task in solver.setup.suite.tasks}
    for key, ref, repeat_index in missing.select("response_key", "task_ref", "repeat_index").iter_rows():
        yield Attempt(key, tasks[ref], repeat_index)


def _estimate(solver: Solver, missing: pl.DataFrame) -> Estimate | None:
    if solver.setup.model is None:
        return Estimate(0, 0)
    sizes = {task.ref: prompt_tokens(solver.call(task.prompt, 0).request) for task in solver.setup.suite.tasks}
    return Pricer(solver.model).estimate(map(sizes.__getitem__, missing["task_ref"]), solver.most_calls)


def _record_unavailable(workspace: Workspace, unavailable: pl.DataFrame, causes: dict[str, str]) -> None:
    if len(unavailable):
        keyed = unavailable.select("response_key", "task_ref").iter_rows()
        rows = workspace.failures.frame([failure_row(key, UNAVAILABLE, causes[ref]) for key, ref in keyed])
        workspace.failures.append(rows.join(workspace.failures.index("message"), on=["key", "message"], how="anti"))


def _record_adapted(workspace: Workspace, run: Run, caller: Caller) -> None:
    def noted(stored: Run) -> Run:
        details = {**stored.subject.details, ADAPTED: {**stored.subject.details.get(ADAPTED, {}), **caller.adapted}}
        return replace(stored, subject=replace(stored.subject, details=details))

    if caller.adapted:
        workspace.runs.update(run, noted)


def _solve(
    order: Order, solver: Solver, caller: Caller | None, run: Run, missing: pl.DataFrame, counts: Generated
) -> Tally:
    tally = Tally(counts.cached, cap=caller.model.config.max_tokens if caller else None)
    listener = order.on_plan(run, solver.setup.suite)
    if missing.is_empty():
        return tally

    def hear(attempt: Attempt, result: Reply | BaseException) -> None:
        tally.hear(attempt, result)
        if listener:
            listener(attempt, result)

    solver.on_turn = tally.add_turn
    with tally.shown(run.suite, counts.cached + (0 if solver.is_interactive else len(missing))):
        solver.solve_all(_attempts(solver, missing), caller, hear)
    tally.warn_of_cap()
    return tally
