"""The solver `tools`. A finished episode is one stored answer, so scoring it needs no model and no shell."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any

from pipeline.calls.caller import Caller
from pipeline.calls.stored import Call
from pipeline.containers.sandbox import Sandbox
from pipeline.errors import InputError
from pipeline.records.chat import Reply
from pipeline.records.tasks import Task
from pipeline.screening.fences import fenced
from pipeline.screening.policy import Policy, load_policy
from pipeline.solvers.contract import Attempt, AttemptListener, Setup, Solver, combined
from pipeline.solvers.tools import wording
from pipeline.solvers.tools.episode import Episode, Seat
from pipeline.solvers.tools.model_seat import AUTO, Findings, ModelSeat
from pipeline.solvers.tools.rules import EndReason, Rules
from pipeline.solvers.tools.steps import LAST_STEP, Diary, changed_on_replay, load_steps
from pipeline.solvers.tools.workbench import Workbench
from pipeline.terminal import warn

_HAS_FENCE = re.compile(r"\s*(```|~~~)")
_NO_SUBMISSION: dict[EndReason, str] = {
    "turn_limit": "the turns ran out",
    "token_limit": "the tokens ran out",
    "cost_limit": "the episode reached its cost limit",
    "context_full": "the model's context was full",
    "format_errors": "three replies in a row had no action that could be used",
    "refusal": "the model refused",
}


class Tools(Solver):
    name = "tools"
    needs_sandbox = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        if not setup.suite.is_private and not all(task.language for task in setup.suite.tasks):
            raise InputError(f"{setup.suite.name} has questions with no files to work on, so it needs no shell")
        self.rules = Rules.of(setup.options)
        self._protocol = setup.options.tool_protocol or AUTO
        self._findings = Findings()

    def settings(self) -> dict[str, Any]:
        return self.rules.settings() | {"tool_protocol": self._protocol}

    @property
    def submits(self) -> bool:
        return self.setup.suite.is_private

    @property
    def most_calls(self) -> int:
        return self.rules.max_turns + 1

    def solve_all(self, attempts: Iterable[Attempt], caller: Caller | None, listener: AttemptListener) -> None:
        wanted = list(attempts)
        with self.keeping_steps(wanted):
            super().solve_all(wanted, caller, listener)

    def solve(self, task: Task, repeat_index: int, caller: Caller, sandbox: Sandbox) -> Reply:
        def first_call(protocol: str) -> Call:
            return self.call(self.briefing(task, protocol), repeat_index, task.cases[0].inputs_hash)

        seat = ModelSeat(caller, first_call, self._protocol, self.rules, self._findings)
        return self.play(task, repeat_index, seat, sandbox)

    def briefing(self, task: Task, protocol: str) -> str:
        return wording.briefing(task, self.rules, self.submits, protocol)

    @contextmanager
    def keeping_steps(self, attempts: Sequence[Attempt]) -> Iterator[None]:
        workspace = self.setup.workspace
        self._stored = load_steps(workspace, (attempt.key for attempt in attempts))
        self._changed: list[str] = []
        with workspace.steps.writer() as self._writer:
            yield
        if self._changed:
            warn(
                f"when {len(self._changed)} episodes were resumed, a command ended otherwise than at first, so their "
                f"files may differ from what was shown (the first: {self._changed[0]}). See turns.changed_on_replay."
            )

    def play(self, task: Task, repeat_index: int, seat: Seat, sandbox: Sandbox) -> Reply:
        key = self.key(task, repeat_index)
        diary = Diary(key, self._stored.pop(key, ()), self._writer)
        with closing(Workbench(sandbox, task, self.rules, self._policy)) as bench:
            episode = Episode(seat, bench, diary, self.rules, self.on_turn)
            end_reason = episode.play()
        self._changed += [task.id] if changed_on_replay(diary.steps) else []
        return self._answer(task, episode, end_reason, sandbox.image_id)

    @cached_property
    def _policy(self) -> Policy:
        return load_policy()

    def _answer(self, task: Task, episode: Episode, end_reason: EndReason, image_id: str) -> Reply:
        steps, meter = episode.diary.steps, episode.bench.meter
        replies = [move.reply for move in episode.moves if move.reply_key]
        content = steps[-1].command or "" if end_reason == "submitted" else ""
        if content and task.language and not self.submits and not _HAS_FENCE.match(content):
            content = fenced(content, task.language)
        whole = combined(replies, sum(step.duration_ms or 0 for step in steps))
        return replace(
            whole,
            content=content,
            status="ok" if content else "refused" if end_reason == "refusal" else "empty",
            finish_reason="stop" if content else whole.finish_reason or "stop",
            metadata={
                "end_reason": end_reason,
                "turns": len(episode.moves),
                "rejected_commands": sum(step.reject_rule is not None for step in steps),
                LAST_STEP: steps[-1].key,
                "image_id": image_id,
                **({} if content else {"error": f"nothing was submitted: {_NO_SUBMISSION[end_reason]}"}),
                **({"meter_used": meter.used, "meter_budget": meter.budget} if meter else {}),
            },
        )
