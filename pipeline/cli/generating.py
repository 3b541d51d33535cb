"""Commands that put answers into the cache."""

from pathlib import Path
from typing import Annotated

import typer

from pipeline.cli import model_options as options
from pipeline.cli.common import Profile, Salt, Week, open_workspace
from pipeline.errors import EXIT_INCOMPLETE, InputError
from pipeline.terminal import note, say

app = typer.Typer()

_GROUPS = (
    options.provider,
    options.server,
    options.config_file,
    options.running,
    options.solving,
    options.episode,
    options.asking,
)


@app.command(cls=options.sharing(*_GROUPS))
def generate(
    context: typer.Context,
    models: options.Models,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count the requests, and estimate.")] = False,
) -> None:
    """Ask a model for the answers that the cache lacks."""
    from pipeline.commands.generating import generate_for
    from pipeline.config.options import resolve

    resolved, failed = resolve(options.flags_of(context)), 0
    with options.paying(resolved.flags, is_free=dry_run) as budget:
        for result in generate_for(open_workspace(), resolved, models, budget, dry_run):
            say(str(result))
            failed += result.failed
            if dry_run and result.missing and result.estimate is None:
                note("No price is known for this model; --price IN,OUT would give an estimate in dollars.")
    if failed:
        raise typer.Exit(EXIT_INCOMPLETE)


@app.command("import")
def import_(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Answers, result JSON, Inspect logs or lm-eval samples.")
    ],
    suite: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|PATH",
            help="The suite that was answered. [default: datasets/v2/benchmark.jsonl if it exists, or knowledge]",
        ),
    ] = None,
    models: Annotated[
        list[str] | None, typer.Option("--model", "-m", metavar="<str>", help="For a log, or answers that name none.")
    ] = None,
    profile: Profile = None,
    week: Week = None,
    salt: Salt = None,
) -> None:
    """Store answers that were made elsewhere, to score them like any run."""
    from pipeline.commands.importing import Hints, import_files
    from pipeline.suites.sources import find_source

    if models and len(models) > 1:
        raise InputError("import takes one model; for several, use `redgrade generate` or `redgrade eval`")
    workspace = open_workspace()
    source = find_source(workspace, suite, week, salt) if suite else None
    for run in import_files(workspace, files, Hints(source, models[0] if models else None, profile)):
        counts = f"{run.answers} answers, {run.added} new, {run.unanswered} unanswered"
        say(f"run {run.run_id}: {run.model} on {run.suite}: {counts}")
