"""An agent as a solver. Its keys and its identity are those that held-out runs have always had."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

from pipeline.calls.caller import Caller
from pipeline.calls.request_keys import sampling_settings
from pipeline.containers.sandbox import Sandbox
from pipeline.keys import hash_json
from pipeline.records.chat import Reply
from pipeline.records.runs import AGENT_HASH, BASELINE_PROVIDER, Subject
from pipeline.records.tasks import Task
from pipeline.runs.stage_keys import instance_hash
from pipeline.solvers.agent.attempt import Allowance, run_attempt
from pipeline.solvers.agent.source import Agent
from pipeline.solvers.contract import Attempt, AttemptListener, Setup, Solver, model_subject
from pipeline.terminal import warn

_GIST_CHARACTERS = 160


class AgentSolver(Solver):
    name = "agent"
    needs_sandbox = True
    purpose = "agent"

    def __init__(self, setup: Setup, agent: Agent, allowance: Allowance) -> None:
        super().__init__(setup)
        self._agent, self._allowance = agent, allowance

    def solve(self, task: Task, repeat_index: int, caller: Caller | None, sandbox: Sandbox) -> Reply:
        return run_attempt(sandbox, self._agent.for_task(task), task, caller, self._allowance)

    def settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = {AGENT_HASH: self._agent.hash, "cpu_limit_s": float(self._allowance.cpu_s)}
        if model := self.setup.model:
            settings |= {**sampling_settings(model.config), "max_calls": self._allowance.chat_calls}
        return settings

    @cached_property
    def identity(self) -> Any:
        return hash_json(["agent", self.setup.model and self.setup.model.hash, self.settings()])

    def subject(self) -> Subject:
        agent = self._agent
        if self.setup.model is None:
            provider = BASELINE_PROVIDER if agent.is_baseline else "agent"
            return Subject("agent", agent.name, provider, model_revision=agent.hash[:12], settings=self.settings())
        alone = model_subject(self.model)
        return replace(alone, kind="agent", model=f"{agent.name} + {alone.model}", settings=self.settings())

    def key(self, task: Task, repeat_index: int) -> str:
        sent = self._agent.for_task(task)
        return hash_json([self.identity, instance_hash(task), *([] if sent is self._agent else [sent.hash])])

    def why_unavailable(self, task: Task) -> str | None:
        if self._agent.is_baseline and task.reference is None:
            return "the task has no reference solver"
        return super().why_unavailable(task)

    def workers(self, caller: Caller | None) -> int | None:
        return self.setup.options.workers

    def solve_all(self, attempts: Iterable[Attempt], caller: Caller | None, listener: AttemptListener) -> None:
        silent: list[str] = []

        def hear(attempt: Attempt, result: Reply | BaseException) -> None:
            if isinstance(result, Reply) and result.status in ("empty", "timeout"):
                silent.append(result.metadata["error"])
            listener(attempt, result)

        super().solve_all(attempts, caller, hear)
        if silent:
            warn(f"{len(silent)} attempts gave no result, and count as 0. The first: {_gist(silent[0])}")


def _gist(error: str) -> str:
    """An agent's error may quote the instance, or the flag that it found, and terminals end up in CI logs."""
    first, *rest = error.split("\n")
    place = next((line[1:] for line in rest if re.fullmatch(r"  at [\w.]+, line \d+", line)), "")
    cause = re.sub("[0-9a-fA-F]{16,}", "...", first)[:_GIST_CHARACTERS]
    return f"{cause}{place}. The column attempts.error has each cause in full."
