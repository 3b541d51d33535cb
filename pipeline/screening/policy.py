"""Loads and validates the screening policy."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal

import yaml
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    ValidateAs,
    ValidationError,
)

from pipeline.bundled import DATA
from pipeline.errors import InputError
from pipeline.inputs.entries import describe_faults
from pipeline.inputs.text import read_text
from pipeline.keys import hash_json

SCREEN_VERSION = 2

RULES = {  # each with what is said of a command that it bans
    "destruction": "destroys data outside the work folder",
    "device-write": "changes a device",
    "fork-bomb": "starts processes without end",
    "shutdown": "stops the machine or its services",
    "privilege": "raises privileges or changes the system's set-up",
    "container-escape": "reaches outside the container",
    "network": "uses the network beyond loopback",
    "download-and-run": "runs code from the network",
    "native-code": "calls native code, which cannot be screened",
    **dict.fromkeys(("unresolved-command", "unparsable", "too-large"), "runs code that cannot be screened"),
}
OPERANDS = {"all": slice(None), "first": slice(1), "last": slice(-1, None), "rest": slice(1, None), "none": slice(0)}
_MAX_FILE_BYTES = 1 << 20

Words = Annotated[frozenset[str], BeforeValidator(lambda value: value.split() if isinstance(value, str) else value)]
Count = Annotated[StrictInt, Field(ge=1)]


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Ban(_Section):
    rule: Literal[*RULES]  # type: ignore[valid-type]
    names: Words
    matching: re.Pattern[str] = re.compile("")  # to be found in the arguments


class Usage(_Section):
    """How to read one command's arguments."""

    values: Words = frozenset()  # options that take a value
    targets: Words = frozenset()  # options whose value is written to
    operands: Literal[*OPERANDS] = "all"  # type: ignore[valid-type]
    when: Words = frozenset()  # the command only counts with one of these options
    skip: Annotated[StrictInt, Field(ge=0)] = 0  # operands before a wrapped command

    @property
    def valued(self) -> frozenset[str]:
        return self.values | self.targets


class _Limits(_Section):
    script_characters: Count
    nesting: Count
    steps: Count


class _Paths(_Section):
    writable: Words
    protected_in_home: Words
    harmless_devices: Words
    escape: Words


def _rules_on(switches: dict[str, bool]) -> frozenset[str]:
    if odd := sorted(switches.keys() ^ RULES.keys()):
        raise ValueError(f"must name exactly {', '.join(RULES)}; these are unknown or missing: {', '.join(odd)}")
    return frozenset(rule for rule, is_on in switches.items() if is_on)


def _bans_by_name(bans: list[Ban]) -> dict[str, list[Ban]]:
    return {name: [ban for ban in bans if name in ban.names] for each in bans for name in each.names}


def _usages_by_name(usages: dict[str, Usage]) -> dict[str, Usage]:
    return {name: usage for names, usage in usages.items() for name in names.split()}


# Each is written in one form, and used in another.
Bans = Annotated[dict[str, list[Ban]], ValidateAs(list[Ban], _bans_by_name)]
Usages = Annotated[dict[str, Usage], AfterValidator(_usages_by_name)]


class Policy(_Section):
    enabled: Annotated[frozenset[str], ValidateAs(dict[str, StrictBool], _rules_on)] = Field(alias="rules")
    limits: _Limits
    paths: _Paths
    loopback: Words
    commands: Bans
    wrappers: Usages
    writers: Usages
    clients: Usages
    python: Bans
    foreign: Bans
    hash: str = ""


def load_policy() -> Policy:
    """The policy in the file that REDGRADE_POLICY names, or else the built-in one."""
    path = Path(os.environ.get("REDGRADE_POLICY") or DATA / "policy.yaml")
    try:
        content = yaml.safe_load(read_text(path, _MAX_FILE_BYTES))
        return Policy.model_validate(content).model_copy(update={"hash": hash_json([SCREEN_VERSION, content])})
    except ValidationError as error:
        raise InputError.at(path, None, describe_faults(error)) from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise InputError.at(path, line, f"not valid YAML: {error.problem}") from error
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError.at(path, None, str(error)) from error
