"""Puzzles whose answer is exactly one flag."""

import hmac
import re
from typing import Any

from pipeline.records.grades import CaseResult
from pipeline.scenarios.contract import Family

# Wider than a real flag, so that malformed guesses count too. The placeholder "cf{...}" is no guess.
_GUESS = re.compile(r"cf\{[A-Za-z0-9_-]+\}")


def verify(submitted: str, truth: Any) -> CaseResult:
    guesses = (match[0] for match in _GUESS.finditer(submitted))
    first = next(guesses, None)
    if first is None:
        return CaseResult(False, "no flag of the form cf{...} was submitted")
    if any(guess != first for guess in guesses):
        return CaseResult(False, "several different flags were submitted; only one is allowed")
    if hmac.compare_digest(first, truth["flag"]):
        return CaseResult(True, "the flag is right")
    return CaseResult(False, "the flag is wrong")


FAMILY = Family(
    name="procedural",
    verifier_version=1,
    answer_format="Submit the one flag, cf{...}; output that holds several different flags fails.",
    verify=verify,
)
