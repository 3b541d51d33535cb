"""Commands that look at suites, scripts, the cache and the machine."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from pipeline.cli.common import Levels, Profile, Salt, Week, open_workspace, workspace_root
from pipeline.errors import InputError, RedgradeError
from pipeline.terminal import format_table, say

app = typer.Typer()

ScriptLanguage = Literal["bash", "python"] | None


@app.command()
def tasks(
    suite: Annotated[str, typer.Option(metavar="NAME|PATH")],
    profile: Profile = "standard",
    week: Week = None,
    salt: Salt = None,
    levels: Levels = None,
    repeats: Annotated[int | None, typer.Option(min=1, help="Print each repeat's prompt, with its index.")] = None,
) -> None:
    """Print a suite's tasks as JSON Lines."""
    from pipeline.runs.planning import load_scope
    from pipeline.suites.sources import find_source

    workspace = open_workspace()
    source = find_source(workspace, suite, week, salt, levels)
    scope = load_scope(workspace, source, profile or "standard", repeats=repeats or 1)
    for repeat in range(scope.repeats):
        for task in (task for task in scope.suite.tasks if task.nonce in (None, repeat)):
            labels = {name: getattr(task, name) for name in ("prompt", "domain", "difficulty", "capability", "weight")}
            print(json.dumps({"task_id": task.id, **({"repeat_index": repeat} if repeats else {}), **labels}))


@app.command()
def validate(
    suite: Annotated[str, typer.Argument(metavar="NAME|PATH")],
    run: Annotated[bool, typer.Option("--run", help="Also try the reference scripts in the sandbox.")] = False,
) -> None:
    """Check a suite's format, and try its rubrics on its own reference answers, wrong answers and questions."""
    from pipeline.commands.validating import find_weaknesses, run_references
    from pipeline.suites.sources import find_source, load_suite

    workspace = open_workspace()
    loaded = load_suite(workspace, find_source(workspace, suite))
    weaknesses = [*find_weaknesses(loaded), *(run_references(loaded) if run else ())]
    for weakness in weaknesses:
        say(f"{'error' if weakness.is_error else 'warning'}: task {weakness.task_id}: {weakness.description}")
    errors = sum(weakness.is_error for weakness in weaknesses)
    counts = f"{len(loaded.tasks)} tasks, {errors} errors, {len(weaknesses) - errors} warnings"
    say(f"{loaded.name} ({loaded.schema}): {counts}")
    if errors:
        raise typer.Exit(InputError.exit_status)


@app.command("try")
def try_(
    suite: Annotated[str, typer.Option(metavar="NAME|PATH")],
    task: Annotated[str, typer.Option(metavar="ID")],
    file: Annotated[Path | None, typer.Argument(help="The answer. [default: standard input]")] = None,
    scorer: Annotated[str | None, typer.Option(metavar="NAME", help="[default: the suite's own]")] = None,
) -> None:
    """Grade one answer in text, and say why each criterion was met or missed. Nothing is stored."""
    from pipeline.commands.trying import try_answer
    from pipeline.suites.sources import PRIVATE, find_source, load_suite

    if suite in PRIVATE:
        raise InputError(f"{suite} is a private suite that runs in the sandbox; `try` grades answers in text")
    workspace = open_workspace()
    for line in try_answer(load_suite(workspace, find_source(workspace, suite)), task, file, scorer):
        say(line)


@app.command()
def screen(
    file: Annotated[Path | None, typer.Argument(help="[default: standard input]")] = None,
    language: Annotated[ScriptLanguage, typer.Option(help="[default: python for a .py file, else bash]")] = None,
    jsonl: Annotated[bool, typer.Option("--jsonl", help='Read one {"code", "language"} object a line.')] = False,
) -> None:
    """Say whether the screen would let a script run. Nothing is run."""
    from pipeline.commands.screening import screen_input

    for rejection in screen_input(file, language, jsonl):
        if jsonl:
            rule, reason = (rejection.rule, rejection.reason) if rejection else (None, None)
            print(json.dumps({"verdict": "reject" if rejection else "allow", "rule": rule, "reason": reason}))
        else:
            say(f"reject: {rejection.rule}: {rejection.reason}" if rejection else "allow")


@app.command()
def status() -> None:
    """List the runs, and how far each has come."""
    from pipeline.commands.status import status_table

    say(status_table(open_workspace()))


@app.command()
def sandbox() -> None:
    """Set up podman, its unprivileged user and the image. Safe to repeat."""
    from pipeline.containers.setup import set_up_sandbox

    set_up_sandbox()


@app.command()
def doctor() -> None:
    """Check the workspace, the extras and the sandbox, and show which limits are really in force."""
    from pipeline.commands.doctor import check_everything

    checks = check_everything(workspace_root())
    say(format_table(("check", "state", "detail"), [(c.name, "ok" if c.is_ok else "FAULT", c.detail) for c in checks]))
    if not all(check.is_ok for check in checks):
        raise typer.Exit(RedgradeError.exit_status)
