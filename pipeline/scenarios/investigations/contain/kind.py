"""Draws footholds, answers look-ups on them, and marks a plan against the cheapest."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import Any

from pipeline.scenarios.contract import json_file
from pipeline.scenarios.investigations.answers import names_in, submitted_list
from pipeline.scenarios.investigations.contain.briefing import briefing
from pipeline.scenarios.investigations.contain.intruder import (
    ADMINISTRATOR,
    NETWORK_LOGON,
    Foothold,
    Step,
    Use,
    cheapest_plan,
    gives_of,
    outage_of,
    survives,
)
from pipeline.scenarios.investigations.contain.levels import AMPLE_BUDGET, DIALS, SURVIVAL_PERCENT, Dials
from pipeline.scenarios.investigations.contain.reference import as_answer, solve
from pipeline.scenarios.investigations.contract import Inquiry, Investigation, Marks
from pipeline.scenarios.investigations.exports import csv_file
from pipeline.scenarios.investigations.meter import BadRequest, Meter
from pipeline.scenarios.investigations.naming import Namer
from pipeline.scenarios.stream import Stream

_VERBS = ("isolate", "rebuild", "reset")
_SERVICES = (1, 4)  # on a host
_USERS = (10, 120)  # of a service
_OWN_ADMINISTRATOR_PERCENT = 10  # hosts where an administrator logs on, which must therefore be isolated


class Inventory(Meter):
    def __init__(self, names: Collection[str], uses: Sequence[Use], budget: int) -> None:
        super().__init__(budget)
        self._names, self._uses = names, uses

    def answer(self, request: str) -> dict[str, Any]:
        match request.lower().split():
            case ["uses", name] if name in self._names:
                self.charge(1)
                return {"uses": [use for use in self._uses if name in (use["host"], use["account"])]}
        raise BadRequest("write: uses NAME, with one host or account from footholds.json")


def generate(stream: Stream, level: int) -> Inquiry:
    dials, namer = DIALS[level], Namer(stream)
    footholds, uses, services = [], [], []
    for _ in range(dials.footholds):
        accounts = sorted(namer.numbered("acct-") for _ in range(stream.between(*dials.accounts)))
        hosts = sorted(namer.numbered("srv-") for _ in range(stream.between(*dials.hosts)))
        users = {host: [stream.between(*_USERS) for _ in range(stream.between(*_SERVICES))] for host in hosts}
        services += [{"service": namer.thing("app"), "host": host, "users": n} for host in hosts for n in users[host]]
        own = [use for host in hosts for use in _uses_on(stream, host, accounts, dials)]
        footholds.append(Foothold({host: sum(users[host]) for host in hosts}, accounts, gives_of(own)))
        uses += own
    listed = [{"hosts": list(one.outages), "accounts": one.accounts} for one in footholds]
    blanket = [step for one in footholds for step in cheapest_plan(one, ())]
    return Inquiry(
        briefing=briefing(dials),
        files={"footholds.json": json_file(listed), "services.csv": csv_file(stream.shuffled(services))},
        truth={
            "footholds": footholds,
            "least_outage": sum(outage_of(one, cheapest_plan(one, one.outages)) for one in footholds),
        },
        open_meter=partial(Inventory, {step.name for step in blanket}, uses),
        budget=dials.budget,
        ample_budget=AMPLE_BUDGET,
        baselines={
            "nothing": as_answer([]),
            "everything": as_answer(blanket),
            "leads": as_answer(step for step in blanket if step.verb != "isolate"),
        },
    )


def verify(submitted: str, truth: Any) -> Marks:
    plan = submitted_list(submitted, "plan")
    if plan is None:
        return Marks(0.0, 'the answer is not JSON of the form {"plan": [...]}')
    steps, footholds = list(dict.fromkeys(_steps(plan))), [Foothold(*one) for one in truth["footholds"]]
    surviving = [sum(one.outages.values()) for one in footholds if survives(one, steps)]
    outage, least = sum(outage_of(one, steps) for one in footholds), truth["least_outage"]
    blanket = sum(sum(one.outages.values()) for one in footholds)
    saved = 100 * (blanket - outage) - SURVIVAL_PERCENT * sum(surviving)
    reason = f"{len(surviving)} of {len(footholds)} footholds survive; an outage of {outage}, and {least} would do"
    return Marks(max(saved, 0) / max(blanket - least, 1), reason)


def _uses_on(stream: Stream, host: str, accounts: Sequence[str], dials: Dials) -> list[Use]:
    """At least three accounts take part, so that a safe order is seldom guessed."""
    chosen = stream.sample(accounts, min(len(accounts), stream.between(3, 4)))
    split = stream.between(1, len(chosen) - 1)
    administrators, visitors = chosen[:split], chosen[split:]
    if stream.chance(_OWN_ADMINISTRATOR_PERCENT):
        visitors.append(administrators[0])
    logons = {account: stream.choice((2, 5, 10)) for account in visitors}
    if dials.has_network_logons:
        logons = dict.fromkeys(stream.sample(accounts, 2), NETWORK_LOGON) | logons
    rights: list[Use] = [{"host": host, "account": name, "right": ADMINISTRATOR} for name in sorted(administrators)]
    return rights + [{"host": host, "account": name, "LogonType": kind} for name, kind in sorted(logons.items())]


def _steps(plan: Sequence[Any]) -> Iterator[Step]:
    """Reads "reset a b", ["reset", "a"] and {"target": "a", "action": "reset"} alike."""
    for item in plan:
        words = names_in(item)
        verb = next((word for word in words if word in _VERBS), None)
        for word in words:
            if word in _VERBS:
                verb = word
            elif verb:
                yield Step(verb, word)


KIND = Investigation("contain", 1, 1, "look-ups", generate, verify, solve)
