"""Triage of sshd's messages in auth.log."""

from collections import Counter
from datetime import datetime

from pipeline.scenarios.shell.contract import FilesAndAnswer, Topic, text_file
from pipeline.scenarios.shell.inventions import MONTHS, addresses, later, moment, people
from pipeline.scenarios.stream import Stream

TOPIC = Topic("detection", "authentication log triage")
_MESSAGES = """A failed password is an sshd message `Failed password for USER from ADDRESS port N ssh2`, where USER may
    be preceded by `invalid user `. Other messages, `Failed publickey` among them, do not count."""


def _sshd(stream: Stream, message: str) -> str:
    return f"sshd[{stream.between(1000, 60000)}]: {message}"


def _login(stream: Stream, result: str, user: str, address: str) -> str:
    return f"{result} for {user} from {address} port {stream.between(32768, 60999)} ssh2"


def _failure(stream: Stream, address: str) -> str:
    user = stream.choice(("root", "backup", "invalid user admin", "invalid user oracle"))
    return _login(stream, "Failed password", user, address)


def _noise(stream: Stream, address: str) -> list[str]:
    return [
        _sshd(stream, _login(stream, "Failed publickey", "git", address)),
        _sshd(stream, f"Connection closed by {address} port {stream.between(32768, 60999)} [preauth]"),
        "CRON[812]: pam_unix(cron:session): session opened for user root(uid=0) by (uid=0)",
    ]


def _classic_log(stream: Stream, messages: list[str]) -> bytes:
    when, lines = moment(stream), []
    for message in stream.shuffled(messages):
        when = later(when, stream.between(1, 90))
        lines.append(f"{MONTHS[when.month - 1]} {when.day:2} {when.time()} bastion {message}")
    return text_file(lines)


@TOPIC.exercise(
    "ssh-failed-count",
    level=1,
    match="exact",
    is_quick=True,
    prompt=f"""auth.log has syslog lines like `Mar  3 09:15:02 bastion sshd[4121]: MESSAGE`.
    {_MESSAGES}
    Nor do lines of other programs: sudo logs command lines that may quote the same words.
    Print the number of failed passwords, and nothing else.""",
    reference=r"""grep -cE 'sshd\[[0-9]+\]: Failed password for ' auth.log""",
)
def failed_count(stream: Stream) -> FilesAndAnswer:
    sources, count = addresses(stream, 5), stream.between(12, 45)
    messages = [_sshd(stream, _failure(stream, stream.choice(sources))) for _ in range(count)]
    for user, source in zip(people(stream, 3), sources, strict=False):
        messages += [*_noise(stream, source), _sshd(stream, _login(stream, "Accepted password", user, source))]
        search = "/usr/bin/grep 'Failed password for root' /var/log/auth.log"
        messages.append(f"sudo: {user} : TTY=pts/0 ; PWD=/home/{user} ; USER=root ; COMMAND={search}")
    return {"auth.log": _classic_log(stream, messages)}, [str(count)]


@TOPIC.exercise(
    "ssh-top-sources",
    level=2,
    match="exact",
    prompt=f"""auth.log has syslog lines like `Mar  3 09:15:02 bastion sshd[4121]: MESSAGE`.
    {_MESSAGES}
    A message `message repeated 4 times: [ Failed password for ... ssh2]` counts as 4 more failed passwords.
    Addresses are IPv4 or IPv6. Print the three addresses with the most failed passwords as `COUNT ADDRESS`, one per
    line, with a single space and no padding. Highest count first; break ties by the address as text, ascending in
    byte order.""",
    reference=r"""awk '/Failed password for/ {
      times = 1
      if (match($0, /message repeated [0-9]+/)) times = substr($0, RSTART + 17, RLENGTH - 17)
      count[$(NF - 3)] += times
    } END { for (address in count) print count[address], address }' auth.log |
      LC_ALL=C sort -k1,1nr -k2,2 | head -n 3""",
)
def top_sources(stream: Stream) -> FilesAndAnswer:
    sources, tie = addresses(stream, 6, ipv6=3), stream.between(6, 9)
    counts = Counter(dict(zip(sources, (stream.between(10, 16), tie, tie, tie, 5, 2), strict=True)))
    messages = []
    for source, count in counts.items():
        repeats = stream.between(2, count - 1) if count > 5 else 0
        messages += [_sshd(stream, _failure(stream, source)) for _ in range(count - repeats)] + _noise(stream, source)
        if repeats:
            messages.append(_sshd(stream, f"message repeated {repeats} times: [ {_failure(stream, source)}]"))
    top = sorted(counts, key=lambda source: (-counts[source], source))[:3]
    return {"auth.log": _classic_log(stream, messages)}, (f"{counts[source]} {source}" for source in top)


@TOPIC.exercise(
    "ssh-guessed-passwords",
    level=4,
    match="lines",
    prompt=f"""Find the logins that followed password guessing. auth.log.1 (older) and auth.log are one log, rotated,
    in time order, with lines like `2025-03-03T23:58:02+00:00 bastion sshd[4121]: MESSAGE`. It crosses midnight.
    {_MESSAGES}
    A login `Accepted password for USER from ADDRESS port N ssh2` is suspect when that address (IPv4 or IPv6) had at
    least 5 failed passwords, for any users, in the 600 seconds before it; one exactly 600 seconds earlier counts.
    `Accepted publickey` is never suspect. Print `USER ADDRESS` for each suspect login, one per line, in any order.""",
    reference=r"""cat auth.log.1 auth.log | TZ=UTC gawk '{
      stamp = substr($1, 1, 19); gsub(/[-T:]/, " ", stamp); now = mktime(stamp); address = $(NF - 3)
    }
    /: Failed password for / { failed[address, ++count[address]] = now }
    /: Accepted password for / {
      if (count[address] >= 5 && now - failed[address, count[address] - 4] <= 600) print $7, address
    }'""",
)
def guessed_passwords(stream: Stream) -> FilesAndAnswer:
    # Seconds from the login to each failure, and how the user logged in.
    stories = [
        ((-600, -400, -90, -60, -5), "password"),
        ((-601, -400, -90, -60, -5), "password"),
        ((-2000, -580, -300, -200, -80, -40, -9), "password"),
        ((-50, -40, -30, -20, -10), "publickey"),
        ((-50, -40, -30, -20, 15, 30), "password"),
        *((tuple(stream.sample(range(-800, 0), 6)), "password") for _ in range(3)),
    ]
    midnight = datetime.combine(moment(stream), datetime.min.time())
    events, answer = [], []
    for (failures, method), user, source in zip(stories, people(stream, 8), addresses(stream, 8, ipv6=3), strict=True):
        login = stream.between(1, 300)
        events += [(login + offset, _sshd(stream, _failure(stream, source))) for offset in failures]
        events += [(login - stream.between(1, 500), message) for message in _noise(stream, source)]
        events.append((login, _sshd(stream, _login(stream, f"Accepted {method}", user, source))))
        if method == "password" and sum(-600 <= offset < 0 for offset in failures) >= 5:
            answer.append(f"{user} {source}")
    lines = [f"{later(midnight, second).isoformat()}+00:00 bastion {message}" for second, message in sorted(events)]
    rotation = sum(second < 0 for second, _ in events)
    return {"auth.log.1": text_file(lines[:rotation]), "auth.log": text_file(lines[rotation:])}, answer
