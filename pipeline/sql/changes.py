"""What the last rescore changed, read from the database."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from pipeline.sql.connection import fetch_rows

_ATTEMPTS = """
with shown as (select unnest($run_ids::varchar[]) as run_id, unnest($indexes::integer[]) as scoring_index)
select * exclude (scored_at, scoring_index) from score_changes semi join shown using (run_id, scoring_index)
order by suite, model, run_id, try_cast(task_id as bigint), task_id, repeat_index
limit $limit
"""


class Changes(NamedTuple):
    runs: list[dict[str, Any]]  # old and new total and rank, and how many attempts moved
    attempts: list[dict[str, Any]]  # rows of score_changes


def read_changes(
    connection: duckdb.DuckDBPyConnection, run_ids: Sequence[str] = (), limit: int | None = None
) -> Changes:
    """Without run ids, the last command that replaced a scoring; with them, each run's last two scorings."""
    query = (Path(__file__).parent / "queries" / "changed_runs.sql").read_text(encoding="utf-8")
    runs = fetch_rows(connection, query, {"run_ids": list(run_ids)})
    shown = {"run_ids": [run["run_id"] for run in runs], "indexes": [run.pop("scoring_index") for run in runs]}
    return Changes(runs, fetch_rows(connection, _ATTEMPTS, shown | {"limit": limit}))
