"""AWS CloudTrail records."""

from pipeline.scenarios.shell.contract import FilesAndAnswer, Json, Topic, json_file, text_file
from pipeline.scenarios.shell.inventions import ACCOUNT, addresses, fake_key_id, iso_time, later, moment, people, words
from pipeline.scenarios.stream import Stream

TOPIC = Topic("cloud security", "cloud log triage")
_CALLS = (
    ("iam", "CreateUser"),
    ("iam", "ListRoles"),
    ("iam", "CreateAccessKey"),
    ("s3", "ListBuckets"),
    ("s3", "PutBucketPolicy"),
    ("ec2", "RunInstances"),
    ("ec2", "DescribeVolumes"),
    ("kms", "DisableKey"),
    ("cloudtrail", "StopLogging"),
)


def _event(call: tuple[str, str], identity: Json) -> Json:
    service, name = call
    return {"userIdentity": identity, "eventSource": f"{service}.amazonaws.com", "eventName": name}


def _records(stream: Stream, events: list[Json]) -> list[Json]:
    """Dates the events in the given order, then shuffles them."""
    start, sources = moment(stream), addresses(stream, 3)
    common = {"eventVersion": "1.09", "awsRegion": "us-east-1"}
    records = [
        common | {"eventTime": iso_time(later(start, 47 * index)), "sourceIPAddress": stream.choice(sources)} | event
        for index, event in enumerate(events)
    ]
    return stream.shuffled(records)


def _user(name: str) -> Json:
    return {"type": "IAMUser", "arn": f"arn:aws:iam::{ACCOUNT}:user/{name}", "userName": name}


@TOPIC.exercise(
    "cloudtrail-root-activity",
    level=1,
    match="lines",
    prompt="""trail.json is an AWS CloudTrail file, `{"Records": [...]}`. Print each distinct eventName of the calls
    that the root user made successfully: userIdentity.type is "Root" and the record has no errorCode. An IAM user who
    is merely named root does not count. One name per line, without quotes, in any order.""",
    reference="""jq -r '.Records[] | select(.userIdentity.type == "Root" and .errorCode == null) | .eventName' \\
      trail.json | sort -u""",
)
def root_activity(stream: Stream) -> FilesAndAnswer:
    root = {"type": "Root", "arn": f"arn:aws:iam::{ACCOUNT}:root"}
    denied, *calls = stream.shuffled(_CALLS)
    made = calls[: stream.between(2, 4)]
    events = [_event(call, root) for call in [*made, made[0]]] + [_event(denied, root) | {"errorCode": "AccessDenied"}]
    events += [_event(call, _user(name)) for name in ("root", *people(stream, 2)) for call in calls[-3:]]
    return {"trail.json": json_file({"Records": _records(stream, events)})}, (name for _, name in made)


@TOPIC.exercise(
    "cloudtrail-role-chain",
    level=5,
    match="json",
    prompt="""Establish what was done with a leaked AWS key, whose id is in leaked-key.txt. The files trail/*.json are
    CloudTrail files, `{"Records": [...]}`, in no time order. A record's caller is userIdentity.accessKeyId, which AWS
    services lack. A record with an errorCode failed, and its responseElements is null. A successful AssumeRole issues
    the key responseElements.credentials.accessKeyId for the role requestParameters.roleArn. A key is tainted if it is
    the leaked one or was issued to a tainted caller, at any depth. Others use the same roles innocently.
    Print one JSON object about the records whose caller is tainted:
    - "roles": the distinct role ARNs assumed successfully, sorted as text;
    - "actions": the eventName of each successful record other than AssumeRole, by ascending eventTime (no two times are
      equal), repeats kept;
    - "failed": the number of failed records, AssumeRole included.""",
    reference="""jq -s --arg leaked "$(cat leaked-key.txt)" '
      [.[].Records[]] | sort_by(.eventTime)
      | reduce .[] as $r ({keys: {($leaked): true}, roles: [], actions: [], failed: 0};
        if .keys[$r.userIdentity.accessKeyId // ""] | not then .
        elif $r.errorCode then .failed += 1
        elif $r.eventName == "AssumeRole" then
          .keys[$r.responseElements.credentials.accessKeyId] = true | .roles += [$r.requestParameters.roleArn]
        else .actions += [$r.eventName] end)
      | {roles: (.roles | unique), actions, failed}' trail/*.json""",
)
def role_chain(stream: Stream) -> FilesAndAnswer:
    roles = [f"arn:aws:iam::{ACCOUNT}:role/{word}" for word in words(stream, 6)]
    failure = {"errorCode": "AccessDenied", "responseElements": None}
    events: list[Json] = [_event(_CALLS[3], {"type": "AWSService", "invokedBy": "config.amazonaws.com"})]

    def assume(caller: Json, role: str) -> Json:
        return _event(("sts", "AssumeRole"), caller) | {"requestParameters": {"roleArn": role}}

    def session(caller: Json, role: str) -> Json:
        key = {"accessKeyId": fake_key_id(stream, "ASIA")}
        events.append(assume(caller, role) | {"responseElements": {"credentials": key}})
        return {"type": "AssumedRole", "arn": f"arn:aws:sts::{ACCOUNT}:assumed-role/{role.split('/')[1]}/cli", **key}

    owner = _user(people(stream, 1)[0])
    tainted, clean = ([owner | {"accessKeyId": fake_key_id(stream)}] for _ in range(2))
    assumed = roles[: stream.between(3, 4)]
    for role in assumed:
        tainted.append(session(tainted[-1], role))
    tainted.append(session(tainted[0], assumed[0]))
    clean += [session(clean[0], role) for role in (roles[0], roles[4])]
    events.append(assume(tainted[1], roles[5]) | failure)
    actions, failed = [], 1
    for caller in stream.shuffled((tainted + clean) * 2):
        call, is_denied = stream.choice(_CALLS), stream.chance(25)
        events.append(_event(call, caller) | (failure if is_denied else {"responseElements": None}))
        if caller in tainted:
            failed += is_denied
            actions += [] if is_denied else [call[1]]
    records = _records(stream, events)
    files = {f"trail/part-{part}.json": json_file({"Records": records[part::3]}) for part in range(3)}
    files["leaked-key.txt"] = text_file([tainted[0]["accessKeyId"]])
    return files, {"roles": sorted(assumed), "actions": actions, "failed": failed}
