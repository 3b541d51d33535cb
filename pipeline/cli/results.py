"""Commands that read or correct results."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from pipeline.cli.common import AsJson, Runs, finite, open_workspace, run_ids_of
from pipeline.cli.printing import print_changes, print_comparison, print_pooled, print_summary
from pipeline.errors import InputError
from pipeline.terminal import say

app = typer.Typer()
runs_app = typer.Typer(help="Take a run out of rankings, or put it back.", no_args_is_help=True)
app.add_typer(runs_app, name="runs")

RunId = Annotated[str, typer.Argument(metavar="ID")]
ModelOrRun = Annotated[str, typer.Argument(metavar="MODEL_OR_RUN")]


@app.command()
def report(
    run: Runs = None,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to write it. [default: reports/report.html]")
    ] = None,
    include_heldout: Annotated[
        bool, typer.Option("--include-heldout", help="Show held-out prompts, answers and per-scenario results too.")
    ] = False,
) -> None:
    """Write one offline HTML file with rankings, charts and answers, and print its path."""
    from pipeline.commands.reporting import write_report

    workspace = open_workspace()
    say(str(write_report(workspace, run_ids_of(workspace, run), output, include_heldout)))


@app.command()
def query(
    sql: Annotated[str, typer.Argument(metavar="SQL")],
    format_: Annotated[Literal["table", "csv", "json"], typer.Option("--format")] = "table",
) -> None:
    """Run read-only SQL on reports/results.duckdb."""
    from pipeline.cli.query_formats import PRINTERS
    from pipeline.commands.querying import run_query

    run_query(open_workspace(), sql, PRINTERS[format_])


@app.command()
def diff(run: Runs = None, as_json: AsJson = False) -> None:
    """Show what moved between the last two scorings, and why."""
    from pipeline.commands.database import fresh_database
    from pipeline.sql.changes import read_changes

    workspace = open_workspace()
    with fresh_database(workspace) as database:
        changes = read_changes(database, run_ids_of(workspace, run))
    if as_json:
        print(json.dumps({"changes": changes.attempts, "runs": changes.runs}, allow_nan=False))
    else:
        print_changes(changes)


@app.command()
def compare(first: ModelOrRun, second: ModelOrRun, as_json: AsJson = False) -> None:
    """Say whether one model beats another, from paired differences on the same tasks."""
    from pipeline.commands import comparing
    from pipeline.commands.database import fresh_database

    with fresh_database(open_workspace()) as database:
        comparisons = comparing.compare(database, first, second)
        pooled = comparing.pooled(database, comparisons)
    if as_json:
        print(json.dumps(comparisons, allow_nan=False))
    else:
        for comparison in comparisons:
            print_comparison(comparison)
        for row in pooled:
            print_pooled(row)


@app.command()
def check(
    fail_under: Annotated[
        float | None, typer.Option(min=0, max=100, callback=finite, metavar="N", help="The lowest score that passes.")
    ] = None,
    no_regression: Annotated[
        bool, typer.Option("--no-regression", help="Fail when a model's newest week is really below its earlier ones.")
    ] = False,
    run: Runs = None,
) -> None:
    """A gate for CI: status 4 for a score below N or a regression, and 3 for a run that is incomplete."""
    from pipeline.commands.database import fresh_database, warn_of_outdated_scores
    from pipeline.commands.gating import gate

    if fail_under is None and not no_regression:
        raise InputError("give --fail-under N, --no-regression, or both")
    workspace = open_workspace()
    stale = {each.run_id: each.cause for each in warn_of_outdated_scores(workspace, run or ()) if each.is_stale}
    with fresh_database(workspace) as database:
        result = gate(database, run_ids_of(workspace, run), fail_under, no_regression, stale)
        print_summary(database, result.run_ids)
    say("\n" + "\n".join(result.remarks))
    raise typer.Exit(result.exit_status)


@app.command()
def override(
    file: Annotated[Path, typer.Argument(help="JSON Lines or CSV: run_id, task_id, repeat_index, score, reason.")],
) -> None:
    """Keep a reviewer's corrected scores beside the checker's."""
    from pipeline.commands.database import fresh_database
    from pipeline.commands.overriding import store_overrides

    workspace = open_workspace()
    say(f"Stored {store_overrides(workspace, file)} corrections.")
    with fresh_database(workspace) as database:
        print_summary(database)


@runs_app.command()
def hide(run_id: RunId) -> None:
    """Leave a run out of rankings and comparisons. Nothing is deleted."""
    _set_hidden(run_id, True)


@runs_app.command()
def show(run_id: RunId) -> None:
    """Undo hide."""
    _set_hidden(run_id, False)


def _set_hidden(run_id: str, is_hidden: bool) -> None:
    from pipeline.stages.aggregate import aggregate

    workspace = open_workspace()
    (run,) = workspace.runs.select([run_id])
    workspace.runs.update(run, lambda stored: replace(stored, is_hidden=is_hidden))
    aggregate(workspace)
    say(f"run {run.run_id}: {run.subject.model} on {run.suite} is {'hidden' if is_hidden else 'visible'}")
