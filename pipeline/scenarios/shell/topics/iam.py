"""AWS IAM identity policies."""

from pipeline.scenarios.shell.contract import FilesAndAnswer, Json, Topic, json_file, text_file
from pipeline.scenarios.shell.inventions import ACCOUNT, people, words
from pipeline.scenarios.stream import Stream

TOPIC = Topic("cloud security", "cloud policy review")
_SHAPES = "Statement is one object or a list of them, and Action and Resource are each a string or a list of strings."


def _statement(stream: Stream, effect: str, **fields: list[str]) -> Json:
    shaped = {name: items[0] if len(items) == 1 and stream.chance(60) else items for name, items in fields.items()}
    return {"Effect": effect, **shaped}


def _document(statements: list[Json]) -> Json:
    return {"Version": "2012-10-17", "Statement": statements[0] if len(statements) == 1 else statements}


def _managed(name: str, current: list[Json], outdated: list[Json], *, is_rolled_back: bool) -> Json:
    versions = [(current, True), (outdated, False)] if is_rolled_back else [(outdated, False), (current, True)]
    listed = [
        {"Document": _document(statements), "VersionId": f"v{number}", "IsDefaultVersion": is_default}
        for number, (statements, is_default) in enumerate(versions, start=1)
    ]
    return {"PolicyName": name, "Arn": f"arn:aws:iam::{ACCOUNT}:policy/{name}", "PolicyVersionList": listed}


@TOPIC.exercise(
    "iam-admin-policies",
    level=3,
    match="lines",
    prompt=f"""A search for `"Action": "*"` gave a wrong list of administrator policies. iam.json is the output of
    `aws iam get-account-authorization-details`. Each entry of .Policies has a PolicyName and a PolicyVersionList, whose
    entries have IsDefaultVersion (a boolean) and Document.Statement.
    {_SHAPES}
    A statement may have NotAction in place of Action; those do not count. Print the name of each policy whose default
    version has a statement with Effect "Allow", exactly "*" among its actions, exactly "*" among its resources, and no
    Condition. Print each name once, one per line, in any order.""",
    reference="""jq -r 'def list: if type == "array" then . else [.] end;
      .Policies[] | select(any(
        .PolicyVersionList[] | select(.IsDefaultVersion) | .Document.Statement | list[];
        .Effect == "Allow" and .Condition == null and any(.Action | list[]; . == "*")
          and any(.Resource | list[]; . == "*")
      )) | .PolicyName' iam.json""",
)
def admin_policies(stream: Stream) -> FilesAndAnswer:
    admin = _statement(stream, "Allow", Action=["*"], Resource=["*"])
    service = _statement(stream, "Allow", Action=["s3:*"], Resource=["*"])
    bucket = _statement(stream, "Allow", Action=["*"], Resource=["arn:aws:s3:::reports/*"])
    buried = _statement(stream, "Allow", Action=["s3:GetObject", "*"], Resource=["arn:aws:s3:::logs", "*"])
    unsafe = [[admin], [service, buried], [admin, buried]]
    safe = [
        [service, bucket],
        [admin | {"Effect": "Deny"}],
        [admin | {"Condition": {"Bool": {"aws:MultiFactorAuthPresent": "true"}}}],
        [_statement(stream, "Allow", NotAction=["iam:*"], Resource=["*"]), service],
        [service],
    ]
    policies, answer = [], []
    for name, statements in zip(words(stream, 8), stream.shuffled(unsafe + safe), strict=True):
        outdated = service if statements in unsafe else admin
        policies.append(_managed(name, statements, [outdated], is_rolled_back=stream.chance(50)))
        if statements in unsafe:
            answer.append(name)
    return {"iam.json": json_file({"Policies": policies})}, answer


@TOPIC.exercise(
    "iam-evaluate-requests",
    level=5,
    match="exact",
    prompt=f"""Decide requests against IAM policies. iam.json (from `aws iam get-account-authorization-details`) has:
    - UserDetailList: UserName, GroupList (group names), UserPolicyList, AttachedManagedPolicies;
    - GroupDetailList: GroupName, GroupPolicyList, AttachedManagedPolicies;
    - Policies: PolicyName, PolicyVersionList (entries with IsDefaultVersion and Document; only the default counts).
    Entries of the two inline policy lists have a PolicyDocument; those of AttachedManagedPolicies have a PolicyName.
    Any list may be empty. A user gets their own and their groups' policies. Every document has a Statement.
    {_SHAPES}
    NotAction may replace Action, and matches every action that it does not list. In patterns, `*` matches any run of
    characters and `?` exactly one. Actions ignore case; resources do not. There are no conditions.
    Each line of requests.txt is `USER ACTION RESOURCE`. Print one word per request, in the file's order: `deny` if a
    statement with Effect "Deny" matches, otherwise `allow` if one with "Allow" does, otherwise `implicit-deny`.""",
    reference="""python3 - <<'PY'
    import json
    from fnmatch import fnmatchcase
    iam = json.load(open("iam.json"))
    managed = {p["PolicyName"]: v["Document"] for p in iam["Policies"] for v in p["PolicyVersionList"]
               if v["IsDefaultVersion"]}
    def listed(value):
        return value if isinstance(value, list) else [value]
    def statements(holder, inline):
        documents = [p["PolicyDocument"] for p in holder[inline]]
        documents += [managed[p["PolicyName"]] for p in holder["AttachedManagedPolicies"]]
        return [s for document in documents for s in listed(document["Statement"])]
    groups = {g["GroupName"]: statements(g, "GroupPolicyList") for g in iam["GroupDetailList"]}
    users = {u["UserName"]: statements(u, "UserPolicyList") + [s for g in u["GroupList"] for s in groups[g]]
             for u in iam["UserDetailList"]}
    for line in open("requests.txt"):
        user, action, resource = line.split()
        effects = set()
        for s in users[user]:
            named = any(fnmatchcase(action.lower(), p.lower()) for p in listed(s.get("Action") or s["NotAction"]))
            if named == ("Action" in s) and any(fnmatchcase(resource, p) for p in listed(s["Resource"])):
                effects.add(s["Effect"])
        print("deny" if "Deny" in effects else "allow" if effects else "implicit-deny")
    PY""",
)
def evaluate_requests(stream: Stream) -> FilesAndAnswer:
    reader, writer, auditor = people(stream, 3)
    data, logs = (f"arn:aws:s3:::{word}" for word in words(stream, 2))
    get, put, delete = "s3:GetObject", "s3:PutObject", "s3:DeleteObject"
    read = _statement(stream, "Allow", Action=["S3:get*", "s3:List*"], Resource=[f"{data}/*", f"{logs}/202?/*"])
    everything = _statement(stream, "Allow", Action=["s3:*"], Resource=["*"])
    only_read = _statement(stream, "Deny", NotAction=[get], Resource=[f"{logs}/*"])
    no_payroll = _statement(stream, "Deny", Action=["*"], Resource=[f"{data}/payroll/*"])
    keep = _statement(stream, "Allow", NotAction=["s3:Delete*"], Resource=[f"{data}/*"])

    def holder(kind: str, name: str, inline: list[Json], attached: list[str]) -> Json:
        own = [{"PolicyName": "inline", "PolicyDocument": _document(inline)}] if inline else []
        links = [{"PolicyName": policy, "PolicyArn": f"arn:aws:iam::{ACCOUNT}:policy/{policy}"} for policy in attached]
        return {f"{kind}Name": name, f"{kind}PolicyList": own, "AttachedManagedPolicies": links}

    account = {
        "UserDetailList": [
            holder("User", reader, [], []) | {"GroupList": ["staff"]},
            holder("User", writer, [everything, only_read], []) | {"GroupList": ["staff"]},
            holder("User", auditor, [], ["keep"]) | {"GroupList": []},
        ],
        "GroupDetailList": [holder("Group", "staff", [no_payroll], ["read"])],
        "Policies": [
            _managed(name, [statement], [everything], is_rolled_back=stream.chance(50))
            for name, statement in (("read", read), ("keep", keep))
        ],
    }
    # Each user's decisions on get, put and delete.
    none, full, barred = ("implicit-deny",) * 3, ("allow",) * 3, ("deny",) * 3
    reading, keeping, frozen = ("allow", *none[1:]), (*full[1:], "implicit-deny"), ("allow", *barred[1:])
    decisions = {
        f"{data}/q1/plan.txt": (reading, full, keeping),
        f"{data}/payroll/may.csv": (barred, barred, keeping),
        f"{data}/Payroll/may.csv": (reading, full, keeping),
        f"{logs}/2025/app.log": (reading, frozen, none),
        f"{logs}/2025-old/app.log": (none, frozen, none),
    }
    requests = [
        (f"{user} {action} {resource}", decision)
        for resource, by_user in decisions.items()
        for user, by_action in zip((reader, writer, auditor), by_user, strict=True)
        for action, decision in zip((get, put, delete), by_action, strict=True)
    ]
    lines, answer = zip(*stream.sample(requests, 32), strict=True)
    return {"iam.json": json_file(account), "requests.txt": text_file(lines)}, answer
