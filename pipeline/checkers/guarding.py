"""Holds a plug-in's checker to its contract, so that its faults stop no other run and spoil no stored score."""

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import BaseModel

from pipeline.checkers.contract import Checker, Weakness
from pipeline.errors import SetupError
from pipeline.guarding import blamed, guarded
from pipeline.inputs.values import field_name
from pipeline.records.grades import Grade
from pipeline.records.tasks import Suite

_RETURNS = {
    "version_for": str,
    "faults": list[tuple[str, str]],
    "pose": Suite,
    "twin_of": str | None,
    "verdict_keys": list[str],
    "explain": Mapping[str, str],
    "weaknesses": list[Weakness],
    "pair_weaknesses": list[Weakness],
}
# These give a function, which returns this. `grade` and `check` are called through `prepare`.
_RETURNS_LATER = {"prepare": Grade, "harness": str}


def guarded_checker(make: type[Checker[Any]], name: str) -> Checker[Any]:
    with blamed(f"the checker {name!r} cannot be set up"):
        checker = make(name)
    checker.name = name
    _check_spec(getattr(checker, "Spec", None), name)
    for hook, returns in (_RETURNS | _RETURNS_LATER).items():
        guard = guarded if hook in _RETURNS else _guarded_maker
        setattr(checker, hook, guard(getattr(checker, hook), f"the checker {name!r} failed in {hook}", returns))
    return checker


def _check_spec(spec: Any, name: str) -> None:
    if not (isinstance(spec, type) and issubclass(spec, BaseModel)):
        raise SetupError(f"the checker {name!r} needs a Spec that is a pydantic model")
    for written in (field.alias or own for own, field in spec.model_fields.items()):
        if written != field_name(written):
            raise SetupError(f"the checker {name!r} must name its field {written} as suites do: {field_name(written)}")


def _guarded_maker(make: Callable[..., Any], blame: str, returns: Any) -> Callable[..., Any]:
    def call(task: Any) -> Any:
        made = guarded(make, blame)(task)
        return made and guarded(made, blame, returns)

    return call
