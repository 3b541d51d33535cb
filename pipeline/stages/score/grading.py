"""Feeds stored evidence to the checkers, a part of the cache at a time."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import islice
from typing import Any

import orjson
import polars as pl

from pipeline.checkers.contract import Evidence, Output, Twin
from pipeline.errors import RedgradeError
from pipeline.keys import canonical_json
from pipeline.records.grades import FULL_SCORE, OUTCOMES, Grade
from pipeline.runs.current import Current
from pipeline.store.schemas import SCORES
from pipeline.store.table import LOCATION, Table
from pipeline.store.workspace import Workspace
from pipeline.terminal import warn

_PREPARED_TASKS = 4096
_READ_AT_ONCE = 64
_SCRIPTS_AT_ONCE = 200  # each case's output may be 1 MiB
_COLUMNS = (
    *("score_key", "task_index", "status", "reject_rule"),
    *("execution_keys", "twin_index", "twin_response_key", "verdict_keys"),
)


class Grader:
    def __init__(self, workspace: Workspace, current: Current) -> None:
        self._workspace = workspace
        self._tasks = current.tasks
        self._checkers = [grading.checker(task) for task, grading in current.tasks]
        self._prepared = lru_cache(_PREPARED_TASKS)(self._prepare)
        self._index: Callable[[Table], pl.DataFrame] = cache(lambda table: table.index().sort("key"))
        self.errors: dict[str, str] = {}  # by score key: the checker's own faults, which say nothing of the answer

    def grade(self, missing: pl.DataFrame) -> Iterator[pl.DataFrame]:
        """Rows for the scores table."""
        for batch in self._workspace.responses.fetch(missing.select(*_COLUMNS, *LOCATION), "content"):
            # Answers to one question go together, while its rubric is in the processor's cache.
            batch = batch.sort("task_index").drop(LOCATION)
            has_scripts = batch["execution_keys"].null_count() < len(batch)
            chunks = batch.iter_slices(_SCRIPTS_AT_ONCE) if has_scripts else [batch]
            yield pl.DataFrame([row for chunk in chunks for row in self._rows(chunk)], schema=SCORES, orient="row")

    def _rows(self, chunk: pl.DataFrame) -> Iterator[tuple[object, ...]]:
        attempts = self._evidence(chunk)
        while some := list(islice(attempts, _READ_AT_ONCE)):
            for key, index, evidence in some:
                try:
                    yield _score_row(key, self._prepared(index)(evidence))
                except Exception as error:  # a plug-in may raise anything
                    self._note_fault(key, index, error)

    def _note_fault(self, key: str, index: int, error: Exception) -> None:
        cause = str(error) if isinstance(error, RedgradeError) else repr(error)
        message = f"task {self._tasks[index][0].id} could not be scored: {cause}"
        if message not in self.errors.values():
            warn(message)
        self.errors[key] = message

    def _evidence(self, chunk: pl.DataFrame) -> Iterator[tuple[str, int, Evidence]]:
        workspace = self._workspace
        outputs = self._stored(workspace.executions, chunk["execution_keys"].explode(), Output, "ended", "stdout")
        twins = self._stored(workspace.responses, chunk["twin_response_key"], Evidence, "content", "status")
        verdicts = self._stored(workspace.verdicts, chunk["verdict_keys"].explode(), str, "content")
        for key, index, status, rule, execution_keys, twin_index, twin_key, verdict_keys, content in chunk.iter_rows():
            try:
                reading = self._checkers[index].read(content)
            except Exception as error:
                self._note_fault(key, index, error)
                continue
            evidence = Evidence(
                content=content,
                status=status,
                is_submission=self._tasks[index][1].is_agent,
                is_rejected=rule is not None,
                outputs=[outputs[each] for each in execution_keys] if execution_keys else (),
                twin=Twin(self._tasks[twin_index][0], twins[twin_key]) if twin_key else None,
                verdicts=[verdicts[each] for each in verdict_keys] if verdict_keys else (),
                reading=reading,
            )
            yield key, index, evidence

    def _prepare(self, index: int) -> Callable[[Evidence], Grade]:
        return self._checkers[index].prepare(self._tasks[index][0])

    def _stored(self, table: Table, keys: pl.Series, make: Callable[..., Any], *columns: str) -> dict[str, Any]:
        """By key, what `make` makes of these columns."""
        if (keys := keys.drop_nulls().unique()).is_empty():
            return {}
        index = self._index(table)
        batches = table.fetch(index[index["key"].search_sorted(keys)], *columns)
        return {key: make(*values) for batch in batches for key, *values in batch.select("key", *columns).iter_rows()}


def _score_row(key: str, grade: Grade) -> tuple[object, ...]:
    """In the order of SCORES."""
    if grade.outcome not in OUTCOMES or not 0 <= grade.score <= FULL_SCORE:
        raise RedgradeError(
            f"the checker gave {grade.outcome!r} and {grade.score!r}; a grade has a score from 0 to 100, "
            f"and one of the outcomes {', '.join(OUTCOMES)}"
        )
    return (
        key,
        grade.outcome,
        float(grade.score),
        orjson.dumps(grade.findings, default=tuple).decode(),
        grade.is_critical_error,
        grade.is_stuffed,
        grade.lexical_coverage,
        grade.lexical_completeness,
        grade.lexical_specificity,
        canonical_json(dict(grade.metrics)) if grade.metrics else None,
    )
