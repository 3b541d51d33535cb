"""Groups runs by task set: only runs on the same tasks, under the same scorer, stand in one ranking."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from pipeline.privacy import FEWEST_SCENARIOS
from pipeline.report.wording import UNKNOWN, short_name, solver_words
from pipeline.sql.connection import Database, Row, grouped

RECENT_WEEKS = 6  # of each suite; older ones show only in the chart by week

_RESULTS = ("score", "ci_low", "ci_high", "rank", "pass_at_k", "truncation_rate", "critical_error_rate")
_CEILINGS = ("reference", "builtin:baseline")
_DISTINCTIONS = {
    "provider": "{}",
    "temperature": "temperature {}",
    "max_tokens": "token cap {}",
    "seed": "seed {}",
    "model_revision": "revision {:.19}",
}


@dataclass(eq=False)
class Board:
    runs: list[Row]  # rows of sql/queries/runs.sql, with `name`, `distinction`, `full_name` and `board`
    title: str = ""
    pairs: list[Row] = field(default_factory=list)  # comparisons of ranked runs
    guesses: list[Row] = field(default_factory=list)  # rows of the table floors, best first

    @property
    def first(self) -> Row:
        return self.runs[0]

    @property
    def ranked(self) -> list[Row]:
        return [run for run in self.runs if run["rank"] is not None]

    @property
    def models(self) -> list[Row]:
        return [run for run in self.runs if not run["is_baseline"]]

    @property
    def baselines(self) -> list[Row]:
        return [run for run in self.runs if run["is_baseline"]]

    @property
    def floor(self) -> Row | None:
        """The best score that takes no knowledge."""
        baselines = [run for run in self._complete_baselines if run["model"] not in _CEILINGS]
        run_already = {run["model"] for run in baselines}
        others = [guess for guess in self.guesses if guess["model"] not in run_already]
        return max([*baselines, *others], key=lambda row: row["score"], default=None)

    @property
    def ceiling(self) -> Row | None:
        return next((run for run in self._complete_baselines if run["model"] in _CEILINGS), None)

    @property
    def _complete_baselines(self) -> list[Row]:
        return [run for run in self.baselines if run["interpretation"] not in ("incomplete", "withheld")]


def read_boards(database: Database, run_ids: Sequence[str], include_heldout: bool) -> list[Board]:
    runs = database.read("runs", run_ids=list(run_ids), weeks=RECENT_WEEKS)
    for run in runs:
        run["is_withheld"] = run["is_heldout"] and not include_heldout and 0 < run["n"] < FEWEST_SCENARIOS
        if run["is_withheld"]:
            _withhold(run)
    # Even their order would tell.
    runs.sort(key=lambda run: (run["is_withheld"], run["is_withheld"] and run["model"]))
    ranked_ids = [run["run_id"] for run in runs if run["rank"] is not None]
    pairs = grouped(database.read("pairs", run_ids=ranked_ids), "task_set")
    guesses = grouped(database.read("floors"), "task_set")
    boards = [Board(own, pairs=pairs[key], guesses=guesses[key]) for key, own in grouped(runs, "task_set").items()]
    # Private suites first, rankings before smoke tests, and within a suite new before old.
    boards.sort(key=lambda b: (b.first["week"] or "", max(run["started_at"] for run in b.runs)), reverse=True)
    boards.sort(key=lambda board: (not board.first["is_heldout"], not board.ranked, board.first["suite"]))
    titles = Counter(_title(board) for board in boards)
    for board in boards:
        board.title = _title(board)
        if titles[board.title] > 1:
            scorer = "" if board.first["is_heldout"] else f", {board.first['scorer_version']}"
            board.title += f"{scorer}, task set {board.first['task_set'][:8]}"
        _name_runs(board)
    return boards


def _withhold(run: Row) -> None:
    run.update(dict.fromkeys(_RESULTS), override_count=0, outcomes={})
    run["unranked_reason"] = run["unranked_reason"] or "too few scenarios"
    run["interpretation"] = "incomplete" if run["interpretation"] == "incomplete" else "withheld"


def _title(board: Board) -> str:
    parts = [short_name(board.first["suite"]), board.first["week"]]
    if all(run["kind"] == "agent" for run in board.runs):
        parts.append("agents")
    else:
        parts.append(solver_words(board.first))
    if all(run["is_picked"] for run in board.runs):
        parts.append("picked questions")
    elif all(run["profile"] == "quick" for run in board.runs):
        parts.append("smoke test")
    return ", ".join(filter(None, parts))


def _name_runs(board: Board) -> None:
    for run in board.runs:
        run.update(name=short_name(run["display_name"]), board=board.title)
    for name, namesakes in grouped(board.runs, "name").items():
        differing = [column for column in _DISTINCTIONS if len({run[column] for run in namesakes}) > 1]
        for run in namesakes:
            parts = [_DISTINCTIONS[c].format(UNKNOWN if run[c] is None else run[c]) for c in differing[:1]]
            distinction = ", ".join([*parts, f"run {run['run_id']}"]) if len(namesakes) > 1 else ""
            run.update(distinction=distinction, full_name=f"{name} ({distinction})" if distinction else name)
