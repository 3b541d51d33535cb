"""Stores a reviewer's corrected scores beside the checker's."""

from functools import cache
from pathlib import Path
from typing import Any

from pipeline.errors import InputError
from pipeline.inputs.tables import read_rows
from pipeline.inputs.values import IdMatcher, Json, as_id, as_index, as_number, is_blank, read_field
from pipeline.keys import hash_json
from pipeline.records.runs import Run
from pipeline.runs.results import current_rows
from pipeline.store.rows import now
from pipeline.store.workspace import Workspace

WITHDRAW = "withdraw"


def store_overrides(workspace: Workspace, path: Path) -> int:
    """All rows of the file or none. Gives their number."""
    finder = _AttemptFinder(workspace)
    rows: dict[str, tuple[int, Json]] = {}
    for record in read_rows(path, ("task_id", "score", "reason")):
        try:
            row = finder.find(record.fields)
            row["score"] = read_field(record.fields, "score", _as_score)
            row["reason"] = read_field(record.fields, "reason", str).strip()
        except ValueError as error:
            raise record.error(str(error)) from error
        row["key"] = hash_json([row["run_id"], row["task_id"], row["repeat_index"], row["response_key"]])
        line, first = rows.setdefault(row["key"], (record.line, row))
        if first["score"] != row["score"]:
            raise record.error(f"line {line} gives the same attempt another score")
    if not rows:
        raise InputError.at(path, None, "the file holds no corrections")
    with workspace.lock("overrides", "another override"):
        workspace.overrides.append(workspace.overrides.frame([row | {"created_at": now()} for _, row in rows.values()]))
    return len(rows)


def _as_score(value: Any) -> float | None:
    if str(value).strip().lower() == WITHDRAW:
        return None
    score = as_number(value.strip().removesuffix("%") if isinstance(value, str) else value)
    if not 0 <= score <= 100:
        raise ValueError(f"{score:g} must be from 0 to 100, or the word {WITHDRAW}")
    return score


class _AttemptFinder:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._runs = {run.run_id: run for run in workspace.runs.all()}
        self._scored = cache(self._load_scored)

    def find(self, fields: Json) -> Json:
        wanted, runs = read_field(fields, "task_id", as_id), self._candidates(fields)
        found = [(run, id_) for run in runs if (id_ := self._scored(run.run_id)[0].find(wanted))]
        if len(found) > 1:
            raise ValueError(f"{len(found)} runs fit ({', '.join(run.run_id for run, _ in found)}); give the run_id")
        if not found:
            raise ValueError(f"task {wanted!r} has no scored answer in run {', '.join(run.run_id for run in runs)}")
        run, task_id = found[0]
        if is_blank(fields.get("repeat_index")) and run.repeats > 1:
            raise ValueError(f"run {run.run_id} has {run.repeats} repeats; give the repeat_index")
        repeat_index = read_field(fields, "repeat_index", as_index, 0)
        response_key = self._scored(run.run_id)[1].get((task_id, repeat_index))
        if response_key is None:
            raise ValueError(f"task {task_id}, repeat {repeat_index} has no scored answer in run {run.run_id}")
        return {"run_id": run.run_id, "task_id": task_id, "repeat_index": repeat_index, "response_key": response_key}

    def _candidates(self, fields: Json) -> list[Run]:
        run_id, model = fields.get("run_id"), fields.get("model")
        if not is_blank(run_id):
            runs = [run for id_, run in self._runs.items() if id_.startswith(as_id(run_id).lower())]
        elif not is_blank(model):
            runs = [run for run in self._runs.values() if run.subject.model == as_id(model) and not run.is_hidden]
        else:
            raise ValueError("run_id is missing; a model name does too, if only one of its runs has the task")
        if not is_blank(suite := fields.get("suite")):
            runs = [run for run in runs if run.suite == as_id(suite)]
        if not runs:
            where = "" if is_blank(suite) else f" on the suite {suite!r}"
            raise ValueError(f"no run fits {run_id or model!r}{where}; `redgrade status` lists the runs")
        return runs

    def _load_scored(self, run_id: str) -> tuple[IdMatcher, dict[tuple[str, int], str]]:
        rows = current_rows(self._workspace, self._runs[run_id]).drop_nulls("score")
        keys = {
            (id_, repeat): key for id_, repeat, key in rows.select("task_id", "repeat_index", "response_key").rows()
        }
        return IdMatcher({id_ for id_, _ in keys}), keys
