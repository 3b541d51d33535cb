"""The verifier of a family whose answer is exactly one secret, such as a flag."""

import hmac
import re
from typing import Any

from pipeline.records.grades import CaseResult


def verify_secret(submitted: str, truth: Any, *, name: str, prefix: str, if_none: str, if_several: str) -> CaseResult:
    """`name` is the secret's key in the truth. The reason `if_several` may hold their `{count}`."""
    # Wider than a real secret, so that malformed guesses count too. A placeholder such as "cf{...}" is no guess.
    guesses = set(re.findall(prefix + r"\{[A-Za-z0-9_-]+\}", submitted))
    if not guesses:
        return CaseResult(False, if_none)
    if len(guesses) > 1:
        return CaseResult(False, if_several.format(count=len(guesses)))
    is_right = hmac.compare_digest(guesses.pop(), truth[name])
    return CaseResult(is_right, f"the {name} is {'right' if is_right else 'wrong'}")
