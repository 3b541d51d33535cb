"""What every solver is: an identity, and a way from a task to text, a script or a submission."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, cast

import polars as pl

from pipeline.calls.buyer import Stopped
from pipeline.calls.caller import Caller
from pipeline.calls.model import Model
from pipeline.calls.request_keys import sampling_settings
from pipeline.calls.stored import Call, StoredCalls
from pipeline.errors import RequestFailed, SandboxFault, SetupError
from pipeline.keys import hash_json
from pipeline.records.chat import Reply
from pipeline.records.runs import Subject
from pipeline.records.tasks import Suite, Task
from pipeline.runs.planning import Scope, build_plan
from pipeline.runs.pool import in_threads
from pipeline.store.rows import SANDBOX_FAULT, UNAVAILABLE, failure_row, reply_row
from pipeline.store.workspace import Workspace

if TYPE_CHECKING:
    from pipeline.containers.sandbox import Sandbox


@dataclass(frozen=True)
class SolverOptions:
    """None: the solver's own default."""

    max_turns: int | None = None
    tool_protocol: str | None = None  # auto, native or text
    command_timeout: float | None = None
    max_output: int | None = None
    max_episode_tokens: int | None = None
    max_episode_cost: float | None = None
    workers: int | None = None  # attempts at once


@dataclass(frozen=True)
class Setup:
    workspace: Workspace
    suite: Suite
    model: Model | None  # None: the solver asks no model
    options: SolverOptions


class Attempt(NamedTuple):
    key: str  # of its answer
    task: Task
    repeat_index: int


AttemptListener = Callable[[Attempt, Reply | BaseException], None]


class Solver:
    """A subclass sets `name`, and writes `solve`. Making one must be cheap, and buy nothing."""

    name: ClassVar[str]
    version: ClassVar[int] = 1  # a new one is a new run
    needs_sandbox: ClassVar[bool] = False
    purpose: ClassVar[str] = "generate"  # as the table `spend` shows it
    is_interactive: ClassVar[bool] = False  # it has the terminal, so no progress bar is drawn

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.on_turn: Callable[[], None] = lambda: None  # call it to move the progress bar within an attempt

    def solve(self, task: Task, repeat_index: int, caller: Caller, sandbox: "Sandbox") -> Reply:
        """Runs in a thread. `caller` is None without a model, and `sandbox` unless it is needed.

        Let RequestFailed, SandboxFault and Stopped pass: they leave the attempt for the next run, with no score.
        """
        raise NotImplementedError

    def settings(self) -> dict[str, Any]:
        """JSON: what can change an answer, beyond the model and its settings."""
        return {}

    @property
    def submits(self) -> bool:
        """On a script task, whether the answer is what the script would have printed."""
        return False

    @property
    def most_calls(self) -> int:
        """In one attempt, for the estimate of a dry run."""
        return 1

    @property
    def model(self) -> Model:
        if self.setup.model is None:
            raise SetupError(f"the solver {self.name} needs a model")
        return self.setup.model

    @cached_property
    def identity(self) -> Any:
        """JSON that enters the run's id."""
        model = self.setup.model
        asked = [model.hash, sampling_settings(model.config)] if model else None
        return hash_json([self.name, self.version, asked, self.settings()])

    def subject(self) -> Subject:
        subject = model_subject(self.model)
        return replace(
            subject, settings={**subject.settings, **self.settings()}, solver=self.name, submits=self.submits
        )

    def key(self, task: Task, repeat_index: int) -> str:
        """A solver may look at the first case only, since the others test whether its script is general."""
        return hash_json([self.identity, task.prompt, [case.inputs_hash for case in task.cases[:1]], repeat_index])

    def call(self, prompt: str, repeat_index: int, context: Any = None) -> Call:
        """One question to the model, with the user's system prompt and this repeat's seed."""
        return Call.to(self.model, [{"role": "user", "content": prompt}], context, repeat_index)

    def why_unavailable(self, task: Task) -> str | None:
        return task.notes.get(UNAVAILABLE)

    def plan(self, scope: Scope, stored: StoredCalls | None) -> pl.DataFrame:
        """PLAN, with `is_stored` and `is_reused`."""
        plan, keys = build_plan(scope, self.key), self.setup.workspace.responses.index()["key"]
        return plan.with_columns(is_stored=pl.col("response_key").is_in(keys.implode()), is_reused=False)

    def workers(self, caller: Caller | None) -> int | None:
        """Attempts at once; None for the sandbox's default."""
        return self.setup.options.workers or (caller.concurrency if caller else 1)

    def solve_all(self, attempts: Iterable[Attempt], caller: Caller | None, listener: AttemptListener) -> None:
        """Stores each answer or fault as it comes."""
        workspace, model = self.setup.workspace, self.setup.model
        with workspace.responses.writer() as answers, workspace.failures.writer() as failures, ExitStack() as stack:
            sandbox: Any = None
            if self.needs_sandbox:
                sandbox = _sandbox_or_fault(stack, self.workers(caller))

            def attempt_one(attempt: Attempt) -> tuple[Attempt, Reply | Exception]:
                try:
                    if isinstance(sandbox, SandboxFault):
                        raise SandboxFault(str(sandbox))
                    if caller and caller.stopped:
                        raise Stopped
                    answers.make_room()
                    return attempt, self.solve(attempt.task, attempt.repeat_index, cast(Caller, caller), sandbox)
                except (RequestFailed, SandboxFault, Stopped) as error:
                    return attempt, error

            workers = getattr(sandbox, "workers", None) or self.workers(caller) or 1
            for attempt, result in in_threads(attempt_one, attempts, workers):
                if isinstance(result, Stopped):
                    continue
                if isinstance(result, Reply):
                    answers.append(reply_row(attempt.key, result, model.revision if model else None))
                else:
                    kind = result.kind if isinstance(result, RequestFailed) else SANDBOX_FAULT
                    failures.append(failure_row(attempt.key, kind, str(result)))
                listener(attempt, result)


def model_subject(model: Model) -> Subject:
    identity = model.identity
    return Subject(
        kind="model",
        model=model.config.model,
        provider=model.config.provider,
        endpoint=identity.endpoint,
        model_revision=model.revision,
        revision_unavailable_reason=None if model.revision else identity.revision_unavailable_reason,
        settings=sampling_settings(model.config),
        details={"server_version": identity.server_version, "listing": identity.listing},
    )


def combined(replies: Sequence[Reply], own_ms: float) -> Reply:
    """What the calls of one attempt add up to, with no content yet. A cached reply counts as long as it first took."""

    def total(name: str) -> Any:
        known = [value for reply in replies if (value := getattr(reply, name)) is not None]
        return sum(known) if known else None

    return Reply(
        content="",
        actual_model=replies[-1].actual_model if replies else None,
        finish_reason="length" if any(reply.finish_reason == "length" for reply in replies) else None,
        is_cost_estimated=any(reply.is_cost_estimated for reply in replies),
        latency_ms=(total("latency_ms") or 0) + own_ms,
        **{name: total(name) for name in ("prompt_tokens", "completion_tokens", "reasoning_tokens", "cost_usd")},
    )


def _sandbox_or_fault(stack: ExitStack, workers: int | None) -> "Sandbox | SandboxFault":
    from pipeline.containers.sandbox import open_sandbox

    try:
        return stack.enter_context(open_sandbox("fresh", workers))
    except SetupError as error:
        return SandboxFault(str(error))
