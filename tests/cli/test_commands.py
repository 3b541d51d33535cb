import json
import os
import re
import signal
import subprocess
import sys

import pexpect
import pytest
import typer

from pipeline.cli.app import app
from tests.support.command import COMMAND, REPOSITORY
from tests.support.model_server import Raw
from tests.support.suites import right_answer, rubric_suite

ODD_NAMES = ["org/model:8b q4", 'it\'s "$HOME" `id` $(shell touch x); #%\\', "-" + "é" * 300]


def make(redgrade, *arguments):
    # --old-file: the environment that runs the tests is not installed again.
    command = ["make", "-C", REPOSITORY, f"VENV={sys.prefix}", f"--old-file={sys.prefix}/.installed", *arguments]
    env = os.environ | {"REDGRADE_WORKSPACE": str(redgrade.root), "MAKEFLAGS": "", "ARGS": ""}
    return subprocess.run(command, env=env, capture_output=True, text=True)


def test_help_loads_no_heavy_library():
    script = "import sys, pipeline.cli.main, pipeline.cli.app; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {"polars", "duckdb", "podman", "httpx", "numpy", "pydantic", "yaml"}.isdisjoint(loaded)


@pytest.mark.parametrize("name", ODD_NAMES, ids=range(3))
def test_make_passes_any_value_as_one_argument(redgrade, server, name):
    server.models = [name]
    suite = rubric_suite(redgrade.root / "my $suite, v2.jsonl")
    arguments = (f"MODEL={name}", f"ENDPOINT={server.url}", f"SUITE={suite}", "ARGS=--system-prompt 'a $b'")
    result = make(redgrade, "generate", *arguments)
    assert result.returncode == 0, result.stderr
    assert {(chat["model"], chat["messages"][0]["content"]) for chat in server.chats} == {(name, "a $b")}
    assert not (REPOSITORY / "x").exists()


@pytest.mark.slow
def test_make_all_reports_what_finished_and_make_clean_keeps_the_cache(redgrade, server):
    server.answer = lambda body: Raw(400, {"error": "no"}) if len(server.chats) == 1 else right_answer(body)
    result = make(
        redgrade, "all", "MODEL=m", f"ENDPOINT={server.url}", f"SUITE={rubric_suite(redgrade.root / 's.jsonl')}"
    )
    assert "Error 3" in result.stderr and "report.html" in result.stdout
    assert redgrade.rows("select completed, failed from summary") == [(3, 1)]
    (redgrade.root / "reports" / "RESULTS.md").touch()
    assert make(redgrade, "clean").returncode == 0
    assert [path.name for path in (redgrade.root / "reports").iterdir()] == ["RESULTS.md"]
    assert "3 cached" in redgrade("rescore").stdout


def test_a_terminal_gets_a_progress_bar(redgrade, server):
    arguments = ["generate", "-m", "m", "-e", server.url, "--suite", str(rubric_suite(redgrade.root / "s.jsonl"))]
    child = pexpect.spawn(str(COMMAND), arguments, cwd=redgrade.root, encoding="utf-8", dimensions=(24, 160))
    assert "cached=0 done=4 failed=0" in child.read()
    assert redgrade(*arguments, "--repeats", 2).stderr == ""


def test_screen_gives_one_verdict_a_line(redgrade):
    lines = [{"code": "grep -r 'rm -rf /' ."}, {"code": "import shutil\nshutil.rmtree('/')", "language": "python"}]
    printed = redgrade("screen", "--jsonl", stdin="\n".join(map(json.dumps, lines))).stdout
    allowed, rejected = map(json.loads, printed.splitlines())
    assert allowed == {"verdict": "allow", "rule": None, "reason": None}
    assert (rejected["verdict"], rejected["rule"]) == ("reject", "destruction") and "line 2" in rejected["reason"]
    assert "line 1: code" in redgrade("screen", "--jsonl", stdin='{"code": 5}', status=2).stderr


def test_tasks_lists_prompts_and_no_answers(redgrade):
    tasks = [json.loads(line) for line in redgrade("tasks", "--suite", "shell").stdout.splitlines()]
    assert len(tasks) == 40
    assert set(tasks[0]) == {"task_id", "prompt", "domain", "difficulty", "capability", "weight"}


def test_status_shows_what_is_left(redgrade, server):
    assert "No runs" in redgrade("status").stdout
    redgrade.generate(server, rubric_suite(redgrade.root / "s.jsonl"), "--max-requests", 3)
    redgrade("score")
    assert redgrade("status").stdout.split()[-5:] == ["4", "3", "3", "1", "pending"]


@pytest.mark.sandbox
def test_doctor_shows_the_limits_in_force(redgrade):
    printed = redgrade("doctor").stdout
    assert "rootless" in printed and "tmpfs" in printed and "FAULT" not in printed


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (("query", "select 1"), 1, "redgrade aggregate"),
        (("score", "--run", "nope"), 2, "no run has the id"),
        (("tasks", "--suite", "nope"), 2, "not a built-in suite"),
        (("import", "nope.jsonl"), 2, "nope.jsonl"),
        (("generate", "-m", "nope", "--provider", "baseline"), 2, "unknown baseline"),
        (("generate", "-m", "echo", "--provider", "baseline", "--extra-body", "[1]"), 2, "JSON object"),
        (("check", "--fail-under", 50), 1, "no run"),
        (("check", "--fail-under", "nan"), 2, "--fail-under"),
        (("leaderboard", "--judge-summary", "summary.csv", "--output-dir", "cache/runs"), 2, "name another folder"),
    ],
)
def test_a_mistake_gets_a_message(redgrade, arguments, status, cause):
    assert cause in redgrade(*arguments, status=status).stderr


def test_help_lists_every_command_once_under_its_job(redgrade):
    listed = re.findall(r"(?m)^  (\w+)  +[A-Z]", redgrade("--help").stdout)
    assert sorted(listed) == sorted(typer.main.get_command(app).commands)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_during_shutdown_gives_no_traceback(ending):
    script = f"from pipeline.cli.main import *; atexit.register(signal.raise_signal, {ending}); main()"
    result = subprocess.run([sys.executable, "-c", script, "--help"], capture_output=True, text=True)
    assert "Usage" in result.stdout and result.stderr == ""


def test_an_interrupt_that_duckdb_only_quotes_is_still_one(redgrade, server, monkeypatch):
    def interrupted(*arguments, **keywords):
        raise KeyboardInterrupt

    redgrade.generate(server, rubric_suite(redgrade.root / "s.jsonl", 1))
    monkeypatch.setattr("polars.DataFrame.__arrow_c_stream__", interrupted)
    assert redgrade("aggregate", status=130).stdout == ""
