"""The stages after generate. None of them calls a model."""

from typing import Annotated, Literal

import typer

from pipeline.cli.common import Runs, open_workspace, run_ids_of
from pipeline.cli.printing import print_changes, print_summary
from pipeline.errors import EXIT_INCOMPLETE
from pipeline.terminal import say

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
    from pipeline.commands.rescoring import Stages

    Stages(open_workspace(), run or (), skips_settled=not run).sanitize()


@app.command()
def execute(
    run: Runs = None, isolation: Isolation = "fresh", workers: Workers = None, scheduler: Scheduler = None
) -> None:
    """Run the allowed scripts in rootless podman."""
    from pipeline.commands.rescoring import Stages

    if Stages(open_workspace(), run or (), skips_settled=not run).execute(isolation, workers, scheduler):
        raise typer.Exit(EXIT_INCOMPLETE)


@app.command()
def score(run: Runs = None, scorer: Scorer = None) -> None:
    """Grade the stored answers and script outputs."""
    from pipeline.commands.rescoring import Stages

    if Stages(open_workspace(), run or (), scorer, skips_settled=not run).score().checker_faults:
        raise typer.Exit(EXIT_INCOMPLETE)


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
    from pipeline.commands.rescoring import Stages, point_at_suite
    from pipeline.sql.changes import Changes, read_changes

    workspace = open_workspace()
    if suite:
        point_at_suite(workspace, run or (), suite)
    stages = Stages(workspace, run or (), scorer)
    stages.sanitize()
    faults = stages.execute(isolation, workers, scheduler)
    scored = stages.score()
    with fresh_database(workspace) as database:
        say("")
        print_summary(database, run_ids_of(workspace, run))
        say("")
        print_changes(read_changes(database, limit=_CHANGES_SHOWN) if scored.rescored_runs else Changes([], []))
    if faults or scored.checker_faults:
        raise typer.Exit(EXIT_INCOMPLETE)
