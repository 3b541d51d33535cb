"""What every kind of held-out scenario provides."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from pipeline.bundled import SANDBOX
from pipeline.keys import canonical_json
from pipeline.records.grades import CaseResult
from pipeline.records.tasks import Case
from pipeline.scenarios.stream import Stream

TIERS = (1, 2, 3)
SCENARIO_FILE = "scenario.json"
SHARED_REFERENCES = SANDBOX / "solvers"


@dataclass(frozen=True)
class Instance:
    briefing: str  # all that a one-shot solver needs, and no answer
    spec: Mapping[str, Any]  # the same public facts as JSON
    case: Case


@dataclass(frozen=True)
class Family:
    """Kinds whose answers have one form, and so one verifier."""

    name: str
    answer_format: str  # one sentence, published as the scenario's `verify`
    verify: Callable[[str, Any], CaseResult]  # from the submitted text and Case.truth; never raises on bad text
    verifier_version: int = 1  # raise it whenever a verdict could change
    timeout_s: float = 20.0


@dataclass(frozen=True)
class Kind:
    name: str
    family: Family
    generate: Callable[[Stream, int], Instance]  # from a stream and a tier
    reference: str | None = None  # Python that reads the work folder and prints a right submission
    version: int = 1  # raise it whenever an instance would change; it reseeds this kind alone


def solver_file(family: str) -> str:
    return family.replace("-", "_") + ".py"


@cache
def shared_reference(family: Family) -> str:
    """The built-in kinds of a family share most of their solving code, and so one program."""
    return (SHARED_REFERENCES / solver_file(family.name)).read_text("utf-8")


def public_files(kind: Kind, tier: int, instance: Instance) -> dict[str, bytes]:
    """Everything in a solver's work folder."""
    entry = {
        "family": kind.family.name,
        "kind": kind.name,
        "tier": tier,
        "spec": dict(instance.spec),
        "verify": kind.family.answer_format,
        "briefing": instance.briefing,
    }
    return {**instance.case.files, SCENARIO_FILE: canonical_json(entry).encode() + b"\n"}


def json_file(value: Any) -> bytes:
    return json.dumps(value, indent=1).encode() + b"\n"
