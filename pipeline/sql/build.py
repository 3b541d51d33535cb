"""Runs the SQL files, in order, into a new database."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import duckdb

from pipeline.errors import RedgradeError
from pipeline.inputs.yaml_document import read_yaml
from pipeline.runs.provenance import package_version
from pipeline.sql.cache_views import add_cache, warn_of_lost_details
from pipeline.sql.connection import OFFLINE
from pipeline.sql.estimates import add_comparisons, add_estimates
from pipeline.sql.levels import add_levels
from pipeline.sql.review_views import add_review_estimates
from pipeline.sql.scorer_views import add_scorer_intervals, add_scorer_pairs
from pipeline.sql.sources import Sources, literal
from pipeline.sql.verdict_views import add_verdicts
from pipeline.sql.weeks import add_weeks
from pipeline.store.format import FORMAT_VERSION
from pipeline.store.workspace import Workspace

_FOLDER = Path(__file__).parent
_STEPS: tuple[str | Callable[[Sources], None], ...] = (
    "staging/macros",
    "staging/stg_attempts",
    "staging/stg_findings",
    "staging/stg_questions",
    "marts/attempts",
    warn_of_lost_details,
    "marts/scores",
    "marts/criteria",
    "marts/executions",
    "marts/turns",
    "marts/runs",
    "marts/question_scores",
    "marts/repeat_scores",
    add_estimates,
    "marts/summary",
    "marts/breakdown",
    add_levels,
    "marts/levels",
    "marts/pass_at_k",
    add_comparisons,
    "marts/comparisons",
    "marts/standings",
    "staging/stg_weekly",
    add_weeks,
    "marts/trend",
    "marts/pooled_comparisons",
    "marts/floors",
    "marts/scorings",
    "marts/score_changes",
    "staging/stg_scorers",
    add_scorer_intervals,
    "marts/scorer_summary",
    add_scorer_pairs,
    "marts/scorer_comparisons",
    "marts/scorer_criteria",
    "marts/labels",
    add_review_estimates,
    "marts/reviews",
    "marts/judgements",
    "marts/spend",
    "marts/views",
)
_COLUMNS = "select table_name, column_name from duckdb_columns() where database_name = current_database()"
_MAX_COMMENT_BYTES = 1 << 20
_MEMORY_LIMIT = "1GB"  # past it, DuckDB spills to disk
_MAX_THREADS = 4  # each holds a row group
_BYTES_PER_THREAD = 8 << 20  # of stored answers; with less to do, another thread costs more than it saves
_ROW_GROUP_ROWS = 16_384  # an eighth of the default, since rows hold whole answers
_WRITE_ERRORS = (duckdb.IOException, duckdb.FatalException, duckdb.TransactionException, duckdb.OutOfMemoryException)


def build_database(workspace: Workspace, path: Path) -> None:
    """`path` lies in an empty scratch folder."""
    settings = {
        "threads": min(1 + workspace.responses.size() // _BYTES_PER_THREAD, os.cpu_count() or 1, _MAX_THREADS),
        "preserve_insertion_order": False,
        "temp_directory": str(path.parent / "spilled"),
    }
    try:
        try:
            _build(workspace, path, settings | {"memory_limit": _MEMORY_LIMIT})
        except duckdb.OutOfMemoryException:  # very long answers, which cannot be spilled
            for unfinished in path.parent.glob(path.name + "*"):
                unfinished.unlink()
            _build(workspace, path, settings)
    except _WRITE_ERRORS as error:
        raise RedgradeError(f"could not build the database, and the earlier one is unchanged: {error}") from error


def _build(workspace: Workspace, path: Path, settings: dict[str, Any]) -> None:
    with duckdb.connect(config=OFFLINE | settings) as connection:
        sources = Sources(connection, path.parent)
        # No log is needed: a build that fails is thrown away.
        options = f"storage_version 'v1.0.0', row_group_size {_ROW_GROUP_ROWS}, recovery_mode 'no_wal_writes'"
        sources.run(f"attach {literal(str(path))} as results ({options})")
        sources.run("use results; set enable_progress_bar = false")
        add_cache(sources, workspace, workspace.runs.all())
        add_verdicts(sources, workspace)
        for step in _STEPS:
            if callable(step):
                step(sources)
            else:
                sources.run((_FOLDER / f"{step}.sql").read_text(encoding="utf-8"))
        version = literal(str(package_version("redgrade")))
        sources.run(f"create table meta as select {FORMAT_VERSION} as format_version, {version} as package_version")
        _add_comments(connection)
        sources.run("checkpoint")


@cache
def _comments() -> tuple[dict[str, str], dict[str, dict[str, str]]]:
    """Of the columns that tables share, and each table's own."""
    tables = {path.stem: read_yaml(path, max_bytes=_MAX_COMMENT_BYTES) for path in _FOLDER.glob("marts/*.yaml")}
    return read_yaml(_FOLDER / "columns.yaml", max_bytes=_MAX_COMMENT_BYTES), tables


def _add_comments(connection: duckdb.DuckDBPyConnection) -> None:
    shared, tables = _comments()
    views = {name for (name,) in connection.execute("select view_name from duckdb_views()").fetchall()}
    statements = [
        f"comment on {'view' if name in views else 'table'} {name} is {literal(own['comment'])}"
        for name, own in tables.items()
    ]
    for table, column in connection.execute(_COLUMNS).fetchall():
        if table in tables:
            text = tables[tables[table].get("columns_of", table)].get(column) or shared[column]
            statements.append(f'comment on column {table}."{column}" is {literal(text)}')
    connection.execute(";".join(["begin", *statements, "commit"])).fetchall()
