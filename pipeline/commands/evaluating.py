"""`eval`: every model of a lineup, under one budget, with different servers in parallel."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from pipeline.calls.budget import Budget
from pipeline.calls.model import connect
from pipeline.calls.prices import Estimate, dollars
from pipeline.calls.signals import stopping_on_signals
from pipeline.config.lineup import Entrant, Lineup
from pipeline.config.options import MissingKey, resolve
from pipeline.errors import AccountRestricted, InputError, RedgradeError
from pipeline.records.runs import BASELINE_PROVIDER, DISPLAY_NAME
from pipeline.stages.generate.order import Generated, Order, order_of
from pipeline.stages.generate.stage import generate
from pipeline.store.workspace import Workspace
from pipeline.suites.heldout.weeks import week_label
from pipeline.suites.sources import BUILT_IN
from pipeline.terminal import note, say, warn
from pipeline.upstream.results.request_log import open_run_log

_POLL_S = 0.05
# Their models cost nothing unless a price is given or reported.
_SELF_HOSTED = ("ollama", "lmstudio", "openwebui", "local")


@dataclass
class Entry:
    entrant: Entrant
    orders: list[Order] = field(default_factory=list)  # one for each suite
    server: str = ""
    is_free: bool = False
    planned: list[Generated] = field(default_factory=list)
    results: list[Generated] = field(default_factory=list)
    failure: RedgradeError | None = None

    @property
    def missing(self) -> int:
        return sum(run.missing for run in self.planned)

    @property
    def estimate(self) -> Estimate | None:
        ranges = [run.estimate for run in self.planned if run.estimate]
        return Estimate(*map(sum, zip(*ranges, strict=True))) if ranges and len(ranges) == len(self.planned) else None


def plan(workspace: Workspace, lineup: Lineup, folder: Path, week: str | None, budget: Budget) -> list[Entry]:
    """Checks every model's set-up, and buys nothing. A mistake in the lineup stops all; a server's fault stops one."""
    entries, this_week = [Entry(entrant) for entrant in lineup.entrants], week_label(week)
    is_weekly = any(entrant.is_fresh_weekly for entrant in lineup.entrants)
    for entry in entries:
        own_week = week_label(week or entry.entrant.flags.week or this_week)
        try:
            entry.orders = _orders(workspace, entry.entrant, folder, own_week, is_weekly, budget)
            _check(workspace, entry, budget)
        except MissingKey as error:
            _fail(entry, error)
        except InputError as error:
            raise InputError(f"{entry.entrant.label}: {error}") from error
        except AccountRestricted:
            raise
        except RedgradeError as error:
            _fail(entry, error)
    return entries


def estimate_rows(entries: list[Entry]) -> list[tuple[object, ...]]:
    rows: list[tuple[object, ...]] = []
    for entry in entries:
        cost = entry.estimate or ("no price; taken as free" if entry.is_free else "unknown; give a price")
        state = (
            ("failed", "-", "-", "-")
            if entry.failure
            else (
                "ready",
                sum(run.cached for run in entry.planned),
                entry.missing,
                cost if entry.missing else dollars(0),
            )
        )
        rows.append((entry.entrant.label, *state))
    known = [entry.estimate for entry in entries if entry.estimate]
    total = Estimate(sum(each.low_usd for each in known), sum(each.high_usd for each in known))
    return [*rows, ("all with a price", "", "", "", total)] if len(known) > 1 else rows


def buy(root: Path, entries: list[Entry], budget: Budget) -> None:
    """One server's models take turns, since a local one holds one model at a time."""
    by_server: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_server[entry.server] += [] if entry.failure else [entry]
    crashes: list[Exception] = []

    def serve(own: list[Entry]) -> None:
        try:
            for entry in own:
                _generate(Workspace(root), entry, budget)
        except Exception as error:
            budget.halted = str(error)
            crashes.append(error)

    _in_parallel([partial(serve, own) for own in by_server.values()], budget)
    if crashes:
        raise crashes[0]


def _orders(
    workspace: Workspace, entrant: Entrant, folder: Path, week: str, is_weekly: bool, whole: Budget
) -> list[Order]:
    names = [
        part.strip()
        for name in entrant.flags.suite or ()
        for part in ([name] if (folder / name).exists() else name.split(","))
    ]
    # A suite file is looked for beside the lineup first.
    suites = [name if name in BUILT_IN or not (folder / name).exists() else str(folder / name) for name in names]
    options = resolve(entrant.flags.model_copy(update={"suite": suites, "week": week}), entrant.model)
    budget = Budget(entrant.flags.max_requests, entrant.flags.max_cost, parent=whole)
    details = {DISPLAY_NAME: entrant.name} if entrant.name else {}
    on_plan = partial(open_run_log, options.flags.request_log)
    order = replace(order_of(workspace, options, budget), details=details, on_plan=on_plan)
    orders = []
    for source in order.sources:
        config = options.model
        if is_weekly and "week" not in source.options:
            # Every model gets a run for the week, so that all are ranked together. Only fresh ones buy new answers.
            source = replace(source, options={**source.options, "week": week})
            config = replace(config, week=week if entrant.is_fresh_weekly else None)
        orders.append(replace(order, sources=[source], config=config))
    return orders


def _check(workspace: Workspace, entry: Entry, budget: Budget) -> None:
    config = entry.orders[0].config
    if config and config.provider != BASELINE_PROVIDER:
        model = connect(config)
        entry.server = "/".join((model.identity.endpoint or config.provider).split("/")[:3])
        entry.is_free = config.provider in _SELF_HOSTED or model.is_on_this_machine
        entry.orders[0].pacing.budget.accounts[model.name].is_free_if_unpriced = entry.is_free
    entry.planned = [run for order in entry.orders for run in generate(workspace, replace(order, is_dry_run=True))]


def _generate(workspace: Workspace, entry: Entry, budget: Budget) -> None:
    try:
        for order in entry.orders:
            for result in () if budget.is_interrupted or budget.halted else generate(workspace, order):
                entry.results.append(result)
                say(str(result))
    except AccountRestricted:
        raise
    except RedgradeError as error:
        _fail(entry, error)


def _fail(entry: Entry, error: RedgradeError) -> None:
    entry.failure = error
    warn(f"{entry.entrant.label} is left for the next run: {error}")


def _in_parallel(jobs: list[Callable[[], None]], budget: Budget) -> None:
    """After a signal it waits for the replies in flight, as one caller would."""
    running = set(jobs)

    def work(job: Callable[[], None]) -> None:
        try:
            job()
        finally:
            running.discard(job)

    def wait() -> None:
        while running and time.monotonic() < budget.abandon_at:
            time.sleep(_POLL_S)

    with stopping_on_signals(budget):
        try:
            for job in jobs:
                threading.Thread(target=work, args=(job,), daemon=True).start()
            wait()
        except KeyboardInterrupt:
            note("\nStopping after the requests in flight; Ctrl-C again abandons them.")
            wait()
            raise
