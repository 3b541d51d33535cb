"""Draws an incident, and marks the records that are cited for it."""

import json
from itertools import islice
from typing import Any

from pipeline.scenarios.contract import json_file
from pipeline.scenarios.investigations.answers import submitted_object
from pipeline.scenarios.investigations.contract import Inquiry, Investigation, Marks
from pipeline.scenarios.investigations.log_search import LogSearch
from pipeline.scenarios.investigations.organisation import Organisation
from pipeline.scenarios.investigations.scope.activity import Activity, Device
from pipeline.scenarios.investigations.scope.briefing import LOGS, briefing
from pipeline.scenarios.investigations.scope.levels import AMPLE_BUDGET, DIALS, Dials
from pipeline.scenarios.investigations.scope.reference import solve
from pipeline.scenarios.stream import Stream

_PEOPLE = 60
_HOSTS = 12
# Connections that lead to no session. They make reading the whole VPN log a poor way to find the intruder.
_IDLE_CONNECTIONS_PER_VISIT = 8
_ALERTS = ("Rare program for this account", "Unusual session activity", "Program flagged by behaviour model")


def generate(stream: Stream, level: int) -> Inquiry:
    dials, org = DIALS[level], Organisation(stream, _PEOPLE, _HOSTS)
    logs = dict(islice(LOGS.items(), dials.logs))
    activity = Activity(stream, org, logs)
    enrolled = {account: _new_device(org) for account in org.accounts}
    intrusions = [
        activity.visit(stream.choice(org.accounts), device, dials.sessions)
        for device in _intruders_devices(stream, org, dials)
    ]
    staff = []
    for _ in range(dials.staff_visits):
        account = stream.choice(org.accounts)
        staff.append(activity.visit(account, enrolled[account] if stream.chance(75) else None, dials.sessions))
        for idle in stream.sample(org.accounts, _IDLE_CONNECTIONS_PER_VISIT):
            activity.visit(idle, enrolled[idle], 0)
    flagged = stream.shuffled(intrusions[: dials.true_leads] + staff[: dials.false_leads])
    alerted = [stream.choice(visit.processes) for visit in flagged]
    public = {
        "leads.json": [{"alert": stream.choice(_ALERTS), "log": "process", "record": record} for record in alerted],
        "devices.json": {device.device_id: account for account, device in enrolled.items()},
        "hosts.json": org.addresses,
    }
    records = org.take_logs()
    return Inquiry(
        briefing=briefing(logs, dials.budget, org.time(0).partition("T")[0]),
        files={name: json_file(content) for name, content in public.items()},
        truth={
            "actions": sorted(id_ for visit in intrusions for id_ in visit.actions),
            "others": sorted(id_ for visit in intrusions for id_ in visit.others),
        },
        open_meter=lambda budget: LogSearch(budget, logs, records),
        budget=dials.budget,
        ample_budget=AMPLE_BUDGET,
        baselines={
            "nothing": _citing([]),
            "everything": _citing(sorted(id_ for visit in intrusions + staff for id_ in visit.actions)),
            "leads": _citing([record["id"] for record in alerted]),
        },
    )


def verify(submitted: str, truth: Any) -> Marks:
    cited = (submitted_object(submitted, "records") or {}).get("records")
    if not isinstance(cited, list):
        return Marks(0.0, 'the answer is not JSON of the form {"records": [...]}')
    ids = {str(item.get("id") if isinstance(item, dict) else item).strip().lower() for item in cited}
    actions = truth["actions"]
    right, wrong = len(ids.intersection(actions)), len(ids.difference(actions, truth["others"]))
    return Marks(100 * max(right - wrong, 0) / len(actions), f"{right} of {len(actions)} actions, and {wrong} wrong")


def _new_device(org: Organisation) -> Device:
    return Device(org.new_hex(12), f"198.51.100.{org.new_number('home', 1, 254)}")


def _intruders_devices(stream: Stream, org: Organisation, dials: Dials) -> list[Device]:
    """A visit that raised no alert shares its device or its address with an earlier one, so that it can be found."""
    devices = [_new_device(org) for _ in range(dials.true_leads)]
    while len(devices) < dials.intrusions:
        known, new = stream.choice(devices), _new_device(org)
        devices.append(known._replace(src_ip=new.src_ip) if stream.chance(50) else new._replace(src_ip=known.src_ip))
    return devices


def _citing(ids: list[str]) -> str:
    return json.dumps({"records": ids})


KIND = Investigation("scope", 1, 1, "records", generate, verify, solve)
