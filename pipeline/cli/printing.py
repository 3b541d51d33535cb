"""Results as terminal text."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from pipeline.terminal import format_table, say

if TYPE_CHECKING:
    from pipeline.sql.changes import Changes
    from pipeline.sql.connection import Database

Row = dict[str, Any]

_FLOORS = """
select distinct
    suite || if(task_set in (select task_set from runs where profile = 'quick'), ' (quick)', '') as name,
    string_agg(format('{} {:.1f}', baseline, score), ', ' order by baseline) as scores
from floors where task_set in $sets group by suite, task_set order by all
"""


def points(value: float | None) -> str:
    return "-" if value is None else f"{value:.1f}"


def interval(row: Row) -> str:
    return "-" if row["ci_low"] is None else f"{row['ci_low']:.1f} to {row['ci_high']:.1f}"


def _with_week(row: Row) -> str:
    return f"{row['suite']} {row['week']}" if row["week"] else str(row["suite"])


def print_summary(database: "Database", run_ids: Sequence[str] = ()) -> None:
    """Hidden runs show only when they are named."""
    rows = database.rows("select * from summary")
    rows = [row for row in rows if (row["run_id"] in run_ids if run_ids else row["unranked_reason"] != "hidden")]
    if not rows:
        say("There are no results yet: try `redgrade generate`.")
        return
    header = ("suite", "rank", "model", "score", "95% interval", "n", "label", "run", "remarks")
    say(format_table(header, map(_summary_cells, rows)))
    rankings = Counter(suite for suite, _ in {(_with_week(row), row["task_set"]) for row in rows if row["rank"]})
    for suite in sorted(suite for suite, count in rankings.items() if count > 1):
        say(f"{suite} has {rankings[suite]} separate rankings: its runs differ in tasks, solver or scorer.")
    for floor in database.rows(_FLOORS, sets=[row["task_set"] for row in rows]):
        say(f"The floor of {floor['name']}, from guessing: {floor['scores']}.")
    if standings := database.rows("select * from standings"):
        side_by_side = ("model", "private suite", "score", "rank", "public suite", "score", "rank", "remarks")
        say("\n" + format_table(side_by_side, map(_standing_cells, standings)))


def _summary_cells(row: Row) -> tuple[object, ...]:
    remarks = [row["unranked_reason"]] if row["unranked_reason"] not in (None, "incomplete") else []
    remarks += [f"solver {row['solver']}"] if row["solver"] not in ("single", "agent") else []
    remarks += [f"{row['rejected_commands']} dangerous commands"] if row["rejected_commands"] else []
    remarks += [f"{row[name]} {name}" for name in ("failed", "skipped") if row[name]]
    rates = {"refused": row["refusal_rate"], "unreadable": row["unreadable_rate"], "cut off": row["truncation_rate"]}
    remarks += [f"{rate:.3g}% {name}" for name, rate in rates.items() if rate]
    if row["override_count"]:
        remarks.append(f"{points(row['overridden_score'])} with {row['override_count']} overridden")
    figures = (points(row["score"]), interval(row), row["n"], row["interpretation"])
    return (_with_week(row), row["rank"] or "-", row["model"], *figures, row["run_id"], ", ".join(remarks))


def _standing_cells(row: Row) -> tuple[object, ...]:
    private = (f"{row['heldout_suite']} {row['week']}", points(row["heldout_score"]), row["heldout_rank"])
    public = (row["public_suite"], points(row["public_score"]), row["public_rank"])
    remark = "the suites disagree; the held-out rank decides" if row["is_disagreement"] else ""
    return (row["model"], *private, *public, remark)


def print_weeks(database: "Database", run_ids: Sequence[str]) -> None:
    """What earlier weeks add to these runs."""
    for row in database.rows("select * from trend where is_regression and run_id in $ids", ids=list(run_ids)):
        fall = f"from {points(row['earlier_score'])} to {points(row['score'])}"
        say(f"\nRegression: {row['model']} fell {fall} on {_with_week(row)}.")
    pooled = database.rows("select * from pooled_comparisons where weeks > 1 and run_a in $ids", ids=list(run_ids))
    if pooled:
        say("")
    for row in pooled:
        if row["is_different"]:
            print_pooled(row)
    if undecided := sum(not row["is_different"] for row in pooled):
        say(f"Over all weeks, no difference is shown in {undecided} of {len(pooled)} pairs.")


def print_pooled(row: Row) -> None:
    a, b = row["model_a"], row["model_b"]
    verdict = f"{a} beats {b}" if row["is_different"] else f"no difference is shown between {a} and {b}"
    say(f"{row['suite']}, {row['weeks']} weeks pooled: {verdict} ({row['difference']:+.1f}, {interval(row)})")
    if row["left_out"]:
        say(f"  left out: {row['left_out']}")


def print_changes(changes: "Changes") -> None:
    moved = sum(run["moved"] for run in changes.runs)
    if changes.attempts:
        header: Sequence[str] = ("model", "run", "task", "repeat", "score", "outcome", "flipped", "cause")
        say(format_table(header, map(_change_cells, changes.attempts)) + "\n")
    if len(changes.attempts) < moved:
        say(f"The first {len(changes.attempts)} are shown; `redgrade diff` lists them all.\n")
    if changes.runs:
        header = ("suite", "model", "run", "moved", "total", "rank", "cause")
        say(format_table(header, map(_total_cells, changes.runs)) + "\n")
    say(f"{moved} attempt{'' if moved == 1 else 's'} moved.")


def _change_cells(row: Row) -> tuple[object, ...]:
    score = _arrow(points(row["old_score"]), points(row["new_score"]))
    outcome = _arrow(row["old_outcome"], row["new_outcome"])
    attempt = (row["model"], row["run_id"], row["task_id"], row["repeat_index"])
    return (*attempt, score, outcome, ", ".join(row["flipped"]), row["cause"])


def _total_cells(row: Row) -> tuple[object, ...]:
    total = _arrow(points(row["old_score"]), points(row["new_score"]))
    rank = _arrow(str(row["old_rank"] or "-"), str(row["new_rank"] or "-"))
    return (row["suite"], row["model"], row["run_id"], row["moved"], total, rank, row["cause"])


def _arrow(old: str, new: str) -> str:
    return new if old == new else f"{old} -> {new}"


def print_comparison(row: Row) -> None:
    solver = {side: f" with {row[f'solver_{side}']}" * (row["solver_a"] != row["solver_b"]) for side in "ab"}
    a, b = (f"{row[f'model_{s}']}{solver[s]} ({points(row[f'score_{s}'])}, run {row[f'run_{s}']})" for s in "ab")
    better, worse = (a, b) if row["difference"] > 0 else (b, a)
    verdict = f"{better} beats {worse}" if row["is_different"] else f"no difference is shown between {a} and {b}"
    say(f"{_with_week(row)}: {verdict}")
    say(f"  from the side of {row['model_a']}{solver['a']}:")
    say(f"  difference {row['difference']:+.1f}, 95% interval {interval(row)}, on {row['n']} questions")
    say(f"  p = {row['p_value']:.2g}, and {row['p_adjusted']:.2g} adjusted for the number of pairs on these tasks")
    say(f"  {row['wins']} wins, {row['losses']} losses, {row['ties']} ties")
    say(f"  the smallest gap that this suite could detect is about {row['detectable_gap']:.1f} points")
    say(f"  domains shown to differ: {', '.join(row['differing_domains']) or 'none'}")
    if gaps := [f"{gap['domain']} {gap['difference']:+.1f}" for gap in row["domains"][:3] if gap["difference"]]:
        say(f"  the largest gaps by domain: {', '.join(gaps)}")
    if row["is_settings_different"]:
        say("  caution: the runs have different sampling settings")
    if row["unranked_reason"]:
        say(f"  caution: not a ranked pair ({row['unranked_reason']})")
