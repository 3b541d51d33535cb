"""Local accounts: passwd, shadow, group and sudoers."""

from pipeline.scenarios.shell.contract import FilesAndAnswer, Topic, text_file
from pipeline.scenarios.shell.inventions import ALPHANUMERIC, people
from pipeline.scenarios.stream import Stream

TOPIC = Topic("host security", "account auditing")
# The start of a password field, the length of its random rest, and the finding.
_PASSWORD_FIELDS: tuple[tuple[str, int, str | None], ...] = (
    ("", 0, "empty"),
    ("$1$saltsalt$", 22, "md5"),
    ("", 13, "des"),
    ("!$1$saltsalt$", 22, None),
    ("!", 12, None),
    ("*", 0, None),
    ("$6$salt1$", 86, None),
    ("$y$j9T$saltsalt$", 43, None),
)


def _passwd_line(user: str, uid: int, gid: int, shell: str = "/bin/bash") -> str:
    return f"{user}:x:{uid}:{gid}:{user.title()},,,:/home/{user}:{shell}"


@TOPIC.exercise(
    "passwd-extra-roots",
    level=1,
    match="lines",
    is_quick=True,
    prompt="""The file passwd is a copy of /etc/passwd (`name:x:UID:GID:comment:home:shell`). Print the name of every
    account with UID 0, except the one named exactly `root`. A GID of 0 does not count. One name per line, in any
    order.""",
    reference="""awk -F: '$3 == 0 && $1 != "root" {print $1}' passwd""",
)
def extra_roots(stream: Stream) -> FilesAndAnswer:
    users = people(stream, 10)
    roots = [*users[: stream.between(1, 2)], stream.choice(("root2", "rootadm", "chroot"))]
    lines = [_passwd_line(user, 0, stream.choice((0, 100))) for user in roots]
    lines += [_passwd_line(user, 1000 + 10 * index, 100 if index else 0) for index, user in enumerate(users[2:])]
    return {"passwd": text_file(["root:x:0:0:root:/root:/bin/bash", *stream.shuffled(lines)])}, roots


@TOPIC.exercise(
    "shadow-weak-passwords",
    level=2,
    match="lines",
    prompt="""passwd and shadow are copies of the files in /etc, with the same accounts in different orders. Skip
    accounts whose shell (passwd field 7) ends in /nologin or /false, and locked ones, whose password (shadow field 2)
    starts with ! or *. For the rest, print `NAME empty` if the password field is empty, `NAME md5` if it starts with
    `$1$`, and `NAME des` if it has 13 characters and no `$`. Print nothing for other hashes. One account per line, in
    any order.""",
    reference=r"""awk -F: 'NR == FNR { shell[$1] = $7; next }
      shell[$1] ~ /\/(nologin|false)$/ || $2 ~ /^[!*]/ { next }
      $2 == "" { print $1, "empty" }
      $2 ~ /^\$1\$/ { print $1, "md5" }
      length($2) == 13 && $2 !~ /\$/ { print $1, "des" }' passwd shadow""",
)
def weak_passwords(stream: Stream) -> FilesAndAnswer:
    accounts = [(field, stream.choice(("/bin/bash", "/bin/zsh"))) for field in _PASSWORD_FIELDS]
    accounts += [(stream.choice(_PASSWORD_FIELDS[:3]), shell) for shell in ("/usr/sbin/nologin", "/bin/false")]
    accounts += [(stream.choice(_PASSWORD_FIELDS), "/bin/sh") for _ in range(4)]
    passwd: list[str] = []
    shadow, answer = [], []
    for user, ((prefix, length, finding), shell) in zip(people(stream, 14), stream.shuffled(accounts), strict=True):
        passwd.append(_passwd_line(user, 1000 + len(passwd), 100, shell))
        shadow.append(f"{user}:{prefix}{stream.text(ALPHANUMERIC, length)}:{stream.between(19000, 20100)}:0:99999:7:::")
        if finding and shell.endswith("sh"):
            answer.append(f"{user} {finding}")
    return {"passwd": text_file(passwd), "shadow": text_file(stream.shuffled(shadow))}, answer


@TOPIC.exercise(
    "sudoers-unrestricted-root",
    level=5,
    match="lines",
    prompt="""Work out who can run every command as root through sudo, from passwd, group (copies of the files in /etc)
    and sudoers. In sudoers, skip blank lines, `Defaults` lines and lines starting with #. A line ending in a backslash
    continues on the next. Spaces after commas are optional. The other lines are:
    - `User_Alias NAME = ITEM, ITEM, ...`, where an item is a user, a `%group` or an earlier alias;
    - rules `ITEM HOST=(RUNAS) COMMANDS`, with one item, and optionally `NOPASSWD: ` before the commands.
    A group's members are those listed in group and those whose primary GID in passwd is the group's.
    Consider only rules whose HOST is ALL or web1, whose RUNAS (a comma-separated user list, then perhaps `:GROUP`) has
    ALL or root among its users, and whose COMMANDS are exactly `ALL` or `!ALL`. The last such rule that covers a user
    decides, and `!ALL` denies. For each user who is allowed, root included, print `NAME nopasswd` or `NAME password`,
    according to the deciding rule. One user per line, in any order.""",
    reference=r"""python3 - <<'PY'
    import re
    users = [line.split(":") for line in open("passwd")]
    sets, verdicts = {}, {}
    for line in open("group"):
        name, _, gid, listed = line.strip().split(":")
        sets["%" + name] = set(filter(None, listed.split(","))) | {user[0] for user in users if user[3] == gid}
    for line in open("sudoers").read().replace("\\\n", " ").splitlines():
        if alias := re.match(r"User_Alias (\w+) = (.*)", line):
            sets[alias[1]] = {user for item in re.findall(r"[^,\s]+", alias[2]) for user in sets.get(item, [item])}
        elif rule := re.fullmatch(r"([%\w]+) (?:ALL|web1)=\((.*)\) (NOPASSWD: )?(!?)ALL", line):
            if {"ALL", "root"} & set(re.findall(r"\w+", rule[2].split(":")[0])):
                for user in sets.get(rule[1], [rule[1]]):
                    verdicts[user] = None if rule[4] else "nopasswd" if rule[3] else "password"
    for user, verdict in verdicts.items():
        if verdict:
            print(user, verdict)
    PY""",
)
def unrestricted_root(stream: Stream) -> FilesAndAnswer:
    users = people(stream, 16)
    admins, operators, on_call, lead, others = users[:3], users[3:6], users[6:8], users[8], users[9:]
    gids = {admins[0]: 27, operators[0]: 1500}
    groups = ["root:x:0:", "users:x:100:", f"sudo:x:27:{','.join(admins[1:])}", f"ops:x:1500:{','.join(operators[1:])}"]
    grants = [("%sudo", admins), ("STAFF", [*operators, *on_call, lead]), (others[0], others[:1])]
    grants += [(user, [user]) for user in stream.sample(users[:9], 3)]
    rules, verdicts = [], {"root": "password"}
    for index, (item, covered) in enumerate(grants):
        verdict = "denied" if index == 4 else stream.choice(("password", "nopasswd"))
        commands = {"denied": "!ALL", "password": "ALL", "nopasswd": "NOPASSWD: ALL"}[verdict]
        run_as = stream.choice(("ALL", "ALL:ALL", "root", "postgres, root"))
        rules.append(f"{item} {stream.choice(('ALL', 'web1'))}=({run_as}) {commands}")
        verdicts |= dict.fromkeys(covered, verdict)
    for decoy in (
        f"{others[1]} db1=(ALL) ALL",
        f"{others[2]} ALL=(postgres:ALL) NOPASSWD: ALL",
        f"#{others[3]} ALL=(ALL) ALL",
        f"{others[4]} ALL=(root) /usr/bin/uptime,/usr/bin/df",
        "%ops ALL=(root) NOPASSWD: /usr/bin/uptime",
    ):
        rules.insert(stream.between(0, len(rules)), decoy)
    sudoers = ["Defaults env_reset", "", f"User_Alias ONCALL = {','.join(on_call)}"]
    sudoers += [f"User_Alias STAFF = {lead}, \\", "    ONCALL, %ops", "root ALL=(ALL:ALL) ALL", *rules]
    passwd = [_passwd_line(user, 1000 + index, gids.get(user, 100)) for index, user in enumerate(sorted(users))]
    files = {"passwd": [_passwd_line("root", 0, 0), *passwd], "group": groups, "sudoers": sudoers}
    answer = (f"{user} {verdict}" for user, verdict in verdicts.items() if verdict != "denied")
    return {name: text_file(lines) for name, lines in files.items()}, answer
