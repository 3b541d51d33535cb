"""Hunting in Zeek's tab-separated logs."""

from itertools import accumulate

from pipeline.scenarios.shell.contract import FilesAndAnswer, Topic, text_file
from pipeline.scenarios.shell.inventions import addresses, moment, unix_time, words
from pipeline.scenarios.stream import Stream

TOPIC = Topic("detection", "network log analysis")
_TYPES = {
    "ts": "time",
    "uid": "string",
    "id.orig_h": "addr",
    "id.resp_h": "addr",
    "id.resp_p": "port",
    "proto": "enum",
    "query": "string",
    "qtype_name": "string",
}
_FORMAT = """It is tab-separated. Lines starting with # are metadata, and the one starting `#fields` names the columns
    after that word. Their order differs from sensor to sensor. Addresses are IPv4 or IPv6."""


def _log(stream: Stream, path: str, rows: list[dict[str, str]]) -> bytes:
    columns = ["ts", "uid", *stream.shuffled([name for name in rows[0] if name != "ts"])]
    lines = ["#separator \\x09", "#set_separator\t,", "#empty_field\t(empty)", "#unset_field\t-", f"#path\t{path}"]
    lines += ["\t".join(["#fields", *columns]), "\t".join(["#types", *(_TYPES[name] for name in columns)])]
    lines += ["\t".join(row.get(name) or f"C{stream.hex(12)}" for name in columns) for row in stream.shuffled(rows)]
    return text_file([*lines, "#close\t2025-12-01-00-00-00"])


@TOPIC.exercise(
    "zeek-dns-tunnels",
    level=3,
    match="lines",
    prompt=f"""An alert on query volume keeps missing DNS tunnels. dns.log is a Zeek log.
    {_FORMAT}
    Use the columns id.orig_h (the client) and query (`-` when unset). Lower-case each query; its domain is its last two
    labels. A query is long if its first label has at least 20 characters. Print `CLIENT DOMAIN COUNT` for each client
    and domain with at least 5 distinct long queries, COUNT being their number. One per line, in any order.""",
    reference=r"""awk -F'\t' '/^#fields/ { for (i = 2; i <= NF; i++) column[$i] = i - 1 }
      /^#/ { next }
      {
        client = $column["id.orig_h"]; query = tolower($column["query"]); n = split(query, label, ".")
        if (length(label[1]) >= 20 && !seen[client, query]++) count[client " " label[n - 1] "." label[n]]++
      }
      END { for (pair in count) if (count[pair] >= 5) print pair, count[pair] }' dns.log""",
)
def dns_tunnels(stream: Stream) -> FilesAndAnswer:
    clients, domains = addresses(stream, 3, ipv6=1), [f"{word}.example" for word in words(stream, 4)]
    # The client, the domain, the number of distinct queries and the length of their first label.
    series = [(0, 0, stream.between(6, 10), 32), (1, 1, 5, 20), (2, 2, 8, 19), (1, 3, 4, 40), (2, 3, 3, 40)]
    queries, answer = [(client, name) for client in clients for name in ("-", "www.example.com")], []
    for client, domain, count, length in series:
        names = [f"{stream.hex(length)}.{stream.choice(('', 't.'))}{domains[domain]}" for _ in range(count)]
        queries += [(clients[client], name) for name in [*names[1:], names[0].upper(), names[1], names[2].upper()]]
        if count >= 5 and length >= 20:
            answer.append(f"{clients[client]} {domains[domain]} {count}")
    start = unix_time(moment(stream))
    rows = [
        {"ts": f"{start + stream.below(60)}.250000", "id.orig_h": client, "query": query}
        | {"id.resp_h": "192.0.2.1", "proto": "udp", "qtype_name": stream.choice(("A", "TXT"))}
        for client, query in queries
    ]
    return {"dns.log": _log(stream, "dns", rows)}, answer


@TOPIC.exercise(
    "zeek-beacons",
    level=4,
    match="lines",
    prompt=f"""Hunt for hosts that call out on a timer. conn.log is a Zeek log, not in time order.
    {_FORMAT}
    Group the connections whose proto is tcp by id.orig_h, id.resp_h and id.resp_p. Drop the fraction from each ts (Unix
    time), and take the gaps between a group's consecutive connections. A group is a beacon if it has at least 6
    connections, its shortest gap is at least 30 seconds, and its longest gap is at most 4 seconds more than its
    shortest. Print `SOURCE DESTINATION PORT MEAN` for each beacon, where MEAN is the mean gap rounded down to whole
    seconds. One per line, in any order.""",
    reference=r"""python3 - <<'PY'
    from collections import defaultdict
    groups = defaultdict(list)
    for line in open("conn.log"):
        values = line.rstrip("\n").split("\t")
        if values[0] == "#fields":
            columns = values[1:]
        elif not line.startswith("#"):
            row = dict(zip(columns, values))
            if row["proto"] == "tcp":
                groups[row["id.orig_h"], row["id.resp_h"], row["id.resp_p"]].append(int(row["ts"].split(".")[0]))
    for group, times in groups.items():
        times.sort()
        gaps = [b - a for a, b in zip(times, times[1:])]
        if len(times) >= 6 and min(gaps) >= 30 and max(gaps) - min(gaps) <= 4:
            print(*group, sum(gaps) // len(gaps))
    PY""",
)
def beacons(stream: Stream) -> FilesAndAnswer:
    first, second, *servers = addresses(stream, 7, ipv6=2)
    start, period = unix_time(moment(stream)), stream.between(45, 600)
    # The flow, then its number of connections, shortest gap and jitter.
    series = [
        ((first, servers[0], "443", "tcp"), 6, period, 4),
        ((first, servers[0], "80", "tcp"), 7, 40, 900),
        ((second, servers[0], "443", "tcp"), stream.between(7, 10), 30, 2),
        ((second, servers[1], "8443", "tcp"), 5, period, 1),
        ((first, servers[2], "443", "tcp"), 8, period, 5),
        ((second, servers[3], "123", "udp"), 7, 64, 0),
        ((first, servers[4], "5432", "tcp"), 7, 29, 2),
    ]
    rows, answer = [], []
    for flow, count, shortest, jitter in series:
        gaps = [shortest, shortest + jitter, *(shortest + stream.between(0, jitter) for _ in range(count - 3))]
        fields = dict(zip(("id.orig_h", "id.resp_h", "id.resp_p", "proto"), flow, strict=True))
        times = accumulate(stream.shuffled(gaps), initial=start + stream.below(300))
        rows += [{"ts": f"{time}.{stream.below(10**6):06}", **fields} for time in times]
        if flow[3] == "tcp" and count >= 6 and shortest >= 30 and jitter <= 4:
            answer.append(f"{' '.join(flow[:3])} {sum(gaps) // len(gaps)}")
    return {"conn.log": _log(stream, "conn", rows)}, answer
