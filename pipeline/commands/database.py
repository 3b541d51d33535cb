"""The database, brought up to date before it is read."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from pipeline.sql.connection import Database, read_database
from pipeline.stages.aggregate import aggregate
from pipeline.store.workspace import Workspace
from pipeline.terminal import warn

if TYPE_CHECKING:
    from pipeline.runs.outdated import Outdated


def fresh_database(workspace: Workspace) -> AbstractContextManager[Database]:
    aggregate(workspace)
    return read_database(workspace.database)


def warn_of_outdated_scores(workspace: Workspace, run_ids: Sequence[str] = ()) -> list["Outdated"]:
    from pipeline.runs.outdated import outdated_runs

    if outdated := list(outdated_runs(workspace, workspace.runs.named_or_visible(run_ids))):
        first, others = outdated[0], f", as are those of {len(outdated) - 1} more" if outdated[1:] else ""
        warn(f"the scores of run {first.run_id} are out of date ({first.cause}){others}; run `redgrade rescore`")
    return outdated
