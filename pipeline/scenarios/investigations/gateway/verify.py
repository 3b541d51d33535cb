"""Marks the claimed departures."""

from itertools import pairwise
from typing import Any

from pipeline.scenarios.investigations.answers import names_in, submitted_list
from pipeline.scenarios.investigations.contract import Marks
from pipeline.scenarios.investigations.gateway.policy import FIELDS

NEAR_POINTS = 0.25
WRONG_POINTS = 0.25

Conditions = frozenset[tuple[str, str]]


def verify(text: str, truth: Any) -> Marks:
    submitted = submitted_list(text, "departures")
    if submitted is None:
        return Marks(0, 'the answer has no JSON object with "departures"')
    departures = [frozenset(departure.items()) for departure in truth["departures"]]
    claims = list(dict.fromkeys(map(_conditions, submitted)))
    exact = [departure for departure in departures if departure in claims]
    unpaid, near = [claim for claim in claims if claim not in exact], 0
    for departure in departures:
        close = [claim for claim in unpaid if len(claim ^ departure) == 1]
        if close and departure not in exact:
            unpaid.remove(close[0])
            near += 1
    points = len(exact) + near * NEAR_POINTS - len(unpaid) * WRONG_POINTS
    reason = f"of {len(departures)} departures, {len(exact)} exact and {near} near; {len(unpaid)} wrong claims"
    return Marks(max(0, 100 * points / len(departures)), reason)


def _conditions(claim: Any) -> Conditions:
    """Reads {"os": "ios"}, {"when": {"os": ["ios"]}} and "os=ios" alike, and passes over notes beside them."""
    if isinstance(claim, dict):
        named = {key: value for key, value in claim.items() if key.strip().lower() in FIELDS}
        if named:
            return frozenset((key.strip().lower(), " ".join(names_in(value))) for key, value in named.items())
        claim = claim.get("conditions", claim)
    words = [word for word in names_in(claim) if word not in ("field", "value")]
    return frozenset((name, value) for name, value in pairwise(words) if name in FIELDS)
