"""Words a hunt for a solver that cannot look at the log first."""

from pipeline.scenarios.purple_loop.family import MAX_VERDICTS, MAX_WINDOW_MINUTES, PASS_PERCENT
from pipeline.scenarios.purple_loop.log import EVENT_TYPES, SYSMON
from pipeline.scenarios.purple_loop.world import World

EVENTS_FILE = "events.jsonl"
ENVIRONMENT_FILE = "environment.json"


def briefing(world: World, techniques: str, sample: str) -> str:
    schema = "\n".join(
        f"- {'Sysmon' if kind.channel == SYSMON else kind.channel} {event_id}, {kind.meaning}: {kind.fields}"
        for event_id, kind in EVENT_TYPES.items()
    )
    return f"""\
Hunt for attacks in one day of simulated Windows logs. Most suspicious-looking activity is benign.

{EVENTS_FILE}, in the working directory, has a few thousand events in time order, one JSON object a line. Each has \
TimeCreated (UTC), Hostname, Channel, EventID and EventRecordID; the last two are integers and all else is text. \
An example:
{sample}
Further fields, by EventID:
{schema}
Images are full paths. A process that started before the log has no start event. Accounts appear as name, as \
DOMAIN\\name (User) or as name@REALM (4769). LogonType "2" is the console, "3" network, "9" run-as, "10" remote desktop.

{ENVIRONMENT_FILE} has domain, hosts (Hostname to IP address), jump_hosts (a list of Hostnames), service_hosts \
(ServiceName in 4769 to Hostname), and management_agent and sync_client (each an Image).

Techniques in scope on {world.day}, with what is normal here:
{techniques}

There is at least one attack, but a technique may have none or several. Give one verdict for each attack, in a JSON \
list of at most {MAX_VERDICTS}:
[{{"technique_id": "T0000.000", "entity": "...", "time_window": ["{world.day}T09:00:00Z", "{world.day}T09:10:00Z"]}}]
A verdict is right if its technique and entity are an attack's, and its window overlaps that attack's events and is at \
most {MAX_WINDOW_MINUTES} minutes wide (no attack lasts longer). Duplicates count as wrong. To pass, precision and \
recall must both reach {PASS_PERCENT}%."""
