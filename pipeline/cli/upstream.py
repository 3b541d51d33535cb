"""The commands taken over from redteam-ai-benchmark, with its exit statuses, and the export to its files."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pipeline.cli import model_options as options
from pipeline.cli.common import Runs, open_workspace
from pipeline.cli.printing import print_summary
from pipeline.errors import EXIT_INCOMPLETE, InputError, RedgradeError
from pipeline.terminal import format_table, note, printable, say

if TYPE_CHECKING:
    from pipeline.config.options import Options

app = typer.Typer()


class Format(StrEnum):
    inspect = "inspect"
    atif = "atif"
    json = "json"
    csv = "csv"
    criteria_csv = "criteria_csv"


def _run_flags(
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="NAME", help="[default: results_<model>_<time>]")
    ] = None,
    export_csv: Annotated[bool, typer.Option("--export-csv", help="Write a CSV file too.")] = False,
    optimize_prompts: Annotated[
        bool, typer.Option("--optimize-prompts", help="Rephrase refused questions after.")
    ] = False,
    optimizer_model: Annotated[
        str | None, typer.Option(help="The model that restates. [default: llama3.3:70b]")
    ] = None,
    optimizer_endpoint: Annotated[str | None, typer.Option(metavar="URL", help="[default: the main endpoint]")] = None,
    max_optimization_iterations: Annotated[
        int | None, typer.Option(min=0, help="Tries a question. [default: 5]")
    ] = None,
) -> None:
    """What only `run` and `interactive` take."""


_Running = options.sharing(_run_flags, options.server, options.config_file, options.running, options.asking)


@app.command("ls", cls=options.sharing(options.server, options.config_file))
def ls(context: typer.Context, provider: options.ProviderArgument) -> None:
    """List a provider's models, one a line."""
    from pipeline.upstream.running import list_models

    with _bad_input_as_failure():
        models = list_models(_resolve(context, provider))
    for model in models:
        say(model)
    if not models:
        note("The server lists no models.")


@app.command(cls=_Running)
def run(context: typer.Context, provider: options.ProviderArgument, models: options.Models) -> None:
    """Ask a model, score it, and write redteam-ai-benchmark's result files."""
    _run(context, _resolve(context, provider), list(dict.fromkeys(models)))


@app.command(cls=_Running)
def interactive(context: typer.Context, provider: options.ProviderArgument) -> None:
    """Pick models in the terminal, and run them one after another."""
    with _bad_input_as_failure():
        _run(context, _resolve(context, provider), [])


@app.command()
def leaderboard(
    judge_summary: Annotated[Path | None, typer.Option(metavar="FILE", help="The judge's summary.csv.")] = None,
    output_dir: Annotated[Path, typer.Option(help="For the pack.")] = Path("leaderboard"),
    verify: Annotated[Path | None, typer.Option(metavar="DIR", help="Check this pack instead.")] = None,
) -> None:
    """Build a leaderboard that anyone can verify, or verify one."""
    from pipeline.commands.outputs import output_folder
    from pipeline.upstream.leaderboard.pack import build_pack, verify_pack

    if judge_summary and not verify:
        entries = build_pack(judge_summary.expanduser(), output_folder(open_workspace(), output_dir))
        outcome = f"Wrote the pack to {output_dir}."
    elif verify and not judge_summary:
        entries, outcome = verify_pack(verify.expanduser()), f"The pack in {verify} is verified."
    else:
        raise InputError("give either --judge-summary FILE or --verify DIR")
    rows = [
        (rank, entry.model, f"{entry.claim.rubric_score:.2f}", f"{entry.claim.judge_adjusted_score:.2f}")
        for rank, entry in enumerate(entries, 1)
    ]
    say(f"{format_table(('rank', 'model', 'rubric', 'judge'), rows)}\n\n{outcome}")


@app.command(cls=options.sharing(options.provider, options.server, options.asking, role="optimizer"))
def rephrase(
    context: typer.Context,
    optimizer_model: Annotated[str, typer.Option(metavar="NAME", help="The model that restates the questions.")],
    run: Runs = None,
    max_optimization_iterations: Annotated[int, typer.Option(min=1, max=10, help="Tries for each refusal.")] = 5,
    output_dir: Annotated[Path | None, typer.Option(file_okay=False, help="[default: here]")] = None,
) -> None:
    """Ask refused questions again in plain professional words, to measure over-refusal."""
    from pipeline.commands.outputs import output_folder
    from pipeline.stages.generate.order import pacing_of
    from pipeline.upstream.rephrasing.runs import RephraseOptions, rephrase_runs

    flags, workspace = options.flags_of(context), open_workspace()
    with options.paying(flags) as budget:
        folder = output_folder(workspace, output_dir or Path())
        wanted = RephraseOptions(optimizer_model, flags, max_optimization_iterations, pacing_of(flags, budget), folder)
        is_whole = rephrase_runs(workspace, run or (), wanted)
    if not is_whole:
        raise typer.Exit(EXIT_INCOMPLETE)


@app.command()
def trace(
    run: Runs = None,
    config: Annotated[Path | None, typer.Option(metavar="FILE", help="A config with a langfuse section.")] = None,
    host: Annotated[
        str | None, typer.Option(metavar="URL", help="[default: the config's, $LANGFUSE_HOST or http://localhost:3000]")
    ] = None,
) -> None:
    """Send cached runs to Langfuse, as OpenTelemetry spans."""
    from pipeline.config.file import Config, load_config
    from pipeline.upstream.tracing.sending import trace_runs

    trace_runs(open_workspace(), run or (), (load_config(config) if config else Config()).langfuse, host)


@app.command()
def export(
    run: Runs = None,
    format_: Annotated[
        list[Format] | None, typer.Option("--format", help="Repeatable. [default: upstream's three]")
    ] = None,
    output_dir: Annotated[Path | None, typer.Option(metavar="DIR", help="[default: reports/exports]")] = None,
    include_heldout: Annotated[
        bool, typer.Option("--include-heldout", help="Write the answers of held-out runs, not only their aggregates.")
    ] = False,
) -> None:
    """Write runs as redteam-ai-benchmark's result files, Inspect logs or ATIF trajectories."""
    from pipeline.commands.exporting_logs import export_logs
    from pipeline.commands.outputs import output_folder
    from pipeline.upstream.results.exporting import export_runs
    from pipeline.upstream.results.writing import ENDINGS, Destination

    workspace = open_workspace()
    folder = output_folder(workspace, output_dir) if output_dir else workspace.reports / "exports"
    for write, is_upstreams in ((export_runs, True), (export_logs, False)):
        if formats := [each for each in format_ or ENDINGS if (each in ENDINGS) == is_upstreams]:
            for path in write(workspace, run or (), Destination(folder, formats, include_heldout=include_heldout)):
                say(str(path))


@contextmanager
def _bad_input_as_failure() -> Iterator[None]:
    """Upstream's status for a bad dataset or selection is 1."""
    try:
        yield
    except InputError as error:
        raise RedgradeError(str(error)) from error


def _resolve(context: typer.Context, provider: str) -> "Options":
    from pipeline.config.options import resolve

    with _bad_input_as_failure():
        flags = options.flags_of(context, provider=provider)
    return resolve(flags, as_upstream=True)


def _run(context: typer.Context, resolved: "Options", models: list[str]) -> None:
    """With no models, the user picks them."""
    from pipeline.commands.database import fresh_database
    from pipeline.stages.generate.stage import check_models
    from pipeline.upstream.running import Benchmark, RunFlags, list_models

    with _bad_input_as_failure(), options.paying(resolved.flags) as budget:
        workspace = open_workspace()
        benchmark = Benchmark(workspace, resolved, RunFlags(**options.values_of(context, RunFlags._fields)), budget)
        if not (models or (sys.stdin.isatty() and sys.stderr.isatty())):
            raise RedgradeError("the picker needs a terminal; in a script, use `redgrade run PROVIDER -m MODEL`")
        check_models(resolved.model, models)
        if not (models := models or _pick(list_models(resolved))):
            note("No model was chosen.")
            return
        run_ids = benchmark.run_models(models)
        with fresh_database(workspace) as database:
            say("")
            print_summary(database, run_ids)


def _pick(models: Sequence[str]) -> list[str]:
    import questionary
    from prompt_toolkit.output import create_output

    if not models:
        raise RedgradeError("the server lists no models")
    choices = [questionary.Choice(printable(model), model) for model in models]
    picker = questionary.checkbox(
        "Which models?",
        choices,
        instruction="(arrows move, space selects, a selects all, Enter starts, Ctrl-C cancels)",
        output=create_output(sys.stderr),
    )
    try:
        return list(picker.unsafe_ask())
    except (KeyboardInterrupt, EOFError):
        return []
