"""Runs with nothing left to derive are skipped, until anything that they depend on changes."""

import shutil

import pytest

from pipeline.runs import settled
from pipeline.suites.heldout.slots import Deriver
from tests.support.heldout import WEEK, build
from tests.support.model_server import Raw
from tests.support.suites import right_answer, rubric_suite


@pytest.fixture
def draws(redgrade, server, monkeypatch):
    """Of instances, since a week was answered and scored."""
    build(redgrade)
    server.answer = lambda body: "No idea."
    redgrade.generate(server, "heldout", "--week", WEEK)
    redgrade("rescore")
    drawn, draw = [], Deriver.draw
    monkeypatch.setattr(Deriver, "draw", lambda *arguments: drawn.append(arguments) or draw(*arguments))
    return drawn


def test_a_settled_week_is_not_derived_again(redgrade, server, draws):
    for number in range(2):
        redgrade.generate(server, rubric_suite(redgrade.root / "s.jsonl", 1), "--seed", number)
        redgrade("score")
    redgrade("cache", "compact")
    assert "1 cached" in redgrade("sanitize").stdout
    assert "0 scored, 3 cached" in redgrade("score").stdout
    assert "0 scored, 3 cached" in redgrade("rescore").stdout
    assert not draws


@pytest.mark.parametrize("change", ["code", "image", "lost scores", "damaged stamp", "more repeats"])
def test_a_change_unsettles_it(redgrade, server, draws, monkeypatch, change):
    if change == "code":
        monkeypatch.setattr(settled, "_code_hash", lambda: "a later release")
    elif change == "image":
        monkeypatch.setenv("REDGRADE_BASE_IMAGE", "localhost/another:1")
    elif change == "lost scores":
        shutil.rmtree(redgrade.root / "cache" / "derived" / "scores")
    elif change == "damaged stamp":
        (redgrade.root / "cache" / "derived" / "settled.json").write_text('{"runs": [')
    else:
        redgrade.generate(server, "heldout", "--week", WEEK, "--repeats", 2)
        draws.clear()
    redgrade("sanitize")
    assert draws
    assert "0 without a score" in redgrade("score").stdout


def test_an_answer_that_comes_late_is_scored(redgrade, server):
    options = ("knowledge", "--question-ids", "ad-01")
    server.answer = lambda body: Raw(400, {"error": "no"})
    redgrade.generate(server, *options, status=None)
    for _ in range(2):
        assert "0 scored, 0 cached, 1 without a score" in redgrade("score").stdout
    server.answer = lambda body: "No idea."
    redgrade.generate(server, *options)
    assert "1 scored, 0 cached, 0 without a score" in redgrade("score").stdout


def test_a_broken_old_suite_stops_no_other_run(redgrade, server):
    server.answer = right_answer
    old = rubric_suite(redgrade.root / "old.jsonl", 2, "old")
    redgrade.generate(server, old)
    old.write_text(old.read_text()[:-20])
    redgrade.generate(server, rubric_suite(redgrade.root / "new.jsonl", 3, "new"))
    warning = redgrade("rescore").stderr
    assert "stored copy" in warning and "old.jsonl, line 3" in warning
    assert redgrade.rows("select suite, score from summary order by all") == [("new", 100), ("old", 100)]
    assert "line 3" in redgrade.generate(server, old, status=2).stderr
