"""Options and helpers that several commands use."""

import math
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from pipeline.store.workspace import Workspace

WORKSPACE_VARIABLE = "REDGRADE_WORKSPACE"

Runs = Annotated[
    list[str] | None, typer.Option("--run", metavar="ID", help="A run's id or its start; repeatable. [default: all]")
]
Profile = Annotated[
    Literal["quick", "standard"] | None,
    typer.Option(metavar="quick|standard", help="quick is a smoke test, and is never ranked."),
]
Week = Annotated[
    str | None, typer.Option(help="For a private suite: an ISO week, as 2026-W44. [default: this week, in UTC]")
]
Salt = Annotated[str | None, typer.Option(help="For a private suite: any text, for instances that no run has seen.")]
Levels = Annotated[str | None, typer.Option(metavar="1-4", help="For investigations; also as 2,5,8. [default: 1-8]")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def finite(value: float | None) -> float | None:
    """An option's callback. Older versions of Typer let nan pass `min` and `max`."""
    if value is not None and not math.isfinite(value):
        raise typer.BadParameter("must be a finite number")
    return value


def workspace_root() -> Path:
    return Path(os.environ.get(WORKSPACE_VARIABLE) or ".").expanduser()


def open_workspace() -> "Workspace":
    from pipeline.store.workspace import Workspace

    return Workspace(workspace_root())


def run_ids_of(workspace: "Workspace", given: list[str] | None) -> list[str]:
    """The whole ids of the runs that --run names."""
    return [run.run_id for run in workspace.runs.select(given)] if given else []
