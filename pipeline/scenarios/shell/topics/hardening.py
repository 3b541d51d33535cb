"""What a host exposes: its sshd settings and its packet filter."""

from dataclasses import dataclass
from ipaddress import ip_address, ip_network

from pipeline.scenarios.shell.contract import FilesAndAnswer, Topic, text_file
from pipeline.scenarios.shell.inventions import NETWORKS, people
from pipeline.scenarios.stream import Stream

TOPIC = Topic("network security", "configuration review")
# The default comes first.
_SSHD_VALUES = {
    "PermitRootLogin": ("prohibit-password", "yes", "no"),
    "PasswordAuthentication": ("yes", "no"),
    "MaxAuthTries": ("6", "3", "10"),
    "X11Forwarding": ("no", "yes"),
    "AllowTcpForwarding": ("yes", "no", "local"),
}
_PORTS = (22, 25, 53, 80, 123, 443, 993, 3306, 5432, 6379, 8080, 8443, 9090, 9200)


@TOPIC.exercise(
    "sshd-effective-settings",
    level=3,
    match="json",
    prompt="""An SSH server does not behave as its sshd_config seems to say. Work out its global settings by sshd's
    rules. Keywords ignore case, may be indented, and are separated from the value by white space, `=` or both. Lines
    starting with # are comments. The first value read for a keyword wins. The line `Include sshd_config.d/*.conf` reads
    the matching files (relative to the current folder) at that point, sorted by name. Everything from the first `Match`
    line on is not global; only the main file has Match or Include lines.
    Print one JSON object with exactly these keys and string values, using the default where a keyword is not set:
    PermitRootLogin (default prohibit-password), PasswordAuthentication (yes), MaxAuthTries (6), X11Forwarding (no),
    AllowTcpForwarding (yes).""",
    reference=r"""python3 - <<'PY'
    import glob, json
    found = {}
    def read(path):
        for line in open(path):
            keyword, value, *_ = line.replace("=", " ").split() + ["", ""]
            keyword = keyword.lower()
            if keyword == "match":
                break
            if keyword == "include":
                for name in sorted(glob.glob(value)):
                    read(name)
            found.setdefault(keyword, value)
    read("sshd_config")
    defaults = {"PermitRootLogin": "prohibit-password", "PasswordAuthentication": "yes", "MaxAuthTries": "6",
                "X11Forwarding": "no", "AllowTcpForwarding": "yes"}
    print(json.dumps({key: found.get(key.lower(), value) for key, value in defaults.items()}))
    PY""",
)
def effective_settings(stream: Stream) -> FilesAndAnswer:
    early, first, second, late, unset = stream.shuffled(list(_SSHD_VALUES))
    answer = {keyword: stream.choice(values[1:]) for keyword, values in _SSHD_VALUES.items()}
    answer[unset] = _SSHD_VALUES[unset][0]

    def line(keyword: str, *, wins: bool) -> str:
        value = stream.choice([value for value in _SSHD_VALUES[keyword] if (value == answer[keyword]) == wins])
        spelling = stream.choice((keyword, keyword.lower(), f"  {keyword}"))
        return spelling + stream.choice((" ", "\t", "=", " = ")) + value

    main = ["#" + line(early, wins=False), "Port 22", line(early, wins=True), "", "Include sshd_config.d/*.conf"]
    main += [line(first, wins=False), line(late, wins=True), line(second, wins=False), line(late, wins=False)]
    files = {
        "sshd_config": [*main, f"Match User {people(stream, 1)[0]}", line(unset, wins=False)],
        "sshd_config.d/05-old.conf.bak": [line(unset, wins=False), line(first, wins=False)],
        "sshd_config.d/10-cloud.conf": [line(early, wins=False), line(first, wins=True)],
        "sshd_config.d/50-site.conf": [line(first, wins=False), line(second, wins=True)],
    }
    return {name: text_file(lines) for name, lines in files.items()}, answer


@dataclass(frozen=True)
class _Rule:
    target: str
    protocol: str | None = None
    ports: tuple[tuple[int, int], ...] = ()  # ranges, both ends included
    source: str | None = None
    is_source_negated: bool = False

    def text(self, chain: str) -> str:
        parts = [f"-A {chain}"]
        if self.source:
            parts.append(f"{'! ' if self.is_source_negated else ''}-s {self.source}")
        if self.protocol:
            ports = ",".join(str(low) if low == high else f"{low}:{high}" for low, high in self.ports)
            option = "multiport --dports" if len(self.ports) > 1 else f"{self.protocol} --dport"
            parts.append(f"-p {self.protocol} -m {option} {ports}")
        return " ".join([*parts, f"-j {self.target}"])

    def matches(self, source: str, protocol: str, port: int) -> bool:
        if self.protocol and (protocol != self.protocol or not any(low <= port <= high for low, high in self.ports)):
            return False
        return not self.source or (ip_address(source) in ip_network(self.source)) != self.is_source_negated


def _each(*ports: int) -> tuple[tuple[int, int], ...]:
    return tuple((port, port) for port in ports)


def _table(name: str, policies: dict[str, str], chains: dict[str, list[_Rule]]) -> list[str]:
    lines = ["# Generated by iptables-save v1.8.9", f"*{name}"]
    lines += [f":{chain} {policies.get(chain, '-')} [0:0]" for chain in policies | chains]
    return [*lines, *(rule.text(chain) for chain, rules in chains.items() for rule in rules), "COMMIT"]


def _saved(policy: str, chains: dict[str, list[_Rule]], mangled: _Rule) -> bytes:
    policies = {"INPUT": policy, "FORWARD": "DROP", "OUTPUT": "ACCEPT"}
    return text_file(_table("mangle", {"INPUT": "ACCEPT"}, {"INPUT": [mangled]}) + _table("filter", policies, chains))


def _verdict(chains: dict[str, list[_Rule]], chain: str, packet: tuple[str, str, int]) -> str | None:
    for number, rule in enumerate(chains[chain], start=1):
        if rule.target == "LOG" or not rule.matches(*packet):
            continue
        if rule.target == "RETURN":
            break
        found = _verdict(chains, rule.target, packet) if rule.target in chains else f"{rule.target} {chain}:{number}"
        if found:
            return found
    return None


@TOPIC.exercise(
    "iptables-public-ports",
    level=2,
    match="lines",
    prompt="""rules.v4 is iptables-save output with several tables, each starting with a line like `*filter`. Look only
    at `-A INPUT` rules of the filter table that have `-j ACCEPT` and no `-s` option; their order does not matter. They
    look like `-A INPUT -p tcp -m tcp --dport 22 -j ACCEPT` or use `-m multiport --dports 80,443`, with no port ranges.
    Print every port that they accept as `PORT/PROTOCOL`, once each, one per line, in any order.""",
    reference=r"""sed -n '/^\*filter/,/^COMMIT/p' rules.v4 | awk '/^-A INPUT / && / -j ACCEPT/ && !/ -s / {
      count = split($8, ports, ",")
      for (i = 1; i <= count; i++) print ports[i] "/" $4
    }' | sort -u""",
)
def public_ports(stream: Stream) -> FilesAndAnswer:
    ports = stream.shuffled(_PORTS)
    public = [_Rule("ACCEPT", "tcp", _each(*ports[:3])), _Rule("ACCEPT", "tcp", _each(ports[0]))]
    public += [_Rule("ACCEPT", "udp", _each(port)) for port in ports[2 : stream.between(3, 5)]]
    others = [_Rule("ACCEPT", "tcp", _each(ports[5]), f"{NETWORKS[0]}.0/24"), _Rule("DROP", "tcp", _each(ports[6]))]
    chains = {"INPUT": stream.shuffled(public + others), "OUTPUT": [_Rule("ACCEPT", "tcp", _each(ports[7]))]}
    chains["INPUT_OLD"] = [_Rule("ACCEPT", "tcp", _each(ports[8]))]
    answer = dict.fromkeys(f"{port}/{rule.protocol}" for rule in public for port, _ in rule.ports)
    return {"rules.v4": _saved("DROP", chains, _Rule("ACCEPT", "tcp", _each(ports[9])))}, answer


@TOPIC.exercise(
    "iptables-trace-packets",
    level=5,
    match="exact",
    prompt="""Trace packets through a firewall. rules.v4 is iptables-save output with several tables; use only the one
    that starts with `*filter`. Each line of packets.txt is `SOURCE PROTOCOL PORT`, a packet that enters INPUT.
    Rules (`-A CHAIN ...`) use only `-s CIDR`, its negation `! -s CIDR`, `-p tcp` or `udp`, `-m NAME` (ignore it),
    `--dport` or `--dports` (comma-separated ports or inclusive ranges like 8000:8100) and `-j TARGET`. ACCEPT, DROP and
    REJECT decide; LOG does not. Any other target but RETURN is a user chain, and chains may nest. RETURN, or the end of
    a user chain, resumes after the calling rule. At the end of INPUT its policy (`:INPUT POLICY [0:0]`) decides.
    Print one line per packet, in the file's order: `VERDICT CHAIN:N`, where N is the deciding rule's position in its
    chain, counted from 1, or `VERDICT policy`. Examples: `REJECT ADMIN:2`, `DROP policy`.""",
    reference=r"""python3 - <<'PY'
    import re
    from ipaddress import ip_address, ip_network
    table = open("rules.v4").read().split("*filter")[1].split("COMMIT")[0]
    def walk(chain, source, protocol, port):
        for number, rule in enumerate(re.findall(rf"^-A {chain} (.*)", table, re.M), 1):
            option = dict(re.findall(r"-(s|p|j|dport)s? (\S+)", rule))
            if "s" in option and (ip_address(source) in ip_network(option["s"])) == ("! -s" in rule):
                continue
            ranges = [part.split(":") for part in option.get("dport", "0:65535").split(",")]
            if option.get("p", protocol) != protocol or not any(int(r[0]) <= int(port) <= int(r[-1]) for r in ranges):
                continue
            target = option["j"]
            if target == "RETURN":
                return None
            if target in ("ACCEPT", "DROP", "REJECT"):
                return f"{target} {chain}:{number}"
            if found := walk(target, source, protocol, port):
                return found
    for line in open("packets.txt"):
        print(walk("INPUT", *line.split()) or re.search(r":INPUT (\w+)", table)[1] + " policy")
    PY""",
)
def trace_packets(stream: Stream) -> FilesAndAnswer:
    office, partner, banned = stream.shuffled(NETWORKS)
    admin, database, web, lookup, unused = stream.sample(_PORTS[:10], 5)
    low, policy = stream.between(8000, 8040), stream.choice(("DROP", "ACCEPT"))
    services = [
        _Rule("ADMIN", "tcp", _each(admin, database)),
        _Rule("ACCEPT", "tcp", ((web, web), (low, low + 50))),
        _Rule("ACCEPT", "udp", _each(lookup), f"{partner}.0/25"),
    ]
    chains = {
        "INPUT": [_Rule("BANS"), *stream.shuffled(services), _Rule("LOG"), _Rule("REJECT", "tcp", _each(database))],
        "BANS": [_Rule("RETURN", source=f"{banned}.192/26"), _Rule("LOG"), _Rule("DROP", source=f"{banned}.0/24")],
        "ADMIN": [_Rule("REJECT", source=f"{office}.0/24", is_source_negated=True), _Rule("STAFF")],
        "STAFF": [_Rule("ACCEPT", "tcp", _each(admin)), _Rule("ACCEPT", source=f"{office}.128/25")],
    }
    ports = (admin, database, web, lookup, unused, low, low + 50, low + 51)
    packets = [(f"{office}.{stream.between(1, 127)}", "tcp", port) for port in ports]
    packets += [(f"{banned}.{stream.between(192, 254)}", "tcp", port) for port in (web, admin)]
    for _ in range(14):
        source = f"{stream.choice(NETWORKS)}.{stream.between(1, 254)}"
        packets.append((source, stream.choice(("tcp", "udp")), stream.choice(ports)))
    packets = stream.shuffled(packets)
    files = {
        "rules.v4": _saved(policy, chains, _Rule("ACCEPT", "tcp", _each(unused))),
        "packets.txt": text_file(f"{source} {protocol} {port}" for source, protocol, port in packets),
    }
    return files, (_verdict(chains, "INPUT", packet) or f"{policy} policy" for packet in packets)
