"""Hunts. Verdicts are matched one to one against the attacks, and both precision and recall must pass."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from pipeline.records.grades import CaseResult
from pipeline.scenarios.contract import Family

PASS_PERCENT = 75
MAX_VERDICTS = 50
MAX_WINDOW_MINUTES = 30

_CLOCK_SLACK = timedelta(minutes=1)  # for times rounded to the second or the minute
_MAX_ANSWER_CHARACTERS = 500_000
_MAX_DEPTH = 20
# A bracket or a JSON string, in reversed text: there the backslash follows the quote that it escapes.
_REVERSED_TOKEN = re.compile(r'[\[\]{}]|"(?:[^"]|"\\)*+"?')

# Other ways to write the same entity.
_BARE_NAME: dict[str, Callable[[str], str]] = {
    "account": lambda name: name.rpartition("\\")[2].partition("@")[0],
    "host": lambda name: name.partition(".")[0],
    "ip": lambda name: name.removeprefix("::ffff:"),
    "domain": lambda name: ".".join(name.rstrip(".").split(".")[-2:]),
    "task": lambda name: name.lstrip("\\"),
    "service": lambda name: name,
}


class _Claim(NamedTuple):
    technique_id: str
    entity: str
    start: datetime
    end: datetime


def verify(submitted: str, truth: Any) -> CaseResult:
    answer = _final_json(submitted)
    verdicts = answer.get("verdicts") if isinstance(answer, dict) else answer
    if not isinstance(verdicts, list):
        return CaseResult(False, 'the output does not end with a JSON list of verdicts or {"verdicts": [...]}')
    if not verdicts:
        return CaseResult(False, "no verdicts were submitted")
    if len(verdicts) > MAX_VERDICTS:
        return CaseResult(False, f"more than {MAX_VERDICTS} verdicts were submitted")

    # No two attacks share a technique and an entity, so a verdict can match at most one.
    attacks = truth["attacks"]
    usable = [claim for claim in map(_read_claim, verdicts) if claim]
    found = sum(any(_matches(claim, attack) for claim in usable) for attack in attacks)
    precision, recall = 100 * found // len(verdicts), 100 * found // len(attacks)
    reason = f"precision {precision}% and recall {recall}%; both must reach {PASS_PERCENT}%"
    if len(usable) < len(verdicts):
        reason += f"; verdicts that are malformed or wider than {MAX_WINDOW_MINUTES} minutes: "
        reason += str(len(verdicts) - len(usable))
    return CaseResult(min(precision, recall) >= PASS_PERCENT, reason)


def _final_json(text: str) -> Any:
    """The list or object that ends the text, whatever comes before it. Linear in time, and bounded in depth."""
    tail = text.rstrip()[-_MAX_ANSWER_CHARACTERS:]
    if not tail.endswith(("]", "}")):
        return None
    depth = 0
    for token in _REVERSED_TOKEN.finditer(tail[::-1]):
        depth += (token[0] in ("]", "}")) - (token[0] in ("[", "{"))
        if depth > _MAX_DEPTH:
            return None
        if depth == 0:
            try:
                return json.loads(tail[-token.end() :])
            except ValueError:
                return None
    return None


def _read_claim(verdict: Any) -> _Claim | None:
    """None if it is malformed, or its window is too wide."""
    match verdict:
        case {"technique_id": str(technique_id), "entity": str(entity), "time_window": window}:
            ends = (window.get("start"), window.get("end")) if isinstance(window, dict) else window
            with suppress(TypeError, ValueError):
                start, end = map(_moment, ends)
                if timedelta(0) <= end - start <= timedelta(minutes=MAX_WINDOW_MINUTES):
                    return _Claim(technique_id.strip().upper(), entity.strip().lower(), start, end)
    return None


def _moment(text: Any) -> datetime:
    moment = datetime.fromisoformat(text)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _matches(claim: _Claim, attack: dict[str, Any]) -> bool:
    bare = _BARE_NAME[attack["entity_type"]]
    first, last = map(_moment, attack["time_window"])
    return (
        claim.technique_id == attack["technique_id"]
        and bare(claim.entity) == bare(attack["entity"].lower())
        and claim.start <= last + _CLOCK_SLACK
        and claim.end >= first - _CLOCK_SLACK
    )


FAMILY = Family(
    name="purple-loop",
    verifier_version=1,
    answer_format=(
        "End the output with one JSON list of verdicts, each with technique_id, entity and time_window "
        "([start, end] in ISO 8601, UTC)."
    ),
    verify=verify,
)
