"""Process launches in the Linux audit log."""

from dataclasses import dataclass

from pipeline.scenarios.shell.contract import FilesAndAnswer, Topic, text_file
from pipeline.scenarios.shell.inventions import moment, unix_time, words
from pipeline.scenarios.stream import Stream

TOPIC = Topic("forensics", "process auditing")
_UNSET = 4294967295
_FORMAT = """audit.log is a Linux audit log of execve calls. The records of one event share a serial number (here 77):
    `type=SYSCALL msg=audit(1741000000.123:77): arch=c000003e syscall=59 success=yes exit=0 ppid=800 pid=812 auid=1000
    uid=0 euid=0 comm="ls" exe="/usr/bin/ls" key="exec"` (on one line), and later
    `type=EXECVE msg=audit(1741000000.123:77): argc=3 a0="ls" a1="-l" a2=6D7920646972`.
    Records of other types, and of other events, may lie between them. A failed call has success=no and no EXECVE
    record. An argument is in double quotes or, if it holds a space, unquoted hex."""


@dataclass(frozen=True)
class _Launch:
    ppid: int
    pid: int
    arguments: tuple[str, ...]
    auid: int = _UNSET
    euid: int = 33
    is_success: bool = True


def _records(launch: _Launch, stamp: str) -> list[str]:
    name, result = launch.arguments[0], "yes exit=0" if launch.is_success else "no exit=-13"
    uid = launch.euid if launch.auid == _UNSET else launch.auid
    records = [
        f"type=SYSCALL {stamp} arch=c000003e syscall=59 success={result} ppid={launch.ppid} pid={launch.pid} "
        f'auid={launch.auid} uid={uid} euid={launch.euid} comm="{name}" exe="/usr/bin/{name}" key="exec"'
    ]
    if launch.is_success:
        encoded = (text.encode().hex().upper() if " " in text else f'"{text}"' for text in launch.arguments)
        fields = " ".join(f"a{index}={text}" for index, text in enumerate(encoded))
        records.append(f"type=EXECVE {stamp} argc={len(launch.arguments)} {fields}")
    return [*records, f'type=CWD {stamp} cwd="/srv"']


def _log(stream: Stream, launches: list[_Launch]) -> bytes:
    start, serial = unix_time(moment(stream)), stream.between(100, 9000)
    lines: list[str] = []
    held: list[str] = []
    for index, launch in enumerate(launches):
        first, *rest = _records(launch, f"msg=audit({start + index}.{stream.between(100, 999)}:{serial + index}):")
        lines += [first, *held]
        held = rest if stream.chance(40) else []
        lines += [] if held else rest
    return text_file(lines + held)


def _command(stream: Stream, word: str) -> tuple[str, ...]:
    commands = (
        ("cat", f"/srv/{word} notes.txt"),
        ("grep", "-r", f"{word} key", "/etc"),
        ("stat", f"/srv/{word}"),
        ("touch", *(f"{word}{number}" for number in range(11))),
        ("git", "show", "cafe", f"--grep={word}"),
    )
    return stream.choice(commands)


@TOPIC.exercise(
    "audit-root-commands",
    level=3,
    match="exact",
    prompt=f"""{_FORMAT}
    List what logged-in people ran as root: successful events with euid 0 whose auid is at least 1000 and not
    4294967295 (unset). Print `AUID COMMAND`, where COMMAND is the decoded arguments in their order (there may be more
    than ten), joined by single spaces, without the quotes or a trailing space. One event per line, by ascending
    serial number.""",
    reference=r"""python3 - <<'PY'
    import re
    events = {}
    for line in open("audit.log"):
        serial = int(re.search(r":(\d+)\)", line)[1])
        events.setdefault(serial, {}).update(re.findall(r"(\w+)=(\S+)", line))
    for _, event in sorted(events.items()):
        if event["success"] == "yes" and event["euid"] == "0" and 1000 <= int(event["auid"]) < 4294967295:
            arguments = [event[f"a{index}"] for index in range(int(event["argc"]))]
            print(event["auid"], *(a[1:-1] if a[0] == '"' else bytes.fromhex(a).decode() for a in arguments))
    PY""",
)
def root_commands(stream: Stream) -> FilesAndAnswer:
    kinds = [(stream.between(1000, 1004), 0, True) for _ in range(stream.between(5, 8))]
    kinds += [(_UNSET, 0, True), (0, 0, True), (1001, 1001, True), (1002, 0, False)] * 2
    launches = [
        _Launch(900, 2000 + index, _command(stream, word), *kind)
        for index, (kind, word) in enumerate(zip(stream.shuffled(kinds), words(stream, len(kinds)), strict=True))
    ]
    wanted = (run for run in launches if run.is_success and run.euid == 0 and run.auid not in (0, _UNSET))
    return {"audit.log": _log(stream, launches)}, (f"{run.auid} {' '.join(run.arguments)}" for run in wanted)


@TOPIC.exercise(
    "audit-web-server-descendants",
    level=5,
    match="lines",
    prompt=f"""Trace what a compromised web server started.
    {_FORMAT}
    Ignore failed calls. Each successful event starts a new process, and SYSCALL records are in time order. Process ids
    are reused: an event's parent is the latest earlier successful event whose pid equals its ppid, if there is one.
    For every descendant, at any depth, of a process with exe /usr/bin/nginx, print `PID CHAIN: COMMAND`. CHAIN is the
    comm values from nginx down to the process itself, joined by `>`. COMMAND is its decoded arguments in their order
    (there may be more than ten), joined by single spaces. Example: `812 nginx>sh>ls: ls -l my dir`. nginx never starts
    nginx. One process per line, in any order.""",
    reference=r"""python3 - <<'PY'
    import re
    events = {}
    for line in open("audit.log"):
        events.setdefault(re.search(r":(\d+)\)", line)[1], {}).update(re.findall(r"(\w+)=(\S+)", line))
    def decode(value):
        return value[1:-1] if value[0] == '"' else bytes.fromhex(value).decode()
    chains = {}
    for event in events.values():
        if event["success"] != "yes":
            continue
        parent = chains.get(event["ppid"])
        chain = "nginx" if decode(event["exe"]) == "/usr/bin/nginx" else None
        if parent:
            chain = parent + ">" + decode(event["comm"])
            print(event["pid"], chain + ":", *(decode(event[f"a{i}"]) for i in range(int(event["argc"]))))
        chains[event["pid"]] = chain
    PY""",
)
def web_server_descendants(stream: Stream) -> FilesAndAnswer:
    server, cron, shell, job, inner, *leaves = stream.sample(range(1000, 30000), 15)
    names = words(stream, 10)
    launches, answer = [_Launch(1, server, ("nginx",)), _Launch(1, cron, ("cron", "-f"))], []

    def start(ppid: int, pid: int, arguments: tuple[str, ...], ancestors: str | None) -> None:
        launches.append(_Launch(ppid, pid, arguments))
        if ancestors:
            answer.append(f"{pid} {ancestors}>{arguments[0]}: {' '.join(arguments)}")

    def start_leaves(ppid: int, ancestors: str | None) -> None:
        for _ in range(stream.between(1, 2)):
            start(ppid, leaves.pop(), _command(stream, names.pop()), ancestors)

    start(cron, job, ("sh", "/etc/cron.daily/report"), None)
    start_leaves(job, None)
    start(server, shell, ("sh", "-c", "bash -s"), "nginx")
    launches.append(_Launch(cron, shell, ("logrotate",), is_success=False))
    start(shell, inner, ("bash", "-s"), "nginx>sh")
    start_leaves(inner, "nginx>sh>bash")
    # From here on, two ids pass to the other process tree.
    start(cron, shell, ("sh", "/etc/cron.daily/backup"), None)
    start(inner, job, ("dash",), "nginx>sh>bash")
    start_leaves(shell, None)
    start_leaves(job, "nginx>sh>bash>dash")
    start_leaves(inner, "nginx>sh>bash")
    return {"audit.log": _log(stream, launches)}, answer
