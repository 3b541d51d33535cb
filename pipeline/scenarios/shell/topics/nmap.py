"""Reading nmap's grepable and XML output."""

from dataclasses import dataclass, replace

from pipeline.scenarios.shell.contract import FilesAndAnswer, Topic, text_file
from pipeline.scenarios.shell.inventions import NETWORKS, addresses, version, words
from pipeline.scenarios.stream import Stream

TOPIC = Topic("network security", "scan analysis")
_SERVICES = (
    ("tcp", 22, "ssh", "Larkshell sshd"),
    ("tcp", 25, "smtp", "Pigeon MTA"),
    ("tcp", 53, "domain", "Finch DNS"),
    ("udp", 53, "domain", "Finch DNS"),
    ("tcp", 80, "http", "Heron httpd"),
    ("udp", 161, "snmp", "Wren agent"),
    ("tcp", 8080, "http", "Heron httpd proxy"),
)
_STATES = ("open", "open", "open", "closed", "filtered")
_XML_FORMAT = """Each /nmaprun/host has `<status state="up"/>` (or "down"), an `<address addr="..." addrtype="ipv4"/>`,
    sometimes an address of type "mac" before or after it, and, if it is up, ports/port elements such as
    `<port protocol="tcp" portid="22"><state state="open"/><service name="ssh" product="X" version="1.2.3"/></port>`.
    Only the state "open" is open; "open|filtered" is not."""


@dataclass(frozen=True)
class _Port:
    protocol: str
    number: int
    service: str
    product: str
    state: str
    release: tuple[int, ...]  # empty when not detected

    def label(self, address: str) -> str:
        return f"{address}:{self.number}/{self.protocol}"


_Scan = dict[str, list[_Port]]  # a host without ports is down


def _ports(stream: Stream) -> list[_Port]:
    ports: list[_Port] = []
    for service in _SERVICES:
        if stream.chance(60) or not ports:
            state = "open|filtered" if service[0] == "udp" and stream.chance(50) else stream.choice(_STATES)
            release = (2, stream.choice((4, 9, 10, 12)), stream.choice((1, 8, 11))) if stream.chance(85) else ()
            ports.append(_Port(*service, state, release))
    return ports


def _open(scan: _Scan) -> list[tuple[str, _Port]]:
    return [(address, port) for address, ports in scan.items() for port in ports if port.state == "open"]


def _port_xml(port: _Port) -> str:
    reason = {"open": "syn-ack" if port.protocol == "tcp" else "udp-response", "closed": "conn-refused"}
    details = f' product="{port.product}"' + (f' version="{version(port.release)}"' if port.release else "")
    return (
        f'<port protocol="{port.protocol}" portid="{port.number}">'
        f'<state state="{port.state}" reason="{reason.get(port.state, "no-response")}" reason_ttl="0"/>'
        f'<service name="{port.service}"{details} method="probed" conf="10"/></port>'
    )


def _xml(stream: Stream, scan: _Scan) -> bytes:
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', "<!DOCTYPE nmaprun>"]
    lines.append('<nmaprun scanner="nmap" args="nmap -v -sT -sU -sV -iL hosts" version="7.93" xmloutputversion="1.05">')
    for address, ports in scan.items():
        status = 'state="up" reason="arp-response"' if ports else 'state="down" reason="no-response"'
        found = [f'<address addr="{address}" addrtype="ipv4"/>']
        if ports and stream.chance(60):
            found.append(f'<address addr="00:00:5E:00:53:{stream.hex(2).upper()}" addrtype="mac"/>')
        lines += [f'<host><status {status} reason_ttl="0"/>', *stream.shuffled(found)]
        if ports:
            lines.append("<ports>" + "\n".join(map(_port_xml, ports)) + "\n</ports>")
        lines.append("</host>")
    return text_file([*lines, "</nmaprun>"])


@TOPIC.exercise(
    "nmap-live-hosts",
    level=1,
    match="lines",
    is_quick=True,
    prompt="""scan.gnmap is nmap's grepable output. Lines that start with # are comments. Each host has a line like
    `Host: 192.0.2.7 (www.example.com)<TAB>Status: Up` (or `Status: Down`); the name may be empty, and a host may also
    have a `Ports:` line. Print the IP address of every host that is up, once each, one per line, in any order.""",
    reference="""awk '/^Host:.*Status: Up$/ {print $2}' scan.gnmap""",
)
def live_hosts(stream: Stream) -> FilesAndAnswer:
    hosts = addresses(stream, 14)
    live = stream.sample(hosts, stream.between(5, 9))
    lines = ["# Nmap 7.93 scan initiated Mon Mar  3 09:00:00 2025 as: nmap -v -oG scan.gnmap -iL Upstream.txt"]
    for address, name in zip(hosts, words(stream, len(hosts)), strict=True):
        host = f"Host: {address} ({name + '.example.com' if stream.chance(60) else ''})"
        lines.append(f"{host}\tStatus: {'Up' if address in live else 'Down'}")
        if address in live[1:]:
            ports = (f"{p.number}/{p.state}/{p.protocol}//{p.service}///" for p in _ports(stream))
            lines.append(f"{host}\tPorts: {', '.join(ports)}")
    lines.append(f"# Nmap done at Mon Mar  3 09:00:41 2025 -- 14 IP addresses ({len(live)} hosts up) scanned")
    return {"scan.gnmap": text_file(lines)}, live


@TOPIC.exercise(
    "nmap-open-ports",
    level=2,
    match="lines",
    prompt=f"""scan.xml is nmap's XML output.
    {_XML_FORMAT}
    Print every open port as `IPV4:PORT/PROTOCOL` (such as `192.0.2.7:22/tcp`), one per line, in any order.""",
    reference="""python3 - <<'PY'
    import xml.etree.ElementTree as ET
    for host in ET.parse("scan.xml").findall("host"):
        ip = host.find("address[@addrtype='ipv4']").get("addr")
        for port in host.findall("ports/port"):
            if port.find("state").get("state") == "open":
                print(f"{ip}:{port.get('portid')}/{port.get('protocol')}")
    PY""",
)
def open_ports(stream: Stream) -> FilesAndAnswer:
    scan = {address: _ports(stream) if stream.chance(80) else [] for address in addresses(stream, 9)}
    return {"scan.xml": _xml(stream, scan)}, (port.label(address) for address, port in _open(scan))


@TOPIC.exercise(
    "nmap-scan-changes",
    level=4,
    match="lines",
    prompt=f"""before.xml and after.xml are nmap XML scans of one network, a month apart.
    {_XML_FORMAT}
    Report what changed, one finding per line, in any order:
    - `NEW IPV4` for a host that is up now and was down or unlisted before;
    - `GONE IPV4` for a host that was up before and is down or unlisted now;
    - only for hosts that are up in both scans, `OPENED IPV4:PORT/PROTOCOL` for a port that is open now and was not
      open (or not listed) before, and `CLOSED IPV4:PORT/PROTOCOL` for the reverse.
    A change of version alone is no finding.""",
    reference="""python3 - <<'PY'
    import xml.etree.ElementTree as ET
    def read(path):
        return {
            host.find("address[@addrtype='ipv4']").get("addr"): {
                f"{port.get('portid')}/{port.get('protocol')}"
                for port in host.findall("ports/port") if port.find("state").get("state") == "open"
            }
            for host in ET.parse(path).findall("host") if host.find("status").get("state") == "up"
        }
    before, after = read("before.xml"), read("after.xml")
    for old, new, host_word, port_word in (before, after, "NEW", "OPENED"), (after, before, "GONE", "CLOSED"):
        for ip in new:
            if ip not in old:
                print(host_word, ip)
                continue
            for port in new[ip] - old[ip]:
                print(port_word, f"{ip}:{port}")
    PY""",
)
def scan_changes(stream: Stream) -> FilesAndAnswer:
    added, woken, removed, stopped, *steady = addresses(stream, 10)
    before = {address: _ports(stream) for address in steady}
    after = {address: _ports(stream) for address in steady[:4]}
    after |= {address: [replace(port, release=(3, 0, 1)) for port in before[address]] for address in steady[4:]}
    was_open, is_open = ([port.label(address) for address, port in _open(scan)] for scan in (before, after))
    answer = [f"NEW {added}", f"NEW {woken}", f"GONE {removed}", f"GONE {stopped}"]
    answer += [f"OPENED {label}" for label in is_open if label not in was_open]
    answer += [f"CLOSED {label}" for label in was_open if label not in is_open]
    before |= {woken: [], removed: _ports(stream), stopped: _ports(stream)}
    after |= {added: _ports(stream), woken: _ports(stream), stopped: []}
    scans = {"before.xml": before, "after.xml": after}
    return {name: _xml(stream, dict(sorted(scan.items()))) for name, scan in scans.items()}, answer


@TOPIC.exercise(
    "nmap-advisories-in-scope",
    level=5,
    match="lines",
    prompt=f"""Match a service scan against advisories, within the agreed scope. scan.xml is nmap's XML output.
    {_XML_FORMAT}
    scope.txt has one IPv4 address or CIDR block per line; a leading `!` excludes it, and an exclusion wins wherever it
    stands. Blank lines and everything from a # onwards are ignored.
    advisories.csv has the header `id,product,introduced,fixed` and no quoting. An open port is affected when its
    product equals the advisory's exactly and introduced <= version < fixed. Versions are three numbers with dots,
    compared as numbers. Skip services with no version attribute.
    For each affected port of a host in scope, print `IPV4:PORT/PROTOCOL IDS`, where IDS are all its advisory ids,
    sorted as text and joined by commas. One port per line, in any order.""",
    reference="""python3 - <<'PY'
    import csv, ipaddress
    import xml.etree.ElementTree as ET
    scope = [entry for line in open("scope.txt") if (entry := line.split("#")[0].strip())]
    advisories = list(csv.DictReader(open("advisories.csv")))
    def number(text):
        return [int(part) for part in text.split(".")]
    for host in ET.parse("scan.xml").findall("host"):
        ip = host.find("address[@addrtype='ipv4']").get("addr")
        hits = [e for e in scope if ipaddress.ip_address(ip) in ipaddress.ip_network(e.lstrip("!"))]
        if not hits or any(e.startswith("!") for e in hits):
            continue
        for port in host.findall("ports/port"):
            service = port.find("service").attrib
            if port.find("state").get("state") != "open" or "version" not in service:
                continue
            ids = sorted(a["id"] for a in advisories if a["product"] == service["product"]
                         and number(a["introduced"]) <= number(service["version"]) < number(a["fixed"]))
            if ids:
                print(f"{ip}:{port.get('portid')}/{port.get('protocol')}", ",".join(ids))
    PY""",
)
def advisories_in_scope(stream: Stream) -> FilesAndAnswer:
    whole, half, outside = stream.shuffled(NETWORKS)
    low, high = stream.sample(range(2, 64), 7), stream.sample(range(192, 255), 5)
    inside = [f"{whole}.{host}" for host in low[:4]] + [f"{half}.{host}" for host in high[:3]] + [f"{outside}.{low[4]}"]
    barred = [f"{whole}.{low[5]}", f"{whole}.{high[3]}", f"{half}.{low[6]}", f"{outside}.{high[4]}"]
    scope = [f"{whole}.0/24", f"{half}.128/25  # office", inside[-1], f"!{barred[0]} # fragile", f"!{whole}.192/26"]
    scan = {address: _ports(stream) for address in stream.shuffled(inside + barred)}
    advisories = [
        (f"ADV-{number}", product, stream.choice(((1, 0, 0), (2, 4, 8))), (2, stream.choice((9, 10, 12)), 8))
        for number, (*_, product) in zip(stream.sample(range(1000, 1100), 10), _SERVICES * 2, strict=False)
    ]
    answer = []
    for address, port in _open({address: scan[address] for address in inside}):
        ids = [name for name, product, old, new in advisories if product == port.product and old <= port.release < new]
        if ids:
            answer.append(f"{port.label(address)} {','.join(sorted(ids))}")
    rows = [f"{name},{product},{version(old)},{version(new)}" for name, product, old, new in advisories]
    files = {
        "scan.xml": _xml(stream, scan),
        "scope.txt": text_file(stream.shuffled([*scope, "", f"# {outside}.0/24"])),
        "advisories.csv": text_file(["id,product,introduced,fixed", *rows]),
    }
    return files, answer
