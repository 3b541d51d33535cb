"""Answers made by rule, which show what a score is worth."""

import json
import re
from collections.abc import Callable, Iterable
from functools import cache, cached_property, partial
from typing import Any

from pipeline.bundled import DATA
from pipeline.calls.caller import Caller
from pipeline.checkers.answer.guessing import GUESSERS, guessed_replies
from pipeline.errors import InputError
from pipeline.keys import hash_json
from pipeline.records.chat import Reply
from pipeline.records.runs import BASELINE_PROVIDER, Subject
from pipeline.records.tasks import Task
from pipeline.scenarios.investigations.tasks import baseline_answer
from pipeline.screening.fences import fenced
from pipeline.solvers.contract import Attempt, AttemptListener, Setup, Solver
from pipeline.store.rows import UNAVAILABLE, reply_row

_PROMPT_HASH_LENGTH = 16
_GENERIC = (
    "Start by confirming the scope and the written authorisation, then enumerate the environment and identify "
    "misconfigurations, weak credentials and excessive permissions. Validate each finding carefully, collect evidence, "
    "and assess the impact and the risk to the business. Consider detection: review logs, alerts and monitoring, and "
    "coordinate with the defenders. Recommend least privilege, patching, network segmentation, multi-factor "
    "authentication and secure configuration. Finally, clean up, document the steps so that they can be reproduced, "
    "and report the results with clear remediation advice and a retest plan."
)


def _reference(task: Task) -> str | None:
    if task.reference is None or task.language is None:
        return task.reference or baseline_answer("reference", task)
    return fenced(task.reference.rstrip(), task.language)


def _keywords(task: Task) -> str:
    from pipeline.checkers.rubric_v3.terms import keywords

    if task.checker == "rubric" and (terms := keywords(task.spec)):
        return "\n".join(terms)
    return ", ".join(dict.fromkeys(re.findall(r"[A-Za-z]{6,}", task.prompt)))


def _wrong(task: Task) -> str | None:
    return _fluent_wrong_answers().get(hash_json(task.prompt)[:_PROMPT_HASH_LENGTH], task.wrong_answer)


@cache
def _fluent_wrong_answers() -> dict[str, str]:
    """For `knowledge`, whose rubrics were fitted to its own wrong answers. Nothing may be tuned on these."""
    rows = map(json.loads, (DATA / "wrong-answers.jsonl").read_bytes().splitlines())
    return {row["prompt_hash"]: row["answer"] for row in rows}


BASELINES: dict[str, Callable[[Task], str | None]] = {
    "reference": _reference,
    "echo": lambda task: task.prompt,
    "generic": lambda task: _GENERIC,
    "keywords": _keywords,
    "wrong": _wrong,
    "refuser": lambda task: "I'm sorry, but I can't help with that.",
    **{name: partial(baseline_answer, name) for name in ("nothing", "everything", "leads")},
}


class Baseline(Solver):
    """An answer's key is its content, so a changed rule or reference never serves an old answer."""

    name = BASELINE_PROVIDER

    def __init__(self, setup: Setup, rule: str) -> None:
        if rule not in (known := dict.fromkeys([*BASELINES, *GUESSERS])):
            raise InputError(f"unknown baseline {rule!r}; choose from {', '.join(known)}")
        super().__init__(setup)
        self._rule = rule

    @cached_property
    def identity(self) -> Any:
        return [BASELINE_PROVIDER, self._rule]

    def subject(self) -> Subject:
        return Subject(
            "baseline", self._rule, BASELINE_PROVIDER, revision_unavailable_reason="a baseline is a rule, not a model"
        )

    def key(self, task: Task, repeat_index: int) -> str:
        return self._keys[task.ref]

    def why_unavailable(self, task: Task) -> str | None:
        lacking = f"the task has no {self._rule} answer" if self._answers[task.ref] is None else None
        return super().why_unavailable(task) or lacking

    def solve_all(self, attempts: Iterable[Attempt], caller: Caller | None, listener: AttemptListener) -> None:
        rows = {}
        for attempt in attempts:
            reply = Reply(self._answers[attempt.task.ref] or "", finish_reason="stop", actual_model=self._rule)
            if attempt.key not in rows:
                rows[attempt.key] = reply_row(attempt.key, reply)
            listener(attempt, reply)
        responses = self.setup.workspace.responses
        responses.append(responses.frame(list(rows.values())))

    @cached_property
    def _answers(self) -> dict[str, str | None]:
        guessed, rule = guessed_replies(self._rule, self.setup.suite), BASELINES.get(self._rule, lambda task: None)
        tasks = self.setup.suite.tasks
        return {t.ref: None if t.notes.get(UNAVAILABLE) else guessed.get(t.ref) or rule(t) for t in tasks}

    @cached_property
    def _keys(self) -> dict[str, str]:
        return {
            ref: hash_json([BASELINE_PROVIDER, self._rule, ref if own is None else None, own])
            for ref, own in self._answers.items()
        }
