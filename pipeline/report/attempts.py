"""The attempts that the reader can open, within limits on their number and size."""

import json
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from pipeline.keys import hash_text
from pipeline.report.wording import short_name
from pipeline.sql.connection import Database, Row, grouped
from pipeline.terminal import printable

LIMITS = {"rows": 2000, "long": 8000, "short": 1500, "criteria": 40, "cases": 10, "turns": 60}
MAX_BYTES = 12_000_000
COMPARED_SCORES = 100_000  # of all runs together

_CUT = "\n[… cut here; results.duckdb has the rest]"
_LONG_TEXTS = ("prompt", "script")
_NAMES = ("task_id", "domain", "difficulty", "capability", "reject_rule", "id")


class Attempts(NamedTuple):
    json: Markup
    shown: int
    total: int


def read_attempts(
    database: Database, runs: Mapping[str, Row], run_ids: Sequence[str], moved: Sequence[Row]
) -> Attempts:
    """The `moved` ones come first, and are always kept."""
    moves = [{name: row[name] for name in ("run_id", "task_id", "repeat_index", "old_score", "cause")} for row in moved]
    kept, size = [], 0
    # The rows come in turns, so stopping early takes as much from one run as from another.
    for row in database.read("attempts", run_ids=list(run_ids), moved=moves, **LIMITS):
        attempt = _attempt(row)
        size += len(_as_json(attempt).encode())
        if size > MAX_BYTES and "moved" not in attempt:
            break
        kept.append(attempt)
    # Length first puts task 2 before task 10.
    kept.sort(key=lambda a: (a["task_id"].isdigit() and len(a["task_id"]), a["task_id"], a["repeat_index"]))
    by_run = grouped(kept, "run_id")
    kept = [attempt for run_id in run_ids for attempt in by_run[run_id]]
    scores = grouped(database.read("compared", run_ids=list(run_ids), limit=COMPARED_SCORES), "run_id")
    described = {run_id: _run(runs[run_id], scores[run_id]) for run_id in run_ids}
    total = sum(runs[run_id]["planned"] for run_id in run_ids)
    return Attempts(_as_json({"runs": described, "attempts": kept}), len(kept), total)


def key_of(attempt: Row) -> str:
    """Its name in the page's address."""
    return f"{attempt['run_id']}-{_task_key(attempt['task_id'])}-{attempt['repeat_index']}"


def _task_key(task_id: str) -> str:
    """An id may be long, or hold anything."""
    return task_id if re.fullmatch(r"[\w.-]{1,40}", task_id, re.ASCII) else hash_text(task_id)[:16]


def _run(run: Row, scores: Sequence[Row]) -> Row:
    names = {"model": run["name"], "long_name": short_name(run["model"])}
    names |= {name: run[name] for name in ("run_id", "task_set", "full_name", "suite", "board")}
    return {key: printable(name) for key, name in names.items()} | {
        "outcomes": dict(sorted(run["outcomes"].items())),
        "scores": [(_task_key(row["task_id"]), short_name(row["task_id"]), row["score"]) for row in scores],
    }


def _attempt(row: Row) -> Row:
    response, start, length = row.pop("response"), row.pop("response_start"), row.pop("response_length")
    ends = [(criterion.pop("start"), criterion.pop("end")) for criterion in row["criteria"]]
    attempt = _visible_fields(row) | {"key": key_of(row), "task_key": _task_key(row["task_id"])}
    if response is not None:
        spans = {index: span for index, span in enumerate(ends) if None not in span}
        attempt["answer"] = [(_visible(text), marks) for text, marks in split_at_spans(response, spans, start)]
        if len(response) < length:
            attempt["excerpt"] = f"Characters {start + 1:,} to {start + len(response):,} of {length:,}."
    return attempt


def split_at_spans(text: str, spans: Mapping[int, tuple[int, int]], offset: int) -> list[tuple[str, list[int]]]:
    """Each piece, with the spans that cover it. A browser counts UTF-16 units, so it is given no offsets.

    `text` starts at `offset`; spans may overlap, or lie outside it.
    """
    inside = {mark: (start - offset, end - offset) for mark, (start, end) in spans.items()}
    cuts = sorted({0, len(text), *(end for span in inside.values() for end in span if 0 < end < len(text))})
    return [
        (text[left:right], [mark for mark, (start, end) in inside.items() if start <= left and right <= end])
        for left, right in pairwise(cuts)
    ]


def _visible_fields(row: Row) -> Row:
    return {key: _visible_value(key, value) for key, value in row.items() if value is not None}


def _visible_value(key: str, value: Any) -> Any:
    if isinstance(value, list):
        return [_visible_fields(row) for row in value]
    if not isinstance(value, str):
        return value
    if key in _NAMES:
        return short_name(value)
    limit = LIMITS["long" if key in _LONG_TEXTS else "short"]
    return _visible(value[:limit]) + (_CUT if len(value) > limit else "")


def _visible(text: str) -> str:
    return printable(text.replace("\r\n", "\n"))


def _as_json(value: object) -> Markup:
    """With every `<` escaped, so that no text can end its script element."""
    return htmlsafe_json_dumps(value, json.dumps, ensure_ascii=False, separators=(",", ":"))
