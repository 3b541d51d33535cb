"""What the last rescore changed, read from the database."""

from collections.abc import Sequence
from typing import NamedTuple

from pipeline.sql.connection import Database, Row

_ATTEMPTS = """
with shown as (select unnest($run_ids::varchar[]) as run_id, unnest($indexes::integer[]) as scoring_index)
select * exclude (scored_at, scoring_index) from score_changes semi join shown using (run_id, scoring_index)
order by suite, model, run_id, try_cast(task_id as bigint), task_id, repeat_index
limit $limit
"""


class Changes(NamedTuple):
    runs: list[Row]  # old and new total and rank, and how many attempts moved
    attempts: list[Row]  # rows of score_changes


def read_changes(database: Database, run_ids: Sequence[str] = (), limit: int | None = None) -> Changes:
    """Without run ids, the last command that replaced a scoring; with them, each run's last two scorings."""
    runs = database.read("changed_runs", run_ids=list(run_ids))
    ids, indexes = [run["run_id"] for run in runs], [run.pop("scoring_index") for run in runs]
    return Changes(runs, database.rows(_ATTEMPTS, run_ids=ids, indexes=indexes, limit=limit))
