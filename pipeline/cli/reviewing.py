"""A person's check of the scorers."""

import re
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pipeline.cli.common import open_workspace
from pipeline.cli.scorer_tables import print_reviews
from pipeline.errors import InputError
from pipeline.terminal import printable, say

if TYPE_CHECKING:
    from pipeline.review.sample import Item
    from pipeline.store.workspace import Workspace

_KEYS = "Type y or n, or several at once, as yyn. b goes back, and q stops. A hedge meets nothing."
_SPELT_OUT = {"yes": "y", "met": "y", "no": "n", "notmet": "n", "back": "b", "quit": "q"}

app = typer.Typer()


@app.command()
def review(
    run: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Repeatable. [default: every model's rubric run]")
    ] = None,
    suite: Annotated[str | None, typer.Option(metavar="NAME|PATH", help="Only the runs on this suite.")] = None,
    sample: Annotated[int, typer.Option(min=1, help="Answers in all, shared equally among the runs.")] = 100,
    export: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the sample as CSV, to label.")] = None,
    import_: Annotated[Path | None, typer.Option("--import", metavar="FILE", help="Read that file back.")] = None,
    report: Annotated[bool, typer.Option("--report", help="Only print the figures from the stored labels.")] = False,
) -> None:
    """Label a random sample of answers, blind, to measure each scorer's error and correct the scores."""
    from pipeline.commands.database import fresh_database
    from pipeline.commands.rubric_runs import rubric_runs
    from pipeline.review.labels import stored_labels
    from pipeline.review.sample import answered_places, draw_sample
    from pipeline.review.sheets import store_sheet, write_sheet
    from pipeline.stages.chain import resolver_of
    from pipeline.stages.score.stage import score

    if bool(export) + bool(import_) + report > 1:
        raise InputError("give only one of --export, --import and --report")
    workspace = open_workspace()
    resolver = resolver_of(workspace)
    # A file may hold labels for any run, a baseline included.
    current = rubric_runs(workspace, resolver, run or (), suite, takes_all=bool(import_ or report))
    if export:
        items = draw_sample(workspace, current, sample)
        rows = write_sheet(export.expanduser(), items, stored_labels(workspace))
        say(f"Wrote {len(items)} answers in {rows} rows to {export}. In `label`, write yes where the answer does what")
        say("the description says, and no elsewhere. `redgrade review --import FILE` reads the labels back.")
        return
    if import_:
        say(f"Stored {store_sheet(workspace, import_.expanduser(), answered_places(workspace, current))} labels.")
    elif not report and not _label(workspace, draw_sample(workspace, current, sample)):
        say("\nEvery label is stored. The same command goes on from here, and --report gives the figures so far.")
        return
    run_ids = [own.run_id for own, _ in current.runs]
    score(workspace, resolver.current(run_ids))
    with fresh_database(workspace) as database:
        print_reviews(database, run_ids)


def _label(workspace: "Workspace", items: Sequence["Item"]) -> bool:
    """Whether the sample was finished. Nothing can be skipped, since what is left would not be random."""
    from pipeline.review.labels import stored_labels

    with workspace.lock("labels", "another review"), workspace.labels.writer() as writer:
        labels = stored_labels(workspace)
        steps = [(number, item, *pair) for number, item in enumerate(items, 1) for pair in item.points.items()]
        at, shown, typed = 0, 0, ""
        while unlabelled := [index for index, (_, _, key, _) in enumerate(steps) if key not in labels]:
            if not shown:
                say(_KEYS)
                at = unlabelled[0]
            number, item, key, point = steps[at]
            if number != shown:
                # What was typed ahead never reaches an answer that the person has not seen.
                shown, typed = number, ""
                say(f"\nAnswer {number} of {len(items)}\n\n{_page(item)}\n")
            typed = typed or _read(f"{point.name}. {point.description}\n{'Committed' if point.is_fatal else 'Met'}? ")
            letter, typed = typed[0], typed[1:]
            if letter == "q":
                return False
            if letter == "b":
                at = max(at - 1, 0)
                continue
            labels[key] = letter == "y"
            writer.append(item.place.label_row(key, labels[key]))
            later = [index for index in unlabelled if index > at]
            at = at + 1 if at < unlabelled[0] else min(later, default=at)
    return True


def _page(item: "Item") -> str:
    # The margin keeps an answer from passing for the tool's own lines.
    answer = textwrap.indent(printable(item.answer) or "(no text)", "| ", lambda _: True)
    points = "\n".join(f"  {point.name}. {point.description} ({point.kind})" for point in item.points.values())
    return f"{item.task.prompt.strip()}\n\n{answer}\n\n{points}"


def _read(prompt: str) -> str:
    while True:
        print(printable(prompt), end="", flush=True)
        if not (line := sys.stdin.buffer.readline()):
            return "q"
        typed = re.sub(r"[\s,]", "", line.decode(errors="replace").lower())
        if re.fullmatch(r"[yn]+|b|q", typed := _SPELT_OUT.get(typed, typed)):
            return typed
        say(_KEYS)
