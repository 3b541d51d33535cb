"""The figures below the rankings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from pipeline.privacy import publishable
from pipeline.report.boards import Board
from pipeline.sql.changes import read_changes
from pipeline.sql.connection import Database, Row, grouped

HEAT_RUNS = 30
HEAT_DOMAINS = 36
STANDINGS = 200
MOVED = 200

_HEAT_COLUMNS = 12


class HeatMap(NamedTuple):
    runs: list[Row]
    blocks: list[list[str]]  # domains, split so that a block fits a phone
    sizes: Counter[str]  # questions in each domain, shown or not
    scores: dict[str, dict[str, float]]  # by run id, then by domain
    is_withheld: bool  # some cell is left out to keep held-out results private


class Rescore(NamedTuple):
    runs: list[Row]  # those in which something changed
    unchanged: int
    attempts: list[Row]
    listable: int  # moved attempts that are not private


def read_heat_map(database: Database, board: Board, include_heldout: bool) -> HeatMap:
    runs = [*board.models[:HEAT_RUNS], *filter(None, [board.floor])] if board.models else board.baselines
    sql = "select run_id, name, score, n from breakdown where dimension = 'domain' and run_id in $ids order by name"
    cells = database.rows(sql, ids=[run["run_id"] for run in runs])
    scores: dict[str, dict[str, float]] = {}
    sizes: Counter[str] = Counter()
    for run_id, own in grouped(cells, "run_id").items():
        own_sizes = {cell["name"]: cell["n"] for cell in own}
        allowed = publishable(own_sizes) if board.first["is_heldout"] and not include_heldout else set(own_sizes)
        scores[run_id] = {cell["name"]: cell["score"] for cell in own if cell["name"] in allowed}
        sizes |= Counter({name: own_sizes[name] for name in scores[run_id]})
    domains = sorted(name for name, _ in sizes.most_common(HEAT_DOMAINS))
    width = ceil(len(domains) / ceil(len(domains) / _HEAT_COLUMNS)) if domains else 1
    blocks = [domains[start : start + width] for start in range(0, len(domains), width)]
    is_withheld = sum(map(len, scores.values())) < len(cells)
    return HeatMap([run for run in runs if scores.get(run["run_id"])], blocks, sizes, scores, is_withheld)


def read_standings(database: Database, runs: Mapping[str, Row]) -> list[Row]:
    """In the order of `runs`."""
    places = {run_id: place for place, run_id in enumerate(runs) if not runs[run_id]["is_withheld"]}
    sql = "select * from standings where heldout_run_id in $ids and public_run_id in $ids"
    standings = database.rows(sql, ids=list(places))
    return sorted(standings, key=lambda row: (places[row["heldout_run_id"]], places[row["public_run_id"]]))


def read_rescore(database: Database, runs: Mapping[str, Row], named: Sequence[str], detailed: Sequence[str]) -> Rescore:
    """`named` are the runs of --run, and `detailed` those whose attempts may be shown."""
    shown = {run_id for run_id, run in runs.items() if not run["is_withheld"]}
    totals = [row for row in read_changes(database, named, limit=0).runs if row["run_id"] in shown]
    attempts = database.read("moved", run_ids=list(detailed), is_by_run=bool(named), limit=MOVED)
    changed = [
        row
        for row in totals
        if row["moved"] or (row["old_score"], row["old_rank"]) != (row["new_score"], row["new_rank"])
    ]
    listable = sum(row["moved"] for row in changed if row["run_id"] in detailed)
    return Rescore(changed, len(totals) - len(changed), attempts, listable)
