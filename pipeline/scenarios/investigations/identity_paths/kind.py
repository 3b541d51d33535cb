"""Draws a directory, answers queries on it, and marks the people named and the grants revoked."""

import json
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any

from pipeline.scenarios.contract import json_file
from pipeline.scenarios.investigations.answers import listed_names, submitted_object
from pipeline.scenarios.investigations.contract import Inquiry, Investigation, Marks
from pipeline.scenarios.investigations.exports import csv_file
from pipeline.scenarios.investigations.identity_paths.briefing import briefing
from pipeline.scenarios.investigations.identity_paths.directory import Directory
from pipeline.scenarios.investigations.identity_paths.levels import AMPLE_BUDGET, DIALS, RISK
from pipeline.scenarios.investigations.identity_paths.paths import best_fix, reaching
from pipeline.scenarios.investigations.identity_paths.reference import solve
from pipeline.scenarios.investigations.identity_paths.rights import PERSON, TYPES, Grant, Link, links_to, type_of
from pipeline.scenarios.investigations.meter import BadRequest, Meter
from pipeline.scenarios.stream import Stream


class DirectoryService(Meter):
    def __init__(self, grants: Mapping[str, Sequence[Grant]], budget: int) -> None:
        super().__init__(budget)
        self._grants = grants

    def answer(self, request: str) -> dict[str, Any]:
        match request.lower().split():
            case ["grants", name] if type_of(name) in TYPES:
                self.charge(1)
                return {"grants": self._grants.get(name, [])}
        raise BadRequest("write: grants OBJECT, with the whole name of one object that is not a person")


def generate(stream: Stream, level: int) -> Inquiry:
    dials = DIALS[level]
    world = Directory(stream, dials)
    protected = sorted(name for name, is_protected in world.protected.items() if is_protected)
    links = [link for name in world.objects for link in links_to(name, world.grants[name], world.today, protected)]
    reach = reaching(world.asset, links)
    links = [link for link in links if link.target in reach]
    active = sorted(name for name, status in world.people.items() if status == "active")
    exposed = [name for name in active if name in reach]
    costs = {grant["id"]: grant["cost"] for grants in world.grants.values() for grant in grants}
    truth = {"asset": world.asset, "links": links, "exposed": exposed, "costs": costs}
    direct = world.grants[world.asset]
    known = {"name": world.asset, "today": world.today, "grants": direct, "protected_repositories": protected}
    return Inquiry(
        briefing=briefing(dials, world.asset, world.today),
        files={
            "asset.json": json_file(known),
            "people.csv": csv_file([{"name": name, "status": status} for name, status in sorted(world.people.items())]),
        },
        truth=truth | {"best_gain": _gain(best_fix(world.asset, links, exposed), truth)},
        open_meter=partial(DirectoryService, dict(world.grants)),
        budget=dials.budget,
        ample_budget=AMPLE_BUDGET,
        baselines={
            "nothing": json.dumps({"exposed": [], "revoke": []}),
            "everything": json.dumps({"exposed": active, "revoke": sorted(costs)}),
            "leads": json.dumps({"exposed": [], "revoke": [grant["id"] for grant in direct]}),
        },
    )


def verify(submitted: str, truth: Any) -> Marks:
    answer = submitted_object(submitted, "exposed") or submitted_object(submitted, "revoke")
    if answer is None:
        return Marks(0.0, 'the answer is not JSON of the form {"exposed": [...], "revoke": [...]}')
    named = {f"{PERSON}-{name.removeprefix(f'{PERSON}-')}" for name in listed_names(answer.get("exposed"), "name")}
    exposed, best = truth["exposed"], truth["best_gain"]
    right, wrong = len(named.intersection(exposed)), len(named.difference(exposed))
    gain = _gain(listed_names(answer.get("revoke"), "id"), truth)
    score = 50 * (right - wrong) / max(len(exposed), 1) + 50 * gain / max(best, 1)
    return Marks(max(score, 0.0), f"{right} of {len(exposed)} people, and {wrong} wrong; a gain of {gain} of {best}")


def _gain(grants: Collection[str], truth: Any) -> int:
    revoked, links = set(grants), map(Link._make, truth["links"])
    left = reaching(truth["asset"], (link for link in links if revoked.isdisjoint(link.costs)))
    cost: int = sum(truth["costs"].get(grant, RISK) for grant in revoked)
    return RISK * len(set(truth["exposed"]) - left) - cost


KIND = Investigation("identity-paths", 1, 1, "queries", generate, verify, solve)
