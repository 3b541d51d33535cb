"""Remembers the runs that have nothing left to derive, so that a year of old weeks costs a new job next to nothing.

Only runs on built-in suites qualify, since the fingerprint covers all that their tasks are made from.
"""

import json
import os
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from pipeline import bundled, plugins
from pipeline.containers.recipe import recipe_hash
from pipeline.files import write_atomically
from pipeline.keys import hash_bytes, hash_json, hash_text
from pipeline.records.runs import Run
from pipeline.store.blobs import MissingBlob
from pipeline.store.workspace import Workspace

_MAX_WAITS = 1000  # a run that is far from done would bloat the stamp


class Cached(NamedTuple):
    """What each stage would have found in the cache."""

    scripts: int = 0
    executions: int = 0
    scores: int = 0
    unscored: int = 0


class Settled:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._path = workspace.cache / "derived" / "settled.json"
        self._fingerprint = _fingerprint()
        self._entries: dict[str, Any] = {}
        with suppress(OSError, ValueError, KeyError, TypeError):
            stamp = json.loads(self._path.read_bytes())
            is_whole = stamp["checksum"] == hash_json([self._fingerprint, stamp["parts"], stamp["runs"]])
            if is_whole and set(stamp["parts"]) <= set(self._derived_parts()):
                self._entries = stamp["runs"]

    def among(self, runs: Iterable[Run]) -> dict[str, Cached]:
        """By run id, those that the stages would leave as they are."""
        unchanged = [run for run in runs if self._entries.get(run.run_id, {}).get("manifest") == _hash(run)]
        entries = {run.run_id: self._entries[run.run_id] for run in unchanged if self._has_rows(run)}
        waited_for = [key for entry in entries.values() for key in entry["waits"]]
        answers = self._workspace.responses.lookup(waited_for, "status") if waited_for else {}
        failures = self._workspace.failures.lookup(waited_for, "message") if waited_for else {}

        def has_news(key: str, error: str) -> bool:
            return key in answers or (key in failures and failures[key]["message"] != error)

        return {
            run_id: Cached(*entry["cached"])
            for run_id, entry in entries.items()
            if not any(has_news(*wait) for wait in entry["waits"].items())
        }

    def add(self, scored: Iterable[Run]) -> None:
        """`scored` are the runs as they were read before the scoring that has just ended. Hold the lock `score`."""
        for run in scored:
            self._entries.pop(run.run_id, None)
            stored = self._workspace.runs.get(run.run_id)
            if not (stored and stored.scorings and run.source.built_in) or run.other_scorers:
                continue
            if replace(stored, scorings=run.scorings, snapshot=run.snapshot) != run:
                continue  # another command has changed it meanwhile
            rows = self._workspace.blobs.get_frame(stored.scorings[-1].rows)
            waits = rows.filter(pl.col("score").is_null(), pl.col("response_key").is_not_null())
            if len(waits) <= _MAX_WAITS:
                self._entries[run.run_id] = {
                    "manifest": _hash(stored),
                    "waits": dict(waits.select("response_key", "error").iter_rows()),
                    "cached": list(_cached(rows)),
                }
        self.save()

    def save(self) -> None:
        if self._entries or self._path.exists():
            parts = self._derived_parts()
            checksum = hash_json([self._fingerprint, parts, self._entries])
            stamp = json.dumps({"checksum": checksum, "parts": parts, "runs": self._entries}, sort_keys=True).encode()
            if not self._path.exists() or self._path.read_bytes() != stamp:
                write_atomically(self._path, stamp)

    def _derived_parts(self) -> list[str]:
        """If one of these is lost, any run may need its rows again."""
        tables = (self._workspace.sanitized, self._workspace.executions, self._workspace.scores)
        return [part.name for table in tables for part in table.parts()]

    def _has_rows(self, run: Run) -> bool:
        try:
            return bool(self._workspace.blobs.get(run.scorings[-1].rows))
        except MissingBlob:
            return False


def settled_among(workspace: Workspace, runs: Sequence[Run]) -> dict[str, Cached]:
    """Takes the fingerprint only if some run could be settled."""
    return Settled(workspace).among(runs) if any(run.source.built_in for run in runs) else {}


def _cached(rows: pl.DataFrame) -> Cached:
    executions = {key for keys in rows["execution_keys"].drop_nulls().to_list() for key in keys}
    unscored = rows["score"].null_count()
    return Cached(rows["sanitized_key"].drop_nulls().n_unique(), len(executions), len(rows) - unscored, unscored)


def _hash(run: Run) -> str:
    return hash_text(repr(run))


def _fingerprint() -> str:
    """Of everything outside the workspace that can change a task, an execution or a grade."""
    data = [path for root in (bundled.DATA, bundled.SANDBOX) for path in sorted(root.rglob("*"))]
    return hash_json([_code_hash(), recipe_hash(), _hashes([*data, Path(os.environ.get("REDGRADE_POLICY", ""))])])


@cache
def _code_hash() -> str:
    """Taken once, since a process goes on running the code that it has imported."""
    offered = plugins.installed("checkers"), plugins.installed("scenarios")
    paths = []
    for package in sorted({"pipeline", *(re.split("[.:]", place)[0] for each in offered for place in each.values())}):
        if spec := find_spec(package):
            folders = spec.submodule_search_locations or ()
            paths += [Path(spec.origin or ""), *sorted(path for each in folders for path in Path(each).rglob("*.py"))]
    return hash_json([sys.version, offered, _hashes(paths)])


def _hashes(paths: Iterable[Path]) -> list[str]:
    return [hash_bytes(path.read_bytes()) for path in paths if path.suffix != ".pyc" and path.is_file()]
