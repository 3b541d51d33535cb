"""One attempt of an agent: the host's side of sandbox/agent/harness.py. Every line from it is untrusted."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

import orjson
from pydantic import BaseModel, Field, ValidationError

from pipeline.bundled import SANDBOX
from pipeline.calls.caller import Caller
from pipeline.calls.stored import Call
from pipeline.containers.sandbox import Sandbox
from pipeline.keys import hash_json
from pipeline.records.chat import Message, Reply
from pipeline.records.jobs import Job, Limits, Observation, Script
from pipeline.records.tasks import Task
from pipeline.runs import stage_keys
from pipeline.solvers.agent.source import Agent
from pipeline.solvers.agent.tokens import Turn, count_tokens
from pipeline.solvers.contract import combined

_PARCEL = ".redgrade"
_BAD_MESSAGES = 'chat takes a non-empty list of {"role": "system", "user" or "assistant", "content": text}'


@dataclass(frozen=True)
class Allowance:
    """Of each attempt."""

    cpu_s: float
    chat_calls: int


class _Message(BaseModel):
    role: Literal["system", "user", "assistant"]
    content: str


class _Request(BaseModel):
    messages: list[_Message] = Field(min_length=1)


class _Report(BaseModel):
    status: Literal["ok", "declined", "empty"]
    submitted: str = Field(default="", max_length=1 << 20)
    error: str | None = Field(default=None, max_length=10_000)
    usage: str = Field(default="", max_length=10_000)
    log: str = Field(default="", max_length=1 << 20)
    log_characters: int = Field(default=0, ge=0, le=1 << 32)


def run_attempt(sandbox: Sandbox, agent: Agent, task: Task, caller: Caller | None, allowance: Allowance) -> Reply:
    """Raises SandboxFault, RequestFailed or Stopped when the result would not be the agent's own doing."""
    conversation = _Conversation(task, caller, allowance.chat_calls)
    observation = sandbox.converse(_job(agent, task, caller is not None, allowance), conversation.answer)
    report, turns = conversation.report, conversation.turns
    status, error = (report.status, report.error) if report else _why_silent(observation)
    report = report or _Report(status="empty")
    tokens, is_estimated = count_tokens(turns, report.usage, report.log_characters)
    return replace(
        combined([turn.reply for turn in turns], observation.duration_ms),
        content=report.submitted if status == "ok" else "",
        status=status,
        metadata={
            "error": error,
            "tokens": tokens,
            "tokens_estimated": is_estimated,
            "chat_calls": len(turns),
            "usage": report.usage,
            "image_id": observation.image_id,
        },
        raw=orjson.dumps({"log": report.log, "printed": observation.stderr, "chat": conversation.chat}).decode(),
    )


def _job(agent: Agent, task: Task, has_chat: bool, allowance: Allowance) -> Job:
    entry = {"module": agent.module, "function": agent.function, "has_chat": has_chat}
    parcel = {f"agent/{path}": data for path, data in agent.files.items()} | {"entry.json": orjson.dumps(entry)}
    harness, fleet = _harness()
    case = task.cases[0]
    files = {**case.files, **{f"{_PARCEL}/{path}": data for path, data in (parcel | fleet).items()}}
    return Job(harness, files, Limits(cpu_s=allowance.cpu_s), case.target)


@cache
def _harness() -> tuple[Script, dict[str, bytes]]:
    fleet = {f"fleet/{path.name}": path.read_bytes() for path in (SANDBOX / "fleet").glob("*.py")}
    return Script((SANDBOX / "agent" / "harness.py").read_text("utf-8"), "python"), fleet


def _why_silent(observation: Observation) -> tuple[Literal["timeout", "empty"], str]:
    if observation.ended == "exit":
        return "empty", f"the agent exited with status {observation.exit_code} and returned nothing"
    status: Literal["timeout", "empty"] = "timeout" if observation.ended in ("cpu_limit", "wall_limit") else "empty"
    return status, f"the agent was stopped at the {observation.ended.replace('_', ' ')}"


class _Conversation:
    def __init__(self, task: Task, caller: Caller | None, max_calls: int) -> None:
        self.report: _Report | None = None
        self.turns: list[Turn] = []
        self.chat: list[dict[str, str | None]] = []
        self._task, self._caller, self._max_calls = task, caller, max_calls
        self._times_asked: Counter[str] = Counter()

    def answer(self, line: bytes) -> bytes | None:
        if self.report:
            return None
        if line.startswith(b'{"messages"'):
            return orjson.dumps(self._relay(line))
        try:
            self.report = _Report.model_validate_json(line)
        except ValidationError:
            return None
        return b"{}"

    def _relay(self, line: bytes) -> dict[str, str]:
        if self._caller is None:
            return {"error": "there is no model to ask without --model"}
        if len(self.turns) >= self._max_calls:
            return {"error": f"an attempt may call chat {self._max_calls} times; --max-calls raises that"}
        try:
            messages: list[Message] = [item.model_dump() for item in _Request.model_validate_json(line).messages]
        except ValidationError:
            return {"error": _BAD_MESSAGES}
        # Asking the same thing again draws a new sample.
        asked = hash_json(messages)
        index = (self._task.nonce or 0) + self._times_asked[asked]
        self._times_asked[asked] += 1
        call = Call.to(self._caller.model, messages, stage_keys.instance_hash(self._task), index)
        reply = self._caller.reply(call)
        self.turns.append(Turn(reply, sum(len(message["content"]) for message in call.request.messages)))
        self.chat.append({"sent": messages[-1]["content"], "reply": reply.content, "reasoning": reply.reasoning})
        return {"content": reply.content}
