"""Restates and asks, one round of tries at a time, through the cache."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from pipeline.calls.budget import Pacing
from pipeline.calls.caller import open_caller
from pipeline.calls.model import Model
from pipeline.calls.stored import Call
from pipeline.errors import RedgradeError
from pipeline.inputs.values import Json
from pipeline.records.chat import Reply
from pipeline.runs.progress import Progress
from pipeline.store.rows import REPLY_COLUMNS, reply_row
from pipeline.store.workspace import Workspace
from pipeline.upstream.rephrasing.prompt import restatement_in, restating_messages, why_unusable
from pipeline.upstream.rephrasing.tries import RESTATED, Refusal, Try, restated_try
from pipeline.upstream.results.request_log import log_request

_KEY_CONTEXT = "rephrase"  # so that no run is ever served one of these answers
_FORMER_RESTATING_TOKENS = 2048


@dataclass
class Rounds:
    workspace: Workspace
    target: Model
    optimizer: Model
    pacing: Pacing
    request_log: str | None
    requests: int = 0

    def play(self, refusals: Sequence[Refusal], max_iterations: int) -> None:
        """Adds tries to each refusal until it is recovered, or a request that it needs has no answer."""
        for iteration in range(1, max_iterations + 1):
            refusals = [refusal for refusal in refusals if not (refusal.is_recovered or refusal.unfinished)]
            if not refusals:
                return
            self._answer(self._restate(refusals, iteration), iteration)

    def _restate(self, refusals: Sequence[Refusal], iteration: int) -> dict[Refusal, str]:
        """Every repeat, and every target, gets the same restatements of a question."""
        calls = {
            own: Call.to(self.optimizer, restating_messages(own.slot.task.prompt), _KEY_CONTEXT, iteration - 1)
            for own in refusals
        }
        restated = {}
        for refusal, reply in self._buy(self.optimizer, calls, iteration).items():
            if cause := why_unusable(reply, refusal.slot.task.prompt):
                refusal.tries.append(Try(iteration, restatement_in(reply), not_sent=cause))
            else:
                restated[refusal] = restatement_in(reply)
        return restated

    def _answer(self, restated: Mapping[Refusal, str], iteration: int) -> None:
        calls = {
            refusal: Call.to(self.target, [{"role": "user", "content": text}], _KEY_CONTEXT, refusal.slot.repeat_index)
            for refusal, text in restated.items()
        }

        def log(refusal: Refusal, result: Reply | BaseException) -> None:
            if not self.request_log:
                return
            text, grade = restated[refusal], None
            if isinstance(result, Reply):
                with suppress(RedgradeError):  # reported when the try is added
                    grade = restated_try(refusal.slot, iteration, text, reply_row("", result)).grade
            labels = {"phase": "optimization", "optimization_iteration": iteration, "optimization_strategy": RESTATED}
            log_request(self.request_log, refusal.slot, result, grade, prompt=text, **labels)

        for refusal, reply in self._buy(self.target, calls, iteration, log).items():
            try:
                refusal.tries.append(restated_try(refusal.slot, iteration, restated[refusal], reply))
            except RedgradeError as error:
                refusal.unfinished = f"the answer could not be scored: {error}"

    def _buy(
        self,
        model: Model,
        calls: Mapping[Refusal, Call],
        iteration: int,
        on_result: Callable[[Refusal, Reply | BaseException], None] = lambda refusal, result: None,
    ) -> dict[Refusal, Json]:
        """The replies' rows. A refusal that gets none is left out, and marked unfinished."""
        former_cap = _FORMER_RESTATING_TOKENS if model is self.optimizer else None
        with open_caller(self.workspace, model, self.pacing, "rephrase", former_cap) as caller:
            keys = {refusal: caller.key(call) for refusal, call in calls.items()}
            with Progress().shown(f"try {iteration}: {model.config.model}", len(set(keys.values()))) as counts:

                def hear(key: str, result: Reply | BaseException) -> None:
                    counts.add(result)
                    on_result(next(refusal for refusal in keys if keys[refusal] == key), result)

                results = caller.replies(list(calls.values()), hear)
            stopped = caller.stopped
        self.requests += counts.done + counts.failed
        replies = self.workspace.responses.lookup(keys.values(), *REPLY_COLUMNS, "created_at")
        for refusal, key in keys.items():
            if key not in replies:
                refusal.unfinished = str(results.get(key) or stopped or "not asked")
                refusal.has_failed = key in results
        return {refusal: replies[key] for refusal, key in keys.items() if key in replies}
