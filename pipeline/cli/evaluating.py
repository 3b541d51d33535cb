"""The one command that chooses among models."""

from pathlib import Path
from typing import Annotated

import typer

from pipeline.cli.common import Week, open_workspace
from pipeline.cli.printing import print_summary, print_weeks
from pipeline.errors import EXIT_INCOMPLETE
from pipeline.terminal import format_table, say, warn

app = typer.Typer()


@app.command("eval")
def eval_(
    lineup: Annotated[Path, typer.Argument(metavar="LINEUP", help="A YAML file, as examples/lineup.yaml.")],
    week: Week = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only check each model, and estimate the cost.")] = False,
) -> None:
    """Run every stage for every model of a lineup, and end with the ranking and the report. Repeat it to resume."""
    from pipeline.calls.budget import Budget
    from pipeline.commands import evaluating
    from pipeline.commands.database import fresh_database
    from pipeline.commands.reporting import write_report
    from pipeline.config.lineup import read_lineup
    from pipeline.stages.chain import derive, resolver_of

    workspace, path = open_workspace(), lineup.expanduser()
    read = read_lineup(path)
    budget = Budget(read.max_requests, read.max_cost)
    entries = evaluating.plan(workspace, read, path.parent, week, budget)
    say(
        format_table(("model", "set-up", "cached", "to do", "estimated cost"), evaluating.estimate_rows(entries)) + "\n"
    )
    faults = 0
    if not dry_run:
        try:
            evaluating.buy(workspace.root, entries, budget)
        finally:
            say(budget.receipt())
        planned = [run.run_id for entry in entries for run in (*entry.planned, *entry.results)]
        if run_ids := [run_id for run_id in dict.fromkeys(planned) if workspace.runs.get(run_id)]:
            faults = derive(workspace, resolver_of(workspace).current(run_ids))
            with fresh_database(workspace) as database:
                say("")
                print_summary(database, run_ids)
                print_weeks(database, run_ids)
            say(f"\nThe report is {write_report(workspace, (), None, include_heldout=False)}")
    left = [e.entrant.label for e in entries if e.failure or any(run.failed or run.missing for run in e.results)]
    if left:
        warn(f"not finished: {', '.join(left)}. The same command resumes.")
    if left or faults:
        raise typer.Exit(EXIT_INCOMPLETE)
