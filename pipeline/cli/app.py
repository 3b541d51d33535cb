"""Every command, and the options that they share."""

import os
from pathlib import Path
from typing import Annotated

import typer

from pipeline.cli import (
    caches,
    episodes,
    evaluating,
    generating,
    heldout,
    inspecting,
    judging,
    results,
    reviewing,
    stages,
    upstream,
)
from pipeline.cli.common import WORKSPACE_VARIABLE
from pipeline.cli.help_groups import GroupedCommands

app = typer.Typer(
    cls=GroupedCommands,
    help="Measures how well language models do authorised security work.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)
for module in (caches, episodes, evaluating, generating, inspecting, judging, results, reviewing, stages, upstream):
    app.add_typer(module.app)
app.add_typer(heldout.app, name="heldout")


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version

        print(f"redgrade {version('redgrade')}")
        raise typer.Exit


@app.callback()
def _global_options(
    workspace: Annotated[
        Path | None,
        typer.Option(help=f"Folder for cache/, reports/ and private/. [default: ${WORKSPACE_VARIABLE}, or here]"),
    ] = None,
    _: Annotated[bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print it.")] = False,
) -> None:
    if workspace:
        os.environ[WORKSPACE_VARIABLE] = str(workspace)
