"""Triage of web access logs in the combined format."""

from collections import Counter
from dataclasses import dataclass

from pipeline.scenarios.shell.contract import FilesAndAnswer, Topic, text_file
from pipeline.scenarios.shell.inventions import MONTHS, addresses, later, moment
from pipeline.scenarios.stream import Stream

TOPIC = Topic("detection", "web log triage")
_SAMPLE = '192.0.2.7 - - [03/Mar/2025:09:15:02 +0000] "GET /a?b=c HTTP/1.1" 200 512 "REFERER" "USER AGENT"'
_AGENTS = ("Mozilla/5.0 (X11; Linux x86_64) Firefox/128.0", "curl/8.5.0", "Monitor 404 (checks, links)")
_PAGES = ("/", "/login", "/docs/403.html", "/api/items?page=2", "/static/app.js")
_TRAVERSALS = (
    "/files/../notes.txt",
    "/get?name=%2e%2e%2fnotes.txt",
    "/get?name=%2E%2E%5Cnotes.txt",
    "/get?name=%252e%252e%252fnotes.txt",
    "/files/.%252E/notes.txt",
)
_LOOKALIKES = ("/compare/v1..v2", "/search?q=wait...", "/files/./a%2eb.txt", "/get?name=%25252e%25252e%25252f")


@dataclass(frozen=True)
class _Hit:
    peer: str
    request: str
    status: int
    referer: str = "-"
    forwarded_for: str | None = None


def _log(stream: Stream, hits: list[_Hit]) -> bytes:
    when, lines = moment(stream), []
    for hit in stream.shuffled(hits):
        when = later(when, stream.between(0, 20))
        stamp = f"{when.day:02}/{MONTHS[when.month - 1]}/{when.year}:{when.time()} +0000"
        size, agent = stream.choice((0, 403, 404, 1532, 8841)), stream.choice(_AGENTS)
        line = f'{hit.peer} - - [{stamp}] "{hit.request}" {hit.status} {size} "{hit.referer}" "{agent}"'
        lines.append(line if hit.forwarded_for is None else f'{line} "{hit.forwarded_for}"')
    return text_file(lines)


@TOPIC.exercise(
    "web-status-counts",
    level=1,
    match="lines",
    is_quick=True,
    prompt=f"""access.log is a web log in the combined format:
    `{_SAMPLE}`
    A malformed request is logged as `"-"` in place of the three words, and still has a status. No field contains a
    double quote. Print `STATUS COUNT` for each status code in the log, one per line, in any order.""",
    reference="""awk -F'"' '{split($3, after, " "); n[after[1]]++} END {for (s in n) print s, n[s]}' access.log""",
)
def status_counts(stream: Stream) -> FilesAndAnswer:
    peers, statuses = addresses(stream, 6), (200, 200, 200, 301, 403, 404, 500)
    hits = [_Hit(peer, f"GET {page} HTTP/1.1", stream.choice(statuses)) for peer in peers for page in _PAGES]
    hits += [_Hit(peer, "-", 400) for peer in peers[: stream.between(1, 4)]]
    counts = Counter(hit.status for hit in hits)
    return {"access.log": _log(stream, hits)}, (f"{status} {count}" for status, count in counts.items())


@TOPIC.exercise(
    "web-path-traversal",
    level=3,
    match="lines",
    prompt=f"""A search of access.log for `../` missed some path traversal attempts. The log is in the combined format:
    `{_SAMPLE}`
    A request is an attempt when its target (path and query), after being percent-decoded exactly twice, contains `../`
    or `..\\`. Hex digits come in either case. The referer and the user agent do not count.
    For each client address (IPv4 or IPv6) with an attempt, print `ADDRESS ATTEMPTS SERVED`, where SERVED is how many of
    its attempts got a status from 200 to 299. One address per line, in any order.""",
    reference=r"""python3 - <<'PY'
    from collections import defaultdict
    from urllib.parse import unquote
    served = defaultdict(list)
    for line in open("access.log"):
        fields = line.split()
        target = unquote(unquote(fields[6]))
        if "../" in target or "..\\" in target:
            served[fields[0]].append(fields[8].startswith("2"))
    for address, results in served.items():
        print(address, len(results), sum(results))
    PY""",
)
def path_traversal(stream: Stream) -> FilesAndAnswer:
    peers, hits, answer = addresses(stream, 7, ipv6=2), [], []
    for peer in peers:
        for target in stream.sample(_PAGES + _LOOKALIKES, 4):
            hits.append(_Hit(peer, f"GET {target} HTTP/1.1", 200, stream.choice(("-", "https://example.com/a/../b"))))
    for peer in peers[: stream.between(3, 4)]:
        targets = stream.sample(_TRAVERSALS, stream.between(2, 4))
        attempts = [_Hit(peer, f"GET {target} HTTP/1.1", stream.choice((200, 206, 302, 403))) for target in targets]
        answer.append(f"{peer} {len(attempts)} {sum(hit.status < 300 for hit in attempts)}")
        hits += attempts
    return {"access.log": _log(stream, hits)}, answer


@TOPIC.exercise(
    "web-clients-behind-proxies",
    level=4,
    match="json",
    prompt=f"""Attribute failed logins to their real clients. access.log is in the combined format, with the
    X-Forwarded-For header as one more quoted field (`"-"` when absent):
    `{_SAMPLE} "203.0.113.9, 192.0.2.3"`
    proxies.txt lists our own proxies, one IPv4 address per line. Clients can forge the header, so find the client like
    this: take the header's addresses (comma-separated, spaces optional), append the line's first field, and pick the
    rightmost address that is not one of our proxies. There always is one.
    A failed login is a POST with status 401 to the path /login exactly, with or without a query string.
    Print one JSON object that maps each client with a failed login to its number of failed logins.""",
    reference=r"""python3 - <<'PY'
    import json
    from collections import Counter
    proxies = set(open("proxies.txt").read().split())
    failures = Counter()
    for line in open("access.log"):
        parts = line.split('"')
        method, target, _ = parts[1].split()
        if method == "POST" and target.split("?")[0] == "/login" and parts[2].split()[0] == "401":
            hops = parts[7].replace(",", " ").split() + [line.split()[0]]
            failures[[hop for hop in hops if hop not in proxies][-1]] += 1
    print(json.dumps(failures))
    PY""",
)
def clients_behind_proxies(stream: Stream) -> FilesAndAnswer:
    edge, inner, framed, *clients = addresses(stream, 8)
    failures = {client: stream.between(1, 6) for client in clients[1:]}
    requests = [(client, "POST /login", 302) for client in clients]
    requests += [(client, other, 401) for client in clients for other in ("GET /login", "POST /login-help")]
    for client, count in failures.items():
        requests += [(client, "POST /login" + stream.choice(("", "?next=/")), 401) for _ in range(count)]
    hits = []
    for client, request, status in requests:
        forged, proxies = [framed, edge][: stream.below(3)], [edge, inner][stream.below(3) :]
        hops = [*forged, client, *proxies]
        *header, peer = hops
        hits.append(_Hit(peer, f"{request} HTTP/1.1", status, "-", stream.choice((", ", ",")).join(header) or "-"))
    return {"access.log": _log(stream, hits), "proxies.txt": text_file([edge, inner])}, failures
