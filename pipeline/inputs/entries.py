"""The base of the records that users write, and the types of their fields."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from pipeline.inputs.values import as_id, as_number, with_field_names

OWN_PREFIX = "x_"  # of the fields that an author keeps for their own use

_UNUSED = ("record_type", "acceptable_variants", "variants")  # in every rubric-v2 dataset
_FAULTS_SHOWN = 5
_PLAINER = {
    "extra_forbidden": "is not an option",
    "model_type": "must be a mapping",
    "too_short": "must not be empty",
    "frozen_set_type": "must be words",
}
_LIKENESS = 0.8  # of a misspelt name to the one that was meant


@dataclass
class Reading:
    """The context in which a file's entries are validated."""

    folder: Path  # where the files that it names lie
    unknown: dict[str, str | None] = field(default_factory=dict)  # each field, with the name that was perhaps meant
    file_hashes: list[str] = field(default_factory=list)  # of the files that it names


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be empty")
    return text


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Keyword = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
Id = Annotated[str, BeforeValidator(as_id)]
Label = Annotated[str, AfterValidator(str.strip)]
Text = Annotated[str, AfterValidator(_not_blank)]
Texts = Annotated[list[str], BeforeValidator(_as_list)]
Weight = Annotated[float, BeforeValidator(as_number), Field(gt=0, le=1e9)]


class Entry(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _null_means_absent(cls, fields: Any, info: ValidationInfo) -> Any:
        if not isinstance(fields, dict):
            raise ValueError("must be an object with named fields")
        given = {name: value for name, value in with_field_names(fields).items() if value is not None}
        if info.context is not None:
            info.context.unknown.update(_unknown(cls, tuple(given)))
        return given


@lru_cache(maxsize=256)
def _unknown(model: type[Entry], given: tuple[str, ...]) -> dict[str, str | None]:
    known = {each.alias or name for name, each in model.model_fields.items()}
    absent = sorted(known - set(given))
    unknown = (name for name in given if name not in {*known, *_UNUSED} and not name.startswith(OWN_PREFIX))
    return {name: next(iter(get_close_matches(name, absent, 1, _LIKENESS)), None) for name in unknown}


def describe_fault(fault: Mapping[str, Any]) -> str:
    worded = str(fault["msg"]).removeprefix("Value error, ").replace("Input should", "must")
    return _PLAINER.get(fault["type"], worded)


def describe_faults(error: ValidationError) -> str:
    """Each after its place, as in `rubric[0].weight: must be greater than 0`."""
    described = []
    for fault in error.errors()[:_FAULTS_SHOWN]:
        place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in fault["loc"]).lstrip(".")
        described.append(f"{place}: {describe_fault(fault)}" if place else describe_fault(fault))
    return "; ".join(described)
