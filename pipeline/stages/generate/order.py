"""What `generate` is asked to do, and what it says it did."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pipeline.calls.budget import Budget, Pacing
from pipeline.calls.prices import Estimate
from pipeline.config.options import Flags, Options, suite_names
from pipeline.records.chat import ModelConfig
from pipeline.records.runs import Run, SuiteSource
from pipeline.records.tasks import Suite
from pipeline.solvers.contract import AttemptListener, Setup, Solver, SolverOptions
from pipeline.store.workspace import Workspace
from pipeline.suites.sources import find_sources

MakeSolver = Callable[[Setup], Solver]


@dataclass(frozen=True)
class Order:
    config: ModelConfig | None  # None: the solver asks no model
    sources: Sequence[SuiteSource]
    solver: str | MakeSolver | None = None  # None: each suite's default
    solver_options: SolverOptions = field(default_factory=SolverOptions)
    profile: str = "standard"
    picked: Sequence[str] = ()
    repeats: int | None = None  # how many the run is to have; None: one, or as many as it has
    first_repeats: int | None = None  # ask for only so many, and leave a run with more as it is
    pacing: Pacing = field(default_factory=Pacing)
    is_dry_run: bool = False
    details: Mapping[str, Any] = field(default_factory=dict)  # for the run's subject; they enter no key
    on_plan: Callable[[Run, Suite], AttemptListener | None] = lambda run, suite: None  # before anything is asked


@dataclass(frozen=True)
class Generated:
    """Counts of one run's attempts."""

    run_id: str
    model: str
    suite: str
    cached: int
    reused: int = 0  # of those cached: bought under another cap
    done: int = 0
    failed: int = 0
    missing: int = 0
    unavailable: int = 0
    is_dry_run: bool = False
    estimate: Estimate | None = None  # of a dry run, when a price is known

    def __str__(self) -> str:
        counts = [f"{self.cached} cached"]
        counts += [] if self.is_dry_run else [f"{self.done} done", f"{self.failed} failed"]
        counts += [f"{self.missing} missing"] if self.is_dry_run or self.missing else []
        counts += [f"{self.unavailable} unavailable"] if self.unavailable else []
        counts += [f"{self.reused} reused from another cap"] if self.reused else []
        counts += [f"estimated cost {self.estimate}"] if self.estimate and self.missing else []
        return f"run {self.run_id}: {self.model} on {self.suite}: {', '.join(counts)}"


def order_of(workspace: Workspace, options: Options, budget: Budget | None = None) -> Order:
    flags = options.flags
    return Order(
        config=options.model,
        sources=find_sources(workspace, suite_names(options), flags.week, flags.salt, flags.levels),
        solver=flags.solver,
        solver_options=SolverOptions(**flags.model_dump(include=set(SolverOptions.__dataclass_fields__))),
        profile=flags.profile,
        picked=options.picked,
        repeats=options.repeats,
        pacing=pacing_of(flags, budget),
    )


def pacing_of(flags: Flags, budget: Budget | None = None) -> Pacing:
    budget = budget or Budget(flags.max_requests, flags.max_cost)
    return Pacing(flags.concurrency, flags.rate_limit_delay or 0, flags.fail_fast, budget)
