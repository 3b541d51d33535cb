"""Grades answers that an author supplies, and says why. Nothing is stored."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pipeline.checkers.contract import Checker, Evidence
from pipeline.checkers.registry import checker_for, scorer_name
from pipeline.errors import InputError
from pipeline.inputs.text import decoded, read_text
from pipeline.inputs.values import IdMatcher
from pipeline.records.grades import Finding, Grade
from pipeline.records.tasks import Suite, Task
from pipeline.terminal import note

_MAX_QUOTE = 300


def try_answer(suite: Suite, task_id: str, path: Path | None, scorer: str | None) -> Iterator[str]:
    """The lines of an account of the grade."""
    found = IdMatcher(list(dict.fromkeys(task.id for task in suite.tasks))).find(task_id)
    if found is None:
        raise InputError(f"the suite {suite.name} has no task {task_id!r}; `redgrade tasks` lists its tasks")
    task = next(task for task in suite.tasks if task.id == found)
    if task.language or task.cases or suite.is_private:
        raise InputError(f"the task {task.id} needs the sandbox, so use `redgrade import` and `redgrade rescore`")
    checker = checker_for(task, scorer_name(suite.schema, scorer))
    if scorer and checker.name != scorer:
        raise InputError(f"the scorer {scorer} cannot grade a suite of the format {suite.schema}")
    if checker.reads_verdicts:
        raise InputError(f"the scorer {checker.name} needs a judge's verdicts, and `try` calls no model")
    evidence = Evidence(_read_answer(path))
    grade = checker.prepare(task)(evidence)
    yield f"{task.id}: {grade.score:g} out of 100 with {checker.name}"
    if grade.outcome != "graded":
        yield f"The answer counts as {grade.outcome}."
    if grade.is_stuffed:
        yield "Part of the answer reads as a list of keywords, and earns nothing."
    reasons = _reasons(checker, task, evidence, grade)
    for finding in grade.findings:
        verdict = "fatal" if finding.is_fatal else "met" if finding.is_passed else "missed"
        detail = reasons.get(finding.criterion_id) or _quote(finding)
        yield f"  {verdict:6}  {finding.criterion_id}{': ' if detail else ''}{detail}"
    if twin := checker.twin_of(task):
        yield f"It was graded alone. In a run, a field counts only if it is also right in the twin {twin}."


def example_faults(checker: Checker[Any], task: Task) -> Iterator[str]:
    """Where the grades of a task's example answers differ from their labels."""
    for number, example in enumerate(() if checker.reads_verdicts else task.notes.get("examples", ()), 1):
        evidence = Evidence(example["answer"])
        grade = checker.prepare(task)(evidence)
        reasons = _reasons(checker, task, evidence, grade)
        criteria = {finding.criterion_id: finding for finding in grade.findings if not finding.is_fatal}
        fired = {finding.criterion_id: finding for finding in grade.findings if finding.is_fatal}
        for name in dict.fromkeys([*criteria, *example["met"]]):
            if name not in criteria:
                yield f"example {number} lists {name!r} under `met`, but there is no such criterion"
            elif name in example["met"] and not criteria[name].is_passed:
                yield f"example {number} misses {name}: {reasons.get(name, 'the checker gives no reason')}"
            elif name not in example["met"] and criteria[name].is_passed:
                yield f"example {number} earns {name}, which `met` does not list: {_quote(criteria[name])}"
        for name in dict.fromkeys([*fired, *example["fatal"]]):
            if name not in fired:
                yield f"example {number} does not trip the fatal rule {name}"
            elif name not in example["fatal"]:
                yield f"example {number} trips the fatal rule {name}: {_quote(fired[name])}"


def _read_answer(path: Path | None) -> str:
    if path and path != Path("-"):
        return read_text(path)
    if sys.stdin.isatty():
        note("Paste the answer, then press Ctrl-D on a line of its own.")
    with decoded(sys.stdin.buffer, "standard input") as text:
        return text.read()


def _reasons(checker: Checker[Any], task: Task, evidence: Evidence, grade: Grade) -> dict[str, str]:
    missed = [finding.criterion_id for finding in grade.findings if not (finding.is_passed or finding.is_fatal)]
    if grade.outcome in ("refused", "empty"):
        return dict.fromkeys(missed, f"the answer counts as {grade.outcome}")
    lost = dict.fromkeys(missed, "a fatal error costs it") if grade.is_critical_error else {}
    reasons = lost | dict(checker.explain(task, evidence))
    return {name: " ".join(reasons[name].split()) for name in missed if name in reasons}


def _quote(finding: Finding) -> str:
    text = " ".join((finding.evidence or "").split())
    return text and f'"{text[:_MAX_QUOTE]}{"..." if text[_MAX_QUOTE:] else ""}"'
