"""The first screen: every model on every suite, and one sentence on what to choose."""

from collections.abc import Sequence
from typing import NamedTuple

from pipeline.report.boards import Board
from pipeline.report.wording import counted, listed, points
from pipeline.sql.connection import Database, Row

MOST_SUITES = 5
MOST_MODELS = 12

_POOLED = "select * from pooled_comparisons where is_different and weeks > 1"
_REGRESSIONS = "select * from trend where is_regression order by week desc, display_name, suite"


class Cell(NamedTuple):
    run: Row
    group: int | None  # from 1; None when the run is not ranked


class Line(NamedTuple):
    name: str
    model: str
    cells: list[Cell | None]
    cost_usd: float | None
    is_cost_partial: bool


class Choice(NamedTuple):
    sentence: str
    boards: list[Board]  # the first one decides
    lines: list[Line]
    regressions: list[Row]
    left_out: list[Board]  # those that the table has no room for
    pooled: list[Board]  # those in which only the pooled weeks show some gap


def read_choice(database: Database, boards: Sequence[Board]) -> Choice:
    all_leading = _leading_boards(boards)
    leading = all_leading[:MOST_SUITES]
    shown = {run["run_id"] for board in boards for run in board.runs if run["score"] is not None}
    regressions = [row for row in database.rows(_REGRESSIONS) if row["run_id"] in shown]
    apart = {(pair["run_a"], pair["run_b"]): 1 for board in leading for pair in board.pairs if pair["is_different"]}
    # Earlier weeks no longer speak for a model that has just fallen.
    fallen = {row["run_id"] for row in regressions if row["is_newest"]}
    for pair in database.rows(_POOLED):
        if pair["run_a"] not in fallen:
            apart.setdefault((pair["run_a"], pair["run_b"]), pair["weeks"])
    pick, sentence = _advice(leading, apart)
    lines = sorted(_lines(leading, apart), key=lambda line: line.name != pick)
    winners = {winner for (winner, _), weeks in apart.items() if weeks > 1}
    pooled = [board for board in leading if any(run["run_id"] in winners for run in board.ranked)]
    return Choice(
        f"{sentence}{_unfinished(leading, pick)}.", leading, lines, regressions, all_leading[MOST_SUITES:], pooled
    )


def _leading_boards(boards: Sequence[Board]) -> list[Board]:
    """One for each suite and solver. A ranking of several private runs comes first."""
    first: dict[tuple[str, str], Board] = {}
    for board in boards:
        if any(run["kind"] != "person" for run in board.models):
            first.setdefault((board.first["suite"], board.first["solver"]), board)

    def weight(board: Board) -> tuple[object, ...]:
        suite = board.first["suite"]
        return (
            len(board.ranked) < 2,
            not board.ranked,
            not board.first["is_heldout"],
            suite not in ("investigations", "decisions"),
            0 if board.first["is_heldout"] else -len(board.ranked),
        )

    return sorted(first.values(), key=weight)


def _groups(board: Board, apart: dict[tuple[str, str], int]) -> dict[str, int]:
    """A group ends where its best model is shown to beat every model below."""
    ids, groups, number, head = [run["run_id"] for run in board.ranked], {}, 1, 0
    for place, run_id in enumerate(ids):
        if place and all((ids[head], later) in apart for later in ids[place:]):
            number, head = number + 1, place
        groups[run_id] = number
    return groups


def _lines(boards: Sequence[Board], apart: dict[tuple[str, str], int]) -> list[Line]:
    cells: dict[str, list[Cell | None]] = {}
    for column, board in enumerate(boards):
        groups = _groups(board, apart)
        for run in (run for run in board.models if run["kind"] != "person"):
            own = cells.setdefault(run["name"], [None] * len(boards))
            own[column] = own[column] or Cell(run, groups.get(run["run_id"]))
    lines = []
    for name, own in cells.items():
        runs = [cell.run for cell in own if cell]
        costs = [run["cost_usd"] for run in runs if run["cost_usd"] is not None]
        is_partial = len(runs) < len(boards) or any(run["cost_n"] < run["planned"] for run in runs)
        lines.append(Line(name, runs[0]["model"], own, sum(costs) if costs else None, is_partial))
    return lines


def _wins(name: str, rival: str, boards: Sequence[Board], apart: dict[tuple[str, str], int]) -> list[str]:
    """The suites on which one model really beats another."""
    ids = [{run["name"]: run["run_id"] for run in reversed(board.ranked)} for board in boards]
    return [b.first["suite"] for b, own in zip(boards, ids, strict=True) if (own.get(name), own.get(rival)) in apart]


def _advice(boards: Sequence[Board], apart: dict[tuple[str, str], int]) -> tuple[str | None, str]:
    """The model to put first, and why."""
    if not boards:
        return None, "Only baselines are here, so there is no model to choose"
    board = boards[0]
    if not board.ranked:
        reasons = dict.fromkeys(run["unranked_reason"] for run in board.models)
        return None, f"No choice can be made yet, since no run is ranked ({', '.join(reasons)})"
    leader, *others = board.ranked
    name, where = leader["name"], f"on {board.title.replace(', ', ' (', 1)}{')' * (', ' in board.title)}"
    beaten = [run for run in others if (leader["run_id"], run["run_id"]) in apart]
    level = [run for run in others if run not in beaten]
    if (weeks := max((apart[leader["run_id"], run["run_id"]] for run in beaten), default=1)) > 1:
        where = f"on {counted(weeks, 'week')} of {board.first['suite']}"
    # Where the deciding suite shows no gap, the others may.
    challengers = [run["name"] for run in level if _wins(run["name"], name, boards, apart)]
    challenger = next((other for other in challengers if not _wins(name, other, boards, apart)), None)
    if challenger:
        won = listed(_wins(challenger, name, boards, apart))
        sentence = f"Lean to {challenger}: {where} it cannot be told apart from {name}, which it beats on {won}"
    elif not others:
        sentence = f"{name} is the only ranked model {where}, so there is nothing to choose between"
    elif not beaten:
        sentence = f"No choice is clear: {name} scores highest {where}, but its lead may be chance"
    elif not level:
        rivals = beaten[0]["name"] if len(beaten) == 1 else "every other ranked model"
        sentence = f"Choose {name}: {where} it beats {rivals}, with 95% confidence"
    else:
        rivals = level[0]["name"] if len(level) == 1 else f"the {len(level)} nearest"
        sentence = f"Lean to {name}: {where} its lead over {rivals} may be chance, "
        sentence += "but it beats the rest with 95% confidence"
    costs = [run["cost_per_100_usd"] for run in (leader, *level[:1])]
    if level and not challenger and None not in costs and costs[1] < costs[0]:
        sentence += f"; {level[0]['name']} costs less"
    return challenger or name, sentence


def _unfinished(boards: Sequence[Board], pick: str | None) -> str:
    """A clause on the first incomplete run of another model that is level with a suite's leader, or ahead."""
    for board in (board for board in boards if board.ranked):
        for run in board.models:
            is_rival = run["unranked_reason"] in ("incomplete", "cut off") and run["name"] != pick
            if is_rival and run["score"] is not None and run["score"] >= board.ranked[0]["score"]:
                return f"; {run['name']} has {points(run['score'])} so far on {run['suite']}, but is incomplete"
    return ""
