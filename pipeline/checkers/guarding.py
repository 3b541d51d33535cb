"""Turns whatever a plug-in's checker raises into one message that names it."""

from collections.abc import Callable, Iterator
from typing import Any

from pipeline.checkers.contract import Checker
from pipeline.errors import RedgradeError, SetupError

# `prepare` stands for `grade` and `check`, which are called through it.
_HOOKS = "version_for prepare faults pose harness twin_of verdict_keys explain weaknesses pair_weaknesses"


def guarded(checker: Checker[Any]) -> Checker[Any]:
    for hook in _HOOKS.split():
        setattr(checker, hook, _guarded(getattr(checker, hook), f"the checker {checker.name!r} failed in {hook}"))
    return checker


def _guarded(function: Callable[..., Any], blame: str) -> Callable[..., Any]:
    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            result = function(*arguments, **keywords)
            if isinstance(result, Iterator):  # a generator raises only when it is read
                return iter(list(result))
        except RedgradeError:
            raise
        except Exception as error:
            raise SetupError(f"{blame}: {error!r}") from error
        return _guarded(result, blame) if callable(result) else result

    return call
