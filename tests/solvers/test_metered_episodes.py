"""Investigations as episodes, in real containers."""

import json

import pytest

from pipeline.store.snapshots import load_snapshot
from pipeline.store.workspace import Workspace
from tests.support.episodes import bash, player, submit
from tests.support.heldout import set_key
from tests.support.investigations import GUESS, SUITE, install

pytestmark = pytest.mark.sandbox


@pytest.fixture(autouse=True)
def _one_kind(redgrade, monkeypatch):
    set_key(redgrade)
    install(monkeypatch, GUESS, alone=True)


def test_the_container_holds_no_truth_and_cannot_refill_the_meter(redgrade, server):
    places = "/sandbox /tmp /run /home /dev/shm /usr/local/bin /proc/[0-9]*/environ /proc/[0-9]*/cmdline"
    search = f"grep -rhaoE -D skip '[0-9a-f]{{16,64}}' {places} 2>/dev/null | sort -u"
    at_once = "for n in 1 2 3 4 5 6; do query next >reply$n & done; wait; cat reply?"
    again = "cp $(command -v query) mine; rm reply?; ./mine next; query reset; query budget"
    server.answer = player(bash(search), bash(at_once), bash(again), submit("none"))
    redgrade.generate(server, *SUITE[1:], "--levels", 8)
    redgrade("rescore")
    workspace = Workspace(redgrade.root)
    truth = load_snapshot(workspace, workspace.runs.all()[0].snapshot).tasks[0].cases[0].truth
    (found, ended), (spent, _), (after, _), _ = redgrade.rows("select output, ended from turns order by turn_index")
    assert ended == "exit" and not any(secret in found for secret in (truth["seed"], *truth["answer"]))
    assert spent.count('"secret"') == 2 and spent.count('"error"') == 4
    assert [json.loads(line)["left"] for line in after.splitlines()] == [0, 0, 0]
    assert sum(secret in json.dumps(server.chats) for secret in truth["answer"]) == 2


def test_the_count_is_right_after_a_resume(redgrade):
    play = ("play", *SUITE, "--task", "guess-5", "--quiet")
    redgrade(*play, stdin="query next >first; query next >>first\n")
    shown = redgrade(*play, stdin="cat first; query next\n").stdout
    replies = [json.loads(line) for line in shown.splitlines() if line.startswith("{")]
    assert [reply["left"] for reply in replies] == [5, 4, 3]
    redgrade(*play, stdin=f"submit {' '.join(reply['secret'] for reply in replies)}\n")
    assert redgrade.rows("select queries, score from attempts") == [(3, 37.5)]


def test_the_report_shows_the_share_of_the_budget_spent(redgrade, server):
    server.answer = player(bash("query next"), submit("none"))
    redgrade.generate(server, *SUITE[1:], "--levels", "1,8")
    redgrade("rescore")
    redgrade("report", "--include-heldout")
    page = (redgrade.root / "reports" / "report.html").read_text()
    assert '"Queries, % of budget" class="figure">31.' in page
    assert "# Your shell" in page  # the briefing as it was sent, and not the task's bare prompt
