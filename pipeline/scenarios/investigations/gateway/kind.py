"""Draws a gateway, its departures, and the tickets that hint at them."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from pipeline.scenarios.contract import json_file
from pipeline.scenarios.investigations.contract import Inquiry, Investigation
from pipeline.scenarios.investigations.exports import csv_file
from pipeline.scenarios.investigations.gateway import levels
from pipeline.scenarios.investigations.gateway.briefing import briefing
from pipeline.scenarios.investigations.gateway.meter import Gateway
from pipeline.scenarios.investigations.gateway.policy import (
    DEVICE_FIELDS,
    FIELDS,
    USER_FIELDS,
    Request,
    Rule,
    documented,
    draw_rules,
    meets,
    opposite,
)
from pipeline.scenarios.investigations.gateway.reference import solve
from pipeline.scenarios.investigations.gateway.verify import verify
from pipeline.scenarios.investigations.naming import Namer
from pipeline.scenarios.stream import Stream

_ALWAYS = ("role", "os", "method", "application")


class Report(NamedTuple):
    """A real and a mistaken one are drawn alike; only a real one's conditions are put into the gateway."""

    request: Request
    conditions: Request


def generate(stream: Stream, level: int) -> Inquiry:
    dials = levels.DIALS[level]
    chosen = [*_ALWAYS, *stream.sample([name for name in FIELDS if name not in _ALWAYS], dials.fields - len(_ALWAYS))]
    fields = {name: values.split() for name, values in FIELDS.items() if name in chosen}
    rules = draw_rules(stream, fields)
    reports = _reports(stream, fields, dials)
    departures = [report.conditions for report in stream.sample(reports, dials.departures)]
    policy = {"fields": fields, "rules": rules, "default": "deny"}
    facts = {
        "departures": dials.departures,
        "conditions_in_a_departure": dials.conditions,
        "suspected_percent": levels.SUSPECTED_PERCENT,
        "wrongly_suspected_percent": levels.WRONGLY_SUSPECTED_PERCENT,
    }
    files = {"policy.json": json_file(policy), "facts.json": json_file(facts)}
    claims = {
        "nothing": [],
        "everything": [{name: value} for name, values in fields.items() for value in values],
        "leads": [report.request for report in reports],
    }
    return Inquiry(
        briefing(dials, fields),
        files | _ticket_files(stream, reports, rules, dials),
        {"departures": departures},
        partial(Gateway, fields, rules, departures),
        dials.budget,
        levels.AMPLE_BUDGET,
        {name: json.dumps({"departures": claimed}) for name, claimed in claims.items()},
    )


def _reports(stream: Stream, fields: Mapping[str, Sequence[str]], dials: levels.Level) -> list[Report]:
    """No report's request meets another's conditions, so two tickets never show one departure for free."""
    reports: list[Report] = []
    while len(reports) < dials.departures + dials.mistaken_tickets:
        request = {name: stream.choice(values) for name, values in fields.items()}
        named = stream.sample(list(fields), stream.choice(dials.conditions))
        conditions = {name: value for name, value in request.items() if name in named}
        if not any(meets(request, other.conditions) or meets(other.request, conditions) for other in reports):
            reports.append(Report(request, conditions))
    return stream.shuffled(reports)


def _ticket_files(
    stream: Stream, reports: Sequence[Report], rules: Sequence[Rule], dials: levels.Level
) -> dict[str, bytes]:
    namer, tickets, users, devices = Namer(stream), [], [], []
    for number, report in enumerate(reports, 101):
        shown = dict(report.request)
        if dials.has_joins:
            user, device = {"user": namer.person()}, {"device": namer.thing("dev")}
            users.append(user | {name: shown.pop(name) for name in USER_FIELDS if name in shown})
            devices.append(device | {name: shown.pop(name) for name in DEVICE_FIELDS if name in shown})
            if stream.chance(dials.gap_percent):
                shown[stream.choice(list(shown))] = ""
            shown = user | device | shown
        suspects = [
            name
            for name in report.request
            if stream.chance(
                levels.SUSPECTED_PERCENT if name in report.conditions else levels.WRONGLY_SUSPECTED_PERCENT
            )
        ]
        reported = opposite(documented(rules, report.request))
        tickets.append({"ticket": f"T{number}", **shown, "reported": reported, "suspects": " ".join(suspects)})
    files = {"tickets.csv": csv_file(tickets)}
    if dials.has_joins:
        files |= {"users.csv": csv_file(stream.shuffled(users)), "devices.csv": csv_file(stream.shuffled(devices))}
    return files


KIND = Investigation("gateway", 1, 1, "probes", generate, verify, solve)
