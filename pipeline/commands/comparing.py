"""Compares two models or runs, on every set of tasks that both have."""

import json

import polars as pl

from pipeline.errors import EXIT_INCOMPLETE, InputError, RedgradeError
from pipeline.sql.connection import Database, Row
from pipeline.sql.pairs import ScoreMatrix
from pipeline.statistics.paired import SIGNIFICANCE
from pipeline.terminal import note

_RUNS = """
select runs.*, summary.score, summary.interpretation, summary.unranked_reason, summary.completed, summary.planned
from runs inner join summary using (run_id) order by started_at
"""
_ADJUSTED = "select p_adjusted from comparisons where (run_a, run_b) in (($a, $b), ($b, $a))"


class IncompleteRun(RedgradeError):
    exit_status = EXIT_INCOMPLETE


def compare(database: Database, name_a: str, name_b: str) -> list[Row]:
    """Held-out results come first."""
    runs = database.rows(_RUNS)
    of_a, of_b = _runs_named(runs, name_a), _runs_named(runs, name_b)
    pairs = [(a, of_b[task_set]) for task_set, a in of_a.items() if task_set in of_b]
    if across := _across_solvers(of_a, of_b):
        return [_compare_runs(database, a, b) for a, b in across]
    unpaired = _suites(of_a) & _suites(of_b) - {a["suite"] for a, _ in pairs}
    unscored = [run for run in (*of_a.values(), *of_b.values()) if run["suite"] in unpaired and not run["scored_at"]]
    if unscored and not pairs:
        raise IncompleteRun(f"run {unscored[0]['run_id']} is not scored yet; run `redgrade rescore`")
    if not pairs:
        raise InputError(f"{name_a} and {name_b} are not comparable: {_why_not(of_a, of_b)}")
    for suite in sorted(unpaired):
        sides = ({key: run for key, run in side.items() if run["suite"] == suite} for side in (of_a, of_b))
        note(f"{suite} is not compared: {_why_not(*sides)}")
    if any(a is b for a, b in pairs):
        raise InputError(f"{name_a} and {name_b} name the same run")
    complete = [pair for pair in pairs if all(run["interpretation"] != "incomplete" for run in pair)]
    for run in (run for pair in pairs for run in pair if run["interpretation"] == "incomplete"):
        state, advice = "is incomplete", "`redgrade status` shows what it lacks"
        if run["completed"] == run["planned"]:
            state, advice = "was cut off by its cap", "generate it again with a higher --max-tokens"
        message = f"run {run['run_id']} ({run['model']} on {run['suite']}) {state}, so it is not compared; {advice}"
        if not complete:
            raise IncompleteRun(message)
        note(message)
    complete.sort(key=lambda pair: (not pair[0]["is_private"], pair[0]["suite"], pair[0]["week"] or ""))
    return [_compare_runs(database, a, b) for a, b in complete]


def _across_solvers(of_a: dict[str, Row], of_b: dict[str, Row]) -> list[tuple[Row, Row]]:
    """One model against itself, by name or by two run ids, shows what a solver adds."""
    if of_a != of_b and of_a.keys() & of_b.keys():
        return []
    return [
        (a, b)
        for a in of_a.values()
        for b in of_b.values()
        if all(a[name] == b[name] for name in ("model", "question_set", "scorer_version"))
        and (a["solver"] != b["solver"] if of_a != of_b else a["solver"] != b["solver"] == "single")
        and "incomplete" not in (a["interpretation"], b["interpretation"])
    ]


def _runs_named(runs: list[Row], name: str) -> dict[str, Row]:
    """By task set: of a model's visible runs, the newest complete one."""
    visible = [run for run in runs if not run["is_hidden"]]
    named = [run for run in visible if run["model"] == name]
    # A run keeps the spelling of its first command.
    named = named or [run for run in visible if run["model"].removesuffix(":latest") == name.removesuffix(":latest")]
    if not named:
        named = [run for run in runs if name and run["run_id"].startswith(name)]
        if len(named) != 1:
            raise InputError(
                f"{name!r} is neither a visible run's model nor one run's id; `redgrade status` lists them"
            )
    chosen = {run["task_set"]: run for run in sorted(named, key=lambda run: run["interpretation"] != "incomplete")}
    if len(chosen) < len(named):
        note(f"{name} has several runs on the same tasks; using the newest. A run id names another.")
    return chosen


def _suites(runs: dict[str, Row]) -> set[str]:
    return {run["suite"] for run in runs.values()}


def _why_not(of_a: dict[str, Row], of_b: dict[str, Row]) -> str:
    for a in of_a.values():
        for b in of_b.values():
            if a["suite"] == b["suite"] and a["solver"] != b["solver"] and "agent" not in (a["solver"], b["solver"]):
                return f"they have different solvers ({a['solver']}, {b['solver']}), which are ranked apart"
            if a["suite"] == b["suite"] and ("image" in a["versions"]) != ("image" in b["versions"]):
                return "one is an agent and the other answered once, with a script; those are ranked apart"
            if a["suite"] == b["suite"] and a["versions"] != b["versions"]:
                return "they were scored by different scorers or checker versions; `redgrade rescore` aligns them"
    suites = [_suites(of_a), _suites(of_b)]
    if suites[0] & suites[1]:
        return "their runs have different tasks (another profile, week or version of the suite)"
    return f"they were run on different suites ({', '.join(sorted(suites[0]))}; {', '.join(sorted(suites[1]))})"


def _compare_runs(database: Database, a: Row, b: Row) -> Row:
    ids = {"a": a["run_id"], "b": b["run_id"]}
    questions = database.rows("select * from question_scores where run_id in ($a, $b)", **ids)
    matrix = ScoreMatrix(pl.DataFrame(questions), list(ids.values()))
    result = next(matrix.pairs()).row(0, named=True)
    # A pair with a baseline or a hidden run is not among the suite's comparisons, and stands alone.
    p_adjusted = next((row["p_adjusted"] for row in database.rows(_ADJUSTED, **ids)), result["p_value"])
    by_domain, adjusted = matrix.by_domain(matrix.scores[:1] - matrix.scores[1:])
    domains = [
        {"domain": name, "p_adjusted": float(p)} | {key: float(getattr(paired, key)[0]) for key in paired._fields[:3]}
        for name, paired, p in zip(matrix.domains, by_domain, adjusted[0], strict=True)
    ]
    return result | {
        "model_a": a["model"],
        "model_b": b["model"],
        "solver_a": a["solver"],
        "solver_b": b["solver"],
        "week": a["week"],
        "score_a": a["score"],
        "score_b": b["score"],
        "n": len(questions) // 2,
        "p_adjusted": p_adjusted,
        "is_different": p_adjusted < SIGNIFICANCE and not result["ci_low"] <= 0 <= result["ci_high"],
        "is_settings_different": _differ(
            json.loads(a["settings"]), json.loads(b["settings"]), a["solver"] == b["solver"]
        ),
        "unranked_reason": a["unranked_reason"] or b["unranked_reason"],
        "domains": sorted(domains, key=lambda domain: -abs(domain["difference"])),
    }


def _differ(a: Row, b: Row, has_one_solver: bool) -> bool:
    return a != b if has_one_solver else any(a[name] != b[name] for name in a.keys() & b.keys())


def pooled(database: Database, comparisons: list[Row]) -> list[Row]:
    """What the compared weeks show together."""
    sql = "select * from pooled_comparisons where weeks > 1 and run_a in $ids and run_b in $ids"
    return database.rows(sql, ids=[row[side] for row in comparisons for side in ("run_a", "run_b")])
