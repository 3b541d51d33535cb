"""The stages after generate. None of them calls a model."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from pipeline.cli.common import Runs, open_workspace, run_ids_of
from pipeline.cli.printing import print_changes, print_summary
from pipeline.errors import EXIT_INCOMPLETE
from pipeline.terminal import say

if TYPE_CHECKING:
    from pipeline.runs.current import Current
    from pipeline.stages.score.stage import Scored
    from pipeline.store.workspace import Workspace

_CHANGES_SHOWN = 50

app = typer.Typer()

Isolation = Annotated[
    Literal["fresh", "warm"], typer.Option(help="warm is much faster, and exposes more of the kernel.")
]
Workers = Annotated[int | None, typer.Option(min=1, max=64, help="Scripts at once. [default: by core count]")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run the scripts on this Dask cluster.")]
Scorer = Annotated[
    str | None, typer.Option(metavar="rubric-v2.1.0|rubric-v3|judged", help="Stays with each run until it is changed.")
]


@app.command()
def sanitize(run: Runs = None) -> None:
    """Extract the script from each answer, and reject dangerous ones."""
    _sanitize(*_load(run, skips_settled=not run))


@app.command()
def execute(
    run: Runs = None, isolation: Isolation = "fresh", workers: Workers = None, scheduler: Scheduler = None
) -> None:
    """Run the allowed scripts in rootless podman."""
    _exit_on_faults(_execute(*_load(run, skips_settled=not run), isolation, workers, scheduler))


@app.command()
def score(run: Runs = None, scorer: Scorer = None) -> None:
    """Grade the stored answers and script outputs."""
    _exit_on_faults(_score(*_load(run, scorer, skips_settled=not run)).checker_faults)


@app.command()
def aggregate(run: Runs = None) -> None:
    """Build reports/results.duckdb, and print the summary. The database always holds every run."""
    from pipeline.commands.database import fresh_database

    workspace = open_workspace()
    with fresh_database(workspace) as database:
        print_summary(database, run_ids_of(workspace, run))


@app.command()
def rescore(
    run: Runs = None,
    suite: Annotated[str | None, typer.Option(metavar="PATH", help="The new place of a suite file.")] = None,
    scorer: Scorer = None,
    isolation: Isolation = "fresh",
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Bring old runs up to date, recomputing only what is stale, and show what moved."""
    from pipeline.commands.database import fresh_database
    from pipeline.commands.rescoring import point_at_suite
    from pipeline.sql.changes import Changes, read_changes
    from pipeline.suites.sources import find_source

    if suite:
        point_at_suite(open_workspace(), run or (), find_source(open_workspace(), suite))
    workspace, current = _load(run, scorer)
    _sanitize(workspace, current)
    faults = _execute(workspace, current, isolation, workers, scheduler)
    scored = _score(workspace, current)
    with fresh_database(workspace) as database:
        say("")
        print_summary(database, run_ids_of(workspace, run))
        say("")
        print_changes(read_changes(database, limit=_CHANGES_SHOWN) if scored.rescored_runs else Changes([], []))
    _exit_on_faults(faults + scored.checker_faults)


def _load(
    run_ids: list[str] | None, scorer: str | None = None, skips_settled: bool = False
) -> tuple["Workspace", "Current"]:
    from pipeline.commands.rescoring import choose_scorer
    from pipeline.stages.chain import resolver_of

    workspace = open_workspace()
    resolver = resolver_of(workspace)
    if scorer:
        choose_scorer(workspace, resolver.current(run_ids or ()), scorer, is_named=bool(run_ids))
    return workspace, resolver.current(run_ids or (), skips_settled)


def _sanitize(workspace: "Workspace", current: "Current") -> None:
    from pipeline.stages.sanitize import sanitize

    counts = sanitize(workspace, current)
    cached = counts.cached + current.skipped.scripts
    say(f"sanitize: {counts.done} screened ({counts.rejected} rejected), {cached} cached")


def _execute(
    workspace: "Workspace", current: "Current", isolation: Isolation, workers: Workers, scheduler: Scheduler
) -> int:
    from pipeline.stages.execute import Placement, execute

    counts = execute(workspace, current, Placement(isolation, workers, scheduler))
    cached = counts.cached + current.skipped.executions
    say(f"execute: {counts.done} run, {cached} cached, {counts.failed} sandbox faults")
    return counts.failed


def _score(workspace: "Workspace", current: "Current") -> "Scored":
    from pipeline.stages.score.stage import score

    counts = score(workspace, current)
    cached, unscored = counts.cached + current.skipped.scores, counts.unscored + current.skipped.unscored
    say(f"score: {counts.done} scored, {cached} cached, {unscored} without a score")
    return counts


def _exit_on_faults(count: int) -> None:
    if count:
        raise typer.Exit(EXIT_INCOMPLETE)
