"""The private weekly eval."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from pipeline.cli import model_options as options
from pipeline.cli.common import open_workspace
from pipeline.errors import EXIT_INCOMPLETE, InputError
from pipeline.terminal import note, say

if TYPE_CHECKING:
    from pipeline.stages.generate.order import Generated

_CPU_LIMIT_S = 30
_MAX_CALLS = 30

app = typer.Typer(help="The private weekly eval: build a week, score an agent, audit.", no_args_is_help=True)

ManifestFile = Annotated[Path, typer.Option("--manifest", metavar="FILE", help="As `heldout build` wrote it.")]


@app.command()
def build(
    week: Annotated[str | None, typer.Option(help="An ISO week, as 2026-W44. [default: this week, in UTC]")] = None,
    suite: Annotated[Literal["heldout", "investigations"], typer.Option(case_sensitive=False)] = "heldout",
    slots: Annotated[
        int | None, typer.Option(min=1, max=1000, help="More give tighter intervals. [default: 20]")
    ] = None,
    salt: Annotated[str | None, typer.Option(help="Any text, for instances that no other run has seen.")] = None,
    targets: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Your own environments; each adds a slot.")
    ] = None,
) -> None:
    """Write a week's manifest, and print its path."""
    from pipeline.suites.heldout.building import build_week
    from pipeline.suites.heldout.slots import DEFAULT_SLOTS
    from pipeline.suites.investigations.week import Week

    if suite == "heldout":
        manifest = build_week(open_workspace(), week, slots or DEFAULT_SLOTS, salt, targets)
    elif slots or targets:
        raise InputError(f"--slots and --targets are for heldout; a week of {suite} is every kind at every level")
    else:
        manifest = Week(open_workspace(), week, salt).build()
    note(f"{manifest.week}: {len(manifest.document['slots'])} slots, checksum {manifest.checksum}")
    say(str(manifest.path))


@app.command()
def materialize(
    manifest: ManifestFile,
    slot: Annotated[int, typer.Option(min=0, help="From 0.")],
    to: Annotated[Path, typer.Option(metavar="DIR", help="Where the files go.")],
    nonce: Annotated[int, typer.Option(min=0, help="Attempt j uses nonce j-1.")] = 0,
) -> None:
    """Write one instance's public inputs."""
    from pipeline.commands.heldout import audit

    say("\n".join(map(str, audit.materialize(open_workspace(), manifest, slot, nonce, to))))


@app.command(cls=options.sharing(options.provider, options.server, options.asking))
def score(
    context: typer.Context,
    manifest: ManifestFile,
    agent: Annotated[str, typer.Option(help="builtin:baseline, or module:/path/to/agent.py:attempt")],
    k: Annotated[int, typer.Option("--k", min=1, max=100, help="Attempts at each slot.")] = 3,
    output: Annotated[Path | None, typer.Option(metavar="FILE", dir_okay=False, help="[default: print it]")] = None,
    cpu_limit: Annotated[int, typer.Option(min=1, max=3600, help="CPU seconds an attempt.")] = _CPU_LIMIT_S,
    workers: Annotated[int | None, typer.Option(min=1, max=64, help="Attempts at once. [default: by cores]")] = None,
    models: Annotated[list[str] | None, typer.Option("--model", "-m", help='The model behind helpers["chat"].')] = None,
    max_calls: Annotated[int, typer.Option(min=1, help="Chat calls an attempt.")] = _MAX_CALLS,
) -> None:
    """Run an agent in the sandbox on every slot, and write its results as JSON."""
    from pipeline.commands.heldout.results import agent_order, score_agent
    from pipeline.commands.outputs import output_file
    from pipeline.config.options import resolve
    from pipeline.solvers.agent.attempt import Allowance
    from pipeline.solvers.agent.source import read_agent
    from pipeline.solvers.contract import SolverOptions
    from pipeline.stages.generate.order import pacing_of
    from pipeline.suites.heldout.building import open_for_run

    flags = options.flags_of(context)
    if not models and (flags.provider or flags.endpoint):
        raise InputError("--provider and --endpoint need --model")
    if models and len(models) > 1:
        raise InputError("an agent has one model; repeat the command for each --model")
    resolved = resolve(flags, models[0] if models else "")
    workspace = open_workspace()
    output = output and output_file(workspace, output)
    source = read_agent(workspace, agent, output)
    if source.is_baseline and models:
        raise InputError(f"{agent} asks no model; leave out --model")
    if models and flags.provider == "baseline":
        raise InputError("an agent cannot chat with a baseline; name a provider that has models")
    week = open_for_run(workspace, manifest)
    order = agent_order(week, source, k, Allowance(cpu_limit, max_calls), resolved.model if models else None)
    with options.paying(flags, is_free=not models, tell=note) as budget:
        order = replace(order, pacing=pacing_of(flags, budget), solver_options=SolverOptions(workers=workers))
        result, counts, faults = score_agent(workspace, week, order)
        _write_result(result, counts, output)
    if faults:
        raise typer.Exit(EXIT_INCOMPLETE)


def _write_result(result: dict[str, Any], counts: "Generated", output: Path | None) -> None:
    unavailable = f", {counts.unavailable} unavailable" if counts.unavailable else ""
    note(f"run {counts.run_id}: {counts.cached} cached, {counts.done} done, {counts.failed} failed{unavailable}")
    document = json.dumps(result, indent=2)
    if output:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_text(document + "\n")
    say(result["results_md_row"] if output else document)


@app.command()
def rotate_key() -> None:
    """Make a new secret key. The old one is kept, so that old runs still rescore."""
    from pipeline.suites.heldout.keyring import Keyring

    keyring = Keyring(open_workspace())
    kept = keyring.rotate()
    say(f"{keyring.path} is new, and the next `heldout build` uses it." + (f" The old key is {kept}." if kept else ""))


@app.command()
def reveal(week: Annotated[str, typer.Option(help="A finished ISO week, as 2026-W44.")]) -> None:
    """Print a finished week's key. It gives that week's answers, and no other week's."""
    from pipeline.commands.heldout import audit

    say("\n".join(audit.reveal(open_workspace(), week)))


@app.command()
def verify(
    manifest: ManifestFile,
    key: Annotated[str | None, typer.Option(metavar="HEX", help="As revealed. [default: the workspace's]")] = None,
) -> None:
    """Check a manifest against its week's key, and derive its instances again."""
    from pipeline.commands.heldout import audit

    say(audit.verify(open_workspace(), manifest, key))


@app.command()
def smoke() -> None:
    """Build a week with a scratch key, and check that the baseline passes it."""
    from pipeline.commands.heldout import results
    from pipeline.solvers.agent.attempt import Allowance

    say(results.smoke(Allowance(_CPU_LIMIT_S, _MAX_CALLS)))
