"""Reads whole attempts from the database, for `show` and for exports."""

from collections import defaultdict
from typing import Any

from pipeline.sql.connection import Database, Row

_CHOSEN = "where run_id = $run and ($task is null or task_id = $task)"
# The key under which an attempt holds each table's rows, and their order.
_PARTS = {
    "transcript": ("turns", "turn_index, action_index"),
    "criteria": ("criteria", "is_fatal, criterion_id"),
    "cases": ("executions", "case_index"),
}
_ATTEMPT_KEY = ("run_id", "task_id", "repeat_index")


def read_attempts(database: Database, run_id: str, task_id: str | None = None) -> list[Row]:
    """Rows of `attempts`, each with its transcript, criteria and cases."""
    chosen = {"run": run_id, "task": task_id}
    attempts = database.rows(f"select * from attempts {_CHOSEN} order by task_id, repeat_index", **chosen)
    for name, (table, order) in _PARTS.items():
        parts: defaultdict[tuple[Any, ...], list[Row]] = defaultdict(list)
        for row in database.rows(f"select * from {table} {_CHOSEN} order by {order}", **chosen):
            parts[tuple(map(row.pop, _ATTEMPT_KEY))].append(row)
        for attempt in attempts:
            attempt[name] = parts[tuple(attempt[column] for column in _ATTEMPT_KEY)]
    return attempts
