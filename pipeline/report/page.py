"""Fills the template."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path

import jinja2
from markupsafe import Markup

from pipeline.report import attempts, charts, choice, curves, plots, sections, wording
from pipeline.report.boards import RECENT_WEEKS, read_boards
from pipeline.report.verdicts import verdict
from pipeline.sql.connection import Database
from pipeline.terminal import printable

CHARTED_BOARDS = 12
PAIRS = 45

_FOLDER = Path(__file__).parent


def render_page(database: Database, run_ids: Sequence[str], include_heldout: bool, outdated: Mapping[str, str]) -> str:
    """Without run ids, every visible run. `outdated` says, by run, why its scores are out of date."""
    boards = read_boards(database, run_ids, include_heldout)
    runs = {run["run_id"]: run for board in boards for run in board.runs}
    # The one gate on held-out detail: every query for single attempts is given these ids only.
    detailed = [run_id for run_id, run in runs.items() if include_heldout or not run["is_heldout"]]
    chosen = choice.read_choice(database, boards)
    rescore = sections.read_rescore(database, runs, run_ids, detailed)
    leading = [*chosen.boards, *chosen.left_out]
    # The first screen's task sets, in its order, and then the others that no later week has replaced.
    current = leading + [board for board in boards if board not in leading and (run_ids or board.first["is_newest"])]
    charted = current[:CHARTED_BOARDS]
    script = Markup("\n").join(_static(f"{name}.js") for name in ("attempt", "address", "browser", "compare"))
    return _template().render(
        boards=boards,
        runs=runs,
        outdated={run_id: cause for run_id, cause in outdated.items() if run_id in runs},
        current=current,
        charted=charted,
        heat_maps=[sections.read_heat_map(database, board, include_heldout) for board in charted],
        standings=sections.read_standings(database, runs),
        choice=chosen,
        weeks=curves.read_weeks(database, [run["model"] for run in runs.values() if run_ids], include_heldout),
        levels=curves.read_levels(database, chosen.boards, include_heldout),
        rescore=rescore,
        attempts=attempts.read_attempts(database, runs, detailed, rescore.attempts),
        is_selection=bool(run_ids),
        is_private=any(runs[run_id]["is_heldout"] for run_id in detailed),
        is_withholding=len(detailed) < len(runs),
        style=_static("theme.css") + _static("layout.css"),
        script=script,
        script_hash=Markup(base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()),
    )


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_visible,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    filters = (wording.short_name, wording.points, wording.dollars, wording.duration, wording.counted, wording.listed)
    environment.filters |= {function.__name__: function for function in filters} | {"commas": "{:,}".format}
    environment.globals |= {"charts": charts, "wording": wording, "sections": sections, "verdict": verdict}
    limits = {"bytes": attempts.MAX_BYTES, "pairs": PAIRS, "models": choice.MOST_MODELS, "weeks": RECENT_WEEKS}
    environment.globals |= {"limits": attempts.LIMITS | limits, "plots": plots, "key_of": attempts.key_of}
    return environment.get_template("page.html")


def _visible(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _static(name: str) -> Markup:
    return Markup((_FOLDER / "static" / name).read_text(encoding="utf-8"))
