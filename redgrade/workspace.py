"""A workspace, for programs and notebooks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from pipeline.calls.budget import Budget
from pipeline.commands.generating import generate_for
from pipeline.commands.querying import query_frame
from pipeline.config.options import read_flags, resolve
from pipeline.errors import InputError, RedgradeError
from pipeline.stages.aggregate import aggregate
from pipeline.stages.chain import derive, resolver_of
from pipeline.stages.generate.order import Generated
from pipeline.store import workspace as store

Name = str | PathLike[str]


@contextmanager
def _own_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RedgradeError(str(error)) from error


class Workspace:
    """The folder that holds cache/, reports/ and private/.

    It prints nothing: messages go to the logger `redgrade`. What cannot be done raises a RedgradeError.
    """

    @_own_errors()
    def __init__(self, path: Name = ".") -> None:
        self.path = store.Workspace(Path(path).expanduser()).root

    def __repr__(self) -> str:
        return f"Workspace({str(self.path)!r})"

    @_own_errors()
    def generate(
        self,
        model: str,
        provider: str | None = None,
        endpoint: str | None = None,
        suite: Name | Sequence[Name] | None = None,
        *,
        dry_run: bool = False,
        **options: Any,
    ) -> list[Generated]:
        """Asks for the answers that the cache lacks. `options` are those of `redgrade generate`, with underscores.

        Gives the counts of each suite's run. A failed request is counted there, and the next call asks again.
        """
        if not isinstance(model, str) or not model.strip():
            raise InputError("model must be a model's name")
        flags = read_flags({"provider": provider, "endpoint": endpoint, "suite": suite, **options}, as_typed=str)
        if suite is not None and not flags.suite:
            raise InputError("suite is empty; name one, or leave it out for the default")
        budget = Budget(flags.max_requests, flags.max_cost)
        return list(generate_for(self._open(), resolve(flags), [model], budget, dry_run))

    @_own_errors()
    def rescore(self) -> None:
        """Runs every stage after `generate`, for whatever is new or stale. It calls no model."""
        workspace = self._open()
        derive(workspace, resolver_of(workspace).current(()))
        aggregate(workspace)

    @_own_errors()
    def report(self, output: Name | None = None, *, include_heldout: bool = False) -> Path:
        """Writes the HTML report, by default to reports/report.html, and gives its path."""
        from pipeline.commands.reporting import write_report

        return write_report(self._open(), (), None if output is None else Path(output), include_heldout)

    @_own_errors()
    def query(self, sql: str) -> pl.DataFrame:
        """Runs read-only SQL on results.duckdb, after bringing that up to date with the scores."""
        return query_frame(self._open(), sql)

    def _open(self) -> store.Workspace:
        """Anew each time, so that an idle notebook holds no lock."""
        return store.Workspace(self.path)
