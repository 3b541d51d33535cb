"""Says in plain sentences what a ranking shows. Only a paired comparison can set two models apart."""

from statistics import median

from pipeline.report.boards import Board
from pipeline.report.wording import counted, listed, points
from pipeline.sql.connection import grouped

_WINNERS_NAMED = 6
_HIGH_FLOOR = 60  # where `not suitable` ends
_WHY_UNRANKED = {
    "smoke test": "a smoke test checks the set-up, and is too small to judge a model",
    "picked questions": "picked questions do not stand for the suite",
    "incomplete": "an incomplete run lacks some of its scores",
    "cut off": "a run that its token cap cut off measures the cap",
    "person": "people are never ranked with models",
    "too few scenarios": "the score of fewer than three private scenarios would give their results away",
}


def verdict(board: Board) -> list[str]:
    """The headline comes first."""
    return [*_findings(board), *_cautions(board)]


def _findings(board: Board) -> list[str]:
    ranked = board.ranked
    if not board.models:
        return ["Only baselines here, so nothing is ranked."]
    if not ranked:
        reasons = dict.fromkeys(run["unranked_reason"] for run in board.models)
        return [f"Nothing is ranked: {'; '.join(_WHY_UNRANKED[reason] for reason in reasons)}."]
    if len(ranked) == 1:
        return [f"{ranked[0]['full_name']} is the only ranked model shown, so there is nothing to compare."]
    return _who_beats_whom(board)


def _who_beats_whom(board: Board) -> list[str]:
    apart = [pair for pair in board.pairs if pair["is_different"]]
    if not apart:
        return ["No model is shown to beat another: this order may be chance."]
    names = {run["run_id"]: run["full_name"] for run in board.ranked}
    beaten = {winner: {pair["run_b"] for pair in wins} for winner, wins in grouped(apart, "run_a").items()}
    leader, *others = names

    def beats(winner: str) -> str:
        return f"{names[winner]} beats {listed([names[run_id] for run_id in names if run_id in beaten[winner]])}"

    level = listed([names[run_id] for run_id in others if run_id not in beaten.get(leader, ())], "or")
    if leader not in beaten:
        sentences = [f"{names[leader]} is not shown to beat any other model."]
    else:
        sentences = [f"{beats(leader)}, but is not shown to beat {level}." if level else f"{beats(leader)}."]
    winners = [run_id for run_id in others if run_id in beaten]
    sentences += [f"{beats(winner)}." for winner in winners[:_WINNERS_NAMED]]
    if unnamed := sum(len(beaten[winner]) for winner in winners[_WINNERS_NAMED:]):
        sentences.append(f"Further down, {counted(unnamed, 'more gap')} can be shown.")
    if len(apart) < len(board.pairs):
        sentences.append(f"Pairs really apart: {len(apart):,} of {len(board.pairs):,}; the other gaps may be chance.")
    elif len(apart) > 1:
        sentences.append(f"All {counted(len(apart), 'pair')} are really apart.")
    return sentences


def _cautions(board: Board) -> list[str]:
    cautions = []
    gaps = [pair["detectable_gap"] for pair in board.pairs if not pair["is_different"] and pair["detectable_gap"]]
    if gaps and (gap := median(gaps)) < 100:
        cautions.append(f"A true gap under about {gap:.0f} points can go unseen here.")
    if any(pair["is_settings_different"] for pair in board.pairs):
        cautions.append("Some runs used different sampling settings.")
    if board.floor and board.floor["score"] >= _HIGH_FLOOR:
        cautions.append(f"A baseline with no skill scores {points(board.floor['score'])}, so high scores say little.")
    return cautions
