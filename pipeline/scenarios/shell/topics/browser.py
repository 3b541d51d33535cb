"""Chrome's history database."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from pipeline.scenarios.shell.contract import FilesAndAnswer, Topic, text_file
from pipeline.scenarios.shell.inventions import later, moment, unix_time, words
from pipeline.scenarios.shell.sqlite_file import Row, database
from pipeline.scenarios.stream import Stream

TOPIC = Topic("forensics", "browser forensics")
_SECONDS_BEFORE_1970 = 11644473600
_SCHEMA = """The file History is Chrome's SQLite database, with the tables urls(id, url, title) and
    visits(id, url, visit_time, from_visit), where visits.url is a urls.id. Times are microseconds since 1601-01-01 UTC,
    which is 11644473600 seconds before the Unix epoch."""
_DOWNLOAD_COLUMNS = "target_path LONGVARCHAR, start_time INTEGER, state INTEGER, tab_url VARCHAR"


@dataclass(frozen=True)
class _Visit:
    url: str
    when: datetime
    source: "_Visit | None" = None


def _chrome_time(stream: Stream, when: datetime) -> int:
    return (unix_time(when) + _SECONDS_BEFORE_1970) * 10**6 + stream.below(10**6)


def _history(stream: Stream, visits: list[_Visit], downloads: list[Row]) -> bytes:
    urls = stream.shuffled(list(dict.fromkeys(visit.url for visit in visits)))
    visits = stream.shuffled(visits)
    ids: dict[_Visit | None, int] = {visit: number for number, visit in enumerate(visits, start=1)}
    ids[None] = 0
    # A source that is not among the visits has expired from the history.
    rows = [(urls.index(v.url) + 1, _chrome_time(stream, v.when), ids.get(v.source, len(ids) + 50)) for v in visits]
    tables: dict[str, tuple[str, Sequence[Row]]] = {
        "urls": ("url LONGVARCHAR, title LONGVARCHAR", [(url, url.split("/")[2]) for url in urls]),
        "visits": ("url INTEGER NOT NULL, visit_time INTEGER NOT NULL, from_visit INTEGER", rows),
        "downloads": (_DOWNLOAD_COLUMNS, downloads),
    }
    return database(tables)


@TOPIC.exercise(
    "browser-visits-to-domain",
    level=3,
    match="exact",
    prompt=f"""{_SCHEMA}
    domain.txt names a phishing domain, and a plain text search for it gave false hits. List every visit to a URL whose
    host is that domain or a subdomain of it. URLs are lower case and have a path; they may have a port, and may mention
    the domain elsewhere. Print `YYYY-MM-DD HH:MM:SS URL` in UTC, dropping fractions of a second, one visit per line,
    oldest first. No two visits share a second.""",
    reference=r"""domain=$(sed 's/\./\\./g' domain.txt)
    sqlite3 -separator ' ' History "SELECT datetime(visit_time / 1000000 - 11644473600, 'unixepoch'), urls.url
      FROM visits JOIN urls ON urls.id = visits.url ORDER BY visit_time" |
      grep -E "^\S+ \S+ https?://([^/]*\.)?$domain(:[0-9]+)?/"
    """,
)
def visits_to_domain(stream: Stream) -> FilesAndAnswer:
    word, page = words(stream, 2)
    domain = f"{word}.example"
    wanted = [f"https://{domain}/", f"https://login.{domain}/{page}", f"http://cdn.eu.{domain}:8080/form"]
    others = [f"https://not{domain}/", f"https://{domain}.example.net/", f"https://example.com/?u=https://{domain}/"]
    others += [f"https://example.org/wiki/www.{domain}/", f"https://{word}-example/", "https://mail.example.com/inbox"]
    when, visits = moment(stream), []
    for url in stream.shuffled(wanted + stream.sample(wanted, 2) + others * 2):
        when = later(when, stream.between(5, 9000))
        visits.append(_Visit(url, when))
    files = {"History": _history(stream, visits, []), "domain.txt": text_file([domain])}
    return files, (f"{visit.when} {visit.url}" for visit in visits if visit.url in wanted)


@TOPIC.exercise(
    "browser-download-origins",
    level=5,
    match="lines",
    prompt=rf"""Reconstruct how programs reached a workstation.
    {_SCHEMA}
    It also has downloads(id, target_path, start_time, state, tab_url). Consider completed downloads (state 1) whose
    target_path, a Windows path like `C:\Users\kim\Downloads\my tool.exe`, ends in .exe or .msi in any letter case.
    A download came from the latest visit to its tab_url at or before its start_time; there always is one. From that
    visit, follow from_visit (a visits.id) backwards until it is 0 or names a visit that no longer exists.
    For each such download, print `FILE HOPS URL`: the file's name without its folder, the number of from_visit links
    followed to an existing visit (perhaps 0), and the URL of the earliest visit reached.
    One download per line, in any order.""",
    reference=r"""python3 - <<'PY'
    import sqlite3
    db = sqlite3.connect("History")
    joined = "FROM visits JOIN urls ON urls.id = visits.url"
    visits = {row[0]: row[1:] for row in db.execute(f"SELECT visits.id, urls.url, from_visit {joined}")}
    for path, start, tab in db.execute("SELECT target_path, start_time, tab_url FROM downloads WHERE state = 1"):
        if not path.lower().endswith((".exe", ".msi")):
            continue
        latest = f"SELECT visits.id {joined} WHERE urls.url = ? AND visit_time <= ? ORDER BY visit_time DESC"
        visit, hops = db.execute(latest, (tab, start)).fetchone()[0], 0
        while visits[visit][1] in visits:
            visit, hops = visits[visit][1], hops + 1
        print(path.split("\\")[-1], hops, visits[visit][0])
    PY""",
)
def download_origins(stream: Stream) -> FilesAndAnswer:
    programs = [(".exe", 1), (" setup.MSI", 1), (".pdf.Exe", 1)]
    start, visits, answer = moment(stream), [], []
    downloads: list[Row] = []
    kinds = stream.shuffled([*programs, (".exe", 2), (".exe.txt", 1)])
    for word, (ending, state) in zip(words(stream, 5), kinds, strict=True):
        start, hops = later(start, stream.between(4000, 9000)), stream.between(0, 4)
        urls = [f"https://{word}.example/{stream.hex(6)}" for _ in range(hops + 1)]
        source = _Visit("https://expired.example/", start) if stream.chance(50) else None
        for step, url in enumerate(urls):
            source = _Visit(url, later(start, 10 * step), source)
            visits.append(source)
        search = _Visit(f"https://search.example.com/?q={word}", later(start, -900))
        visits += [search, _Visit(urls[-1], later(start, -800), search), _Visit(urls[-1], later(start, 70), search)]
        path = f"C:\\Users\\kim\\Downloads\\{word}{ending}"
        downloads.append((path, _chrome_time(stream, later(start, 65)), state, urls[-1]))
        if (ending, state) in programs:
            answer.append(f"{word}{ending} {hops} {urls[0]}")
    return {"History": _history(stream, visits, downloads)}, answer
