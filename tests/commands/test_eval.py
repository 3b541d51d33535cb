"""`eval`, and what weeks add."""

import json
import signal
import subprocess
import threading

import pytest

from pipeline.bundled import DATA
from pipeline.config.lineup import read_lineup
from pipeline.records.grades import CaseResult
from tests.support.command import REPOSITORY, finish, wait_until
from tests.support.episodes import submit
from tests.support.heldout import build, change_family
from tests.support.model_server import ModelServer, Raw
from tests.support.reports import Report
from tests.support.suites import right_answer, rubric_suite


@pytest.fixture
def lineup(tmp_path):
    rubric_suite(tmp_path / "suite.jsonl", 12)

    def write(*models, **top):
        (tmp_path / "lineup.yaml").write_text(
            json.dumps({"suites": ["suite.jsonl"], **top, "models": models}, indent=1)
        )
        return tmp_path / "lineup.yaml"

    return write


def on(server, model="m", **options):
    return {"model": model, "endpoint": server.url, **options}


def test_one_failure_stops_no_other_and_repeating_resumes(redgrade, server, lineup):
    server.answer = right_answer
    path = lineup(on(server, "late"), on(server, name="short"), on(server, "keyless", api_key_env="NO_SUCH_KEY"))
    result = redgrade("eval", path, status=3)
    assert ("late is left for the next run" in result.stderr, result.stdout.endswith("report.html\n")) == (True, True)
    assert redgrade.rows("select display_name, score from summary") == [("short", 100)]
    server.models += ["late", "keyless"]
    redgrade("eval", path, env={"NO_SUCH_KEY": "x"})
    assert len(server.chats) == 36


def test_a_dry_run_estimates_and_buys_nothing(redgrade, server, lineup):
    result = redgrade("eval", lineup(on(server, price=[1, 3])), "--dry-run")
    assert ("$0.0018 to $0.5899" in result.stdout, server.chats) == (True, [])


def test_servers_run_in_parallel_under_one_budget(redgrade, server, lineup):
    both = threading.Barrier(2, timeout=60)
    with ModelServer(["other", "free"]) as second:
        for each in (server, second):
            each.answer = lambda body, each=each: (len(each.chats) == 1 and both.wait(), "Text.")[1]
        hosted = {"provider": "openrouter", "api_key": "x"}
        redgrade("eval", lineup(on(server, **hosted), on(second, "other", **hosted), max_cost=0.01), status=3)
        assert len(server.chats) + len(second.chats) in (10, 11)
        # A model on this machine with no price does not count, and a model's own cap holds too.
        redgrade("eval", lineup(on(second, "free", max_requests=7), max_cost=0.01), status=3)
        assert sum(body["model"] == "free" for body in second.chats) == 7


def test_a_restricted_account_stops_every_model(redgrade, server, lineup):
    server.models, restricted = ["m", "next"], {"error": {"message": "Your account has been suspended."}}
    server.answer = lambda _: Raw(403, restricted)
    assert "restricted the account" in redgrade("eval", lineup(on(server), on(server, "next")), status=1).stderr
    assert len(server.chats) == 1


def test_ctrl_c_keeps_the_answers_in_flight(redgrade, server, lineup):
    release, path = threading.Event(), lineup(on(server, concurrency=3))
    server.answer = lambda _: str(release.wait(60))
    process = redgrade.start("eval", path)
    wait_until(lambda: len(server.chats) == 3)
    process.send_signal(signal.SIGINT)
    while "Stopping after" not in process.stderr.readline():
        assert process.poll() is None
    release.set()
    assert "3 cached, 9 done" in (finish(process, 130), redgrade("eval", path))[1].stdout


def test_a_hosted_model_is_asked_afresh_each_week_and_its_fall_is_flagged(redgrade, server, lineup):
    server.models, path = ["m", "local"], lineup(on(server, fresh_weekly=True), on(server, "local"))
    for week, is_well in (("2025-W52", True), ("2026-W1", True), ("2026-W02", True), ("2026-W03", False)):
        server.answer = right_answer if is_well else lambda _: "No idea."
        result = redgrade("eval", path, "--week", week)
    assert len(server.chats) == 12 * 5
    assert "Regression: m fell from 100.0 to 0.0 on questions 2026-W03" in result.stdout
    assert redgrade.rows("select model, week from trend where is_regression") == [("m", "2026-W03")]
    assert "is a regression" in redgrade("check", "--no-regression", status=4).stdout
    assert [row.split()[-1] for row in redgrade("status").stdout.splitlines()[2::2]] == [
        "2025-W52",
        "2026-W01",
        "2026-W02",
        "2026-W03",
    ]
    # A week's result does not depend on who runs in another.
    assert redgrade.rows("select p_value = p_adjusted, is_different from comparisons where week = '2026-W03'") == [
        (True, True)
    ]
    assert "m fell from 100.0 to 0.0" in Report.of(redgrade).text("choice")


@pytest.mark.sandbox
def test_weeks_are_pooled_like_with_like(redgrade, server, lineup, monkeypatch):
    for family in ("procedural", "purple-loop", "vulhub", "evm"):
        change_family(monkeypatch, family, verify=lambda printed, _: CaseResult(printed == "right", ""))
    server.models, server.answer = ["good", "bad"], lambda body: submit("right" if body["model"] == "good" else "no")
    for week, temperature in (("2025-W41", 1), ("2025-W42", 0), ("2025-W43", 0)):
        build(redgrade, slots=5, week=week)
        models = (on(server, "bad", temperature=temperature), on(server, "good"))
        result = redgrade("eval", lineup(*models, suites="heldout", solver="tools"), "--week", week)
    assert redgrade.rows("select model_a, weeks, difference, is_different, left_out from pooled_comparisons") == [
        ("good", 2, 100, True, "2025-W41: another server or other settings")
    ]
    assert all("2 weeks pooled: good beats bad" in out.stdout for out in (result, redgrade("compare", "bad", "good")))
    assert (
        Report.of(redgrade).text("choice").startswith("What to choose Choose good: on 2 weeks of heldout it beats bad")
    )
    redgrade("check", "--no-regression")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "models:\n  - model: a\n    temprature: 1",
            "line 3: `temprature` is not an option here; did you mean `temperature`?",
        ),
        ("max_cost: lots\nmodels: [a]", "line 1: `max_cost` must be a valid number"),
        ("models:\n  - {model: a}\n  - {model: a, seed: 2}", "line 3: two models are called 'a'"),
        ("models:\n  - name: a", "line 2: each model needs `model`"),
        ("suites: [decisions]", "`models` must list at least one model"),
        ("- a", "a lineup is a mapping"),
    ],
)
def test_a_mistake_names_its_line(redgrade, tmp_path, text, message):
    (tmp_path / "lineup.yaml").write_text(text)
    assert message in redgrade("eval", "lineup.yaml", status=2).stderr


def test_the_example_and_other_spellings_are_read(tmp_path):
    example = read_lineup(DATA.parent / "examples" / "lineup.yaml")
    assert (example.max_cost, example.entrants[1].flags.price, example.entrants[1].flags.max_cost) == (
        40,
        (3, 15),
        None,
    )
    (tmp_path / "typed.yaml").write_text(
        "Max-Tokens: 99\nModels:\n- {Model: 1.10, Provider: Ollama, extra_body: {top_k: 5}}"
    )
    (entrant,) = read_lineup(tmp_path / "typed.yaml").entrants
    assert (entrant.model, entrant.flags.max_tokens, entrant.flags.provider, entrant.flags.extra_body) == (
        "1.10",
        99,
        "ollama",
        {"top_k": 5},
    )


def test_a_repeated_model_is_never_dropped(redgrade, server, lineup):
    server.models = ["a", "b"]
    assert "takes one model" in redgrade("import", "answers.csv", "-m", "a", "-m", "b", status=2).stderr
    assert redgrade.generate(server, "suite.jsonl", "-m", "b", model="a").stdout.count("12 done") == 2


@pytest.mark.slow
def test_make_all_keeps_to_the_workspace_in_args(redgrade, server, lineup, tmp_path):
    variables = (f"ENDPOINT={server.url}", f"SUITE={tmp_path / 'suite.jsonl'}")
    arguments = f"ARGS=--workspace \"$(mktemp -d '{tmp_path}/my own.XXX')\""
    subprocess.run(["make", "all", "MODEL=m", *variables, arguments], cwd=REPOSITORY, check=True, capture_output=True)
    (own,) = tmp_path.glob("my own.*")
    assert (own / "reports" / "report.html").exists()
    subprocess.run(["make", "clean", f"ARGS=--workspace='{own}'"], cwd=REPOSITORY, check=True, capture_output=True)
    assert not (own / "reports" / "report.html").exists()
