"""One question and one reply, which is the answer."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import Any

import polars as pl

from pipeline.calls import request_keys
from pipeline.calls.buyer import Purchase
from pipeline.calls.caller import Caller
from pipeline.calls.model import Model
from pipeline.calls.stored import StoredCalls
from pipeline.errors import InputError
from pipeline.keys import hash_pair
from pipeline.records.runs import Subject
from pipeline.runs.planning import Scope, build_plan
from pipeline.runs.stage_keys import instance_hash
from pipeline.solvers.contract import Attempt, AttemptListener, Setup, Solver, model_subject


class Single(Solver):
    """An answer is stored under its call's key, so a run of millions needs no thread and no second copy."""

    name = "single"

    def __init__(self, setup: Setup) -> None:
        if (needed := setup.suite.default_solver) != self.name:
            raise InputError(f"{setup.suite.name} cannot be answered in one reply; use --solver {needed}")
        super().__init__(setup)

    @cached_property
    def identity(self) -> Any:
        return [self.model.hash, request_keys.sampling_settings(self.model.config)]

    def subject(self) -> Subject:
        return model_subject(self.model)

    def plan(self, scope: Scope, stored: StoredCalls | None) -> pl.DataFrame:
        assert stored
        plan = self._plan_under(self.model, scope)
        chosen = stored.choose_keys(
            lambda model: (plan if model.hash == self.model.hash else self._plan_under(model, scope))["response_key"]
        )
        return plan.drop("response_key").hstack(chosen.rename({"key": "response_key"}))

    def solve_all(self, attempts: Iterable[Attempt], caller: Caller | None, listener: AttemptListener) -> None:
        assert caller
        under_way: dict[str, Attempt] = {}

        def purchases() -> Iterator[Purchase]:
            for attempt in attempts:
                under_way[attempt.key] = attempt
                yield Purchase(attempt.key, self.call(attempt.task.prompt, attempt.repeat_index).request)

        caller.buy(purchases(), lambda key, result: listener(under_way.pop(key), result))

    def _plan_under(self, model: Model, scope: Scope) -> pl.DataFrame:
        questions = {t.ref: self.call(t.prompt, 0, instance_hash(t)).question_hash(model) for t in scope.suite.tasks}
        repeat_hash = cache(lambda index: request_keys.repeat_hash(request_keys.seed_for(model.config, index), index))
        return build_plan(scope, lambda task, index: hash_pair(questions[task.ref], repeat_hash(index)))
