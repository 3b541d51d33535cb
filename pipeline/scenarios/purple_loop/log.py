"""Collects events, then sorts and numbers them, so that nothing in a record shows who added it."""

import json
from collections import Counter, defaultdict
from typing import NamedTuple

from pipeline.scenarios.purple_loop.world import World
from pipeline.scenarios.stream import Stream

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
SYSMON = "Microsoft-Windows-Sysmon/Operational"

_encode = json.JSONEncoder(separators=(",", ":")).encode


class EventType(NamedTuple):
    channel: str
    meaning: str
    fields: str  # separated by spaces, in the order written, under Sysmon's and Windows' own names


EVENT_TYPES = {
    1: EventType(SYSMON, "process start", "ProcessGuid ProcessId Image CommandLine User ParentProcessGuid ParentImage"),
    3: EventType(SYSMON, "connection", "ProcessGuid Image SourceIp DestinationIp DestinationPort DestinationHostname"),
    10: EventType(
        SYSMON, "process access", "SourceProcessGUID SourceImage TargetProcessGUID TargetImage GrantedAccess"
    ),
    11: EventType(SYSMON, "file written", "ProcessGuid Image TargetFilename"),
    13: EventType(SYSMON, "registry value set", "ProcessGuid Image TargetObject Details"),
    22: EventType(SYSMON, "DNS query", "ProcessGuid Image QueryName QueryStatus"),
    4624: EventType(
        "Security", "logon", "SubjectLogonId TargetUserName TargetDomainName TargetLogonId LogonType IpAddress"
    ),
    4625: EventType("Security", "failed logon", "TargetUserName LogonType IpAddress Status SubStatus"),
    4634: EventType("Security", "logoff", "TargetUserName TargetLogonId LogonType"),
    4698: EventType("Security", "task created", "SubjectUserName SubjectLogonId TaskName"),
    4769: EventType("Security", "service ticket", "TargetUserName ServiceName TicketEncryptionType IpAddress"),
    7045: EventType("System", "service installed", "ServiceName ImagePath ServiceType StartType"),
}


class Event(NamedTuple):
    time: int  # milliseconds since midnight
    host: str
    event_id: int
    values: tuple[str, ...]  # in the order of the type's fields


class Log:
    def __init__(self, world: World, stream: Stream) -> None:
        self.world = world
        self.events: list[Event] = []
        self._stream = stream
        # Of the processes that started before the log did, by host, user and image.
        self.standing_guids: dict[tuple[str, str, str], str] = defaultdict(self.new_guid)

    def new_guid(self) -> str:
        digits = self._stream.hex(32)
        return f"{{{digits[:8]}-{digits[8:12]}-{digits[12:16]}-{digits[16:20]}-{digits[20:]}}}"

    def timestamp(self, time: int) -> str:
        clock = f"{time // HOUR:02}:{time // MINUTE % 60:02}:{time // SECOND % 60:02}.{time % SECOND:03}"
        return f"{self.world.day}T{clock}Z"

    def render(self) -> bytes:
        lines = []
        record_ids: Counter[tuple[str, str]] = Counter()
        for event in sorted(self.events):
            channel, _, fields = EVENT_TYPES[event.event_id]
            record_ids[event.host, channel] += 1
            stamp = self.timestamp(event.time)
            record = {
                "TimeCreated": stamp,
                "Hostname": event.host,
                "Channel": channel,
                "EventID": event.event_id,
                "EventRecordID": record_ids[event.host, channel],
            }
            if channel == SYSMON:
                record["UtcTime"] = stamp[:-1].replace("T", " ")
            record.update(zip(fields.split(), event.values, strict=True))
            lines.append(_encode(record) + "\n")
        return "".join(lines).encode()
