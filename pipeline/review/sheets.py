"""Labels as a CSV file, out and back."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pipeline.errors import InputError
from pipeline.files import write_atomically
from pipeline.inputs.tables import read_rows
from pipeline.inputs.values import is_blank
from pipeline.records.tasks import Task
from pipeline.review.labels import Place, stored_labels
from pipeline.review.sample import Item
from pipeline.spreadsheets import csv_bytes
from pipeline.store.workspace import Workspace
from pipeline.terminal import warn

_HEADER = ("id", "question", "answer", "kind", "description", "label")
_WORDS = {
    **dict.fromkeys(("yes", "y", "true", "1", "1.0", "1,0", "met", "committed"), True),
    **dict.fromkeys(("no", "n", "false", "0", "0.0", "0,0", "not met", "unmet", "not committed"), False),
}


def write_sheet(path: Path, items: Sequence[Item], labels: Mapping[str, bool]) -> int:
    """Gives the number of rows."""
    if path.exists():
        raise InputError(f"{path} exists, and may hold someone's labels; name a new file")
    words = {True: "yes", False: "no", None: ""}
    rows = [
        (key, item.task.prompt, item.answer, point.kind, point.description, words[labels.get(key)])
        for item in items
        for key, point in item.points.items()
    ]
    # Without the mark at its start, Excel would not read the file as UTF-8.
    write_atomically(path, csv_bytes([_HEADER, *rows], "utf-8-sig"))
    return len(rows)


def store_sheet(workspace: Workspace, path: Path, tasks: Mapping[Place, Task]) -> int:
    """All labels of the file or none. Gives their number."""
    places = {place.name: place for place in tasks}
    labels: dict[str, tuple[int, Place, bool]] = {}
    blanks = 0
    for record in read_rows(path, ("id", "label")):
        if is_blank(record.fields.get("label")):
            blanks += not is_blank(record.fields.get("id"))
            continue
        key = str(record.fields.get("id") or "").strip().lower()
        if (place := places.get(key.partition("-")[0])) is None:
            raise record.error(f"no answer of the chosen runs has the id {key[:40]!r}; `review --export` gives the ids")
        if key not in Item(place, tasks[place], "").points:
            raise record.error(
                f"task {place.task_id} has no criterion with the id {key[:40]!r}. "
                "If its description has changed since the export, clear this row's label"
            )
        if (is_yes := _as_label(record.fields["label"])) is None:
            raise record.error(f"the label is {str(record.fields['label'])[:40]!r}, but must be yes, no or empty")
        line, _, first = labels.setdefault(key, (record.line, place, is_yes))
        if first != is_yes:
            raise record.error(f"line {line} gives the same id the opposite label")
    if not labels:
        raise InputError.at(path, None, "the file holds no labels; write yes or no in the column `label`")
    if blanks:
        warn(f"{blanks} rows have no label, so their answers do not count. Leaving out hard answers biases the figures")
    with workspace.lock("labels", "another review"):
        stored = stored_labels(workspace)
        rows = [place.label_row(key, is_yes) for key, (_, place, is_yes) in labels.items() if stored.get(key) != is_yes]
        workspace.labels.append(workspace.labels.frame(rows))
    return len(labels)


def _as_label(value: Any) -> bool | None:
    return _WORDS.get(" ".join(str(value).replace("_", " ").lower().split()))
