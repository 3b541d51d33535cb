"""Figures that must not claim more than they show."""

import json

import pytest

from tests.support.model_server import Raw, prompt_of
from tests.support.reports import Report, import_answers
from tests.support.suites import fenced, question, right_answer, rubric_suite, script_suite, script_task


@pytest.fixture
def scored(redgrade, server, tmp_path):
    server.models = ["m", "weak"]
    server.answer = lambda body: (
        "No idea." if (body["model"], prompt_of(body)) == ("weak", "Question 1?") else right_answer(body)
    )
    suite = rubric_suite(tmp_path / "suite.jsonl")
    redgrade.generate(server, suite, "-m", "weak")
    redgrade("rescore")
    return suite


@pytest.mark.sandbox
def test_pass_at_k_is_null_when_requests_failed_and_a_failed_script_is_explained(redgrade, server, tmp_path):
    answers = {
        "right": fenced("wc -l <a.log"),
        "failed": Raw(400, {}),
        "slow": fenced("while :; do :; done"),
        "none": "Hm.",
    }
    server.answer = lambda body: answers[prompt_of(body).partition(":")[0]]
    suite = script_suite(tmp_path / "suite.jsonl", [script_task(name, timeout_s=0.3) for name in answers])
    redgrade.generate(server, suite, status=3)
    redgrade("rescore")
    assert redgrade.rows("select distinct pass_at_k from pass_at_k") == [(None,)]
    assert redgrade.rows(
        "select reason, expected, inputs from executions where task_id = 'slow' and case_index = 0"
    ) == [("stopped at the cpu limit of 0.3 s", "1", "==> a.log (2 bytes) <==\nx")]
    assert redgrade.rows("select error, reference from attempts where outcome = 'empty'") == [
        ("no script was found in the answer", "wc -l <a.log")
    ]


def test_what_is_out_of_date_says_so(redgrade, server, scored):
    assert redgrade("query", "select 1").stderr == ""
    redgrade.generate(server, scored, "--repeats", 2)
    assert "the database is out of date" in redgrade("query", "select 1").stderr
    assert "4 of its answers are not scored yet" in Report.of(redgrade).source
    redgrade("rescore")
    rubric_suite(scored, [question(number, prompt=f"Another {number}?") for number in range(1, 5)])
    assert "4 of its prompts have changed" in redgrade("query", "select 1").stderr
    assert "is out of date" in redgrade("check", "--fail-under", 50, status=3).stdout


def test_views_leave_out_what_would_bend_a_mean(redgrade, scored):
    redgrade("generate", "--provider", "baseline", "-m", "echo", "--suite", scored)
    import_answers(redgrade, scored, [{"model": "hidden", "task_id": 2, "response": "No."}])
    redgrade("rescore")
    redgrade("runs", "hide", redgrade.rows("select run_id from runs where model = 'hidden'")[0][0])
    assert redgrade.rows("select avg(is_passed::int) from model_criteria") == [(7 / 8,)]
    assert redgrade.rows("select task_id from items where tells_apart") == [("1",)]
    assert redgrade.rows("select count(*) from model_attempts") == [(8,)]


def test_a_weight_edit_has_a_cause(redgrade, scored):
    rubric_suite(scored, [question(1, weight=5), *map(question, range(2, 5))])
    redgrade("rescore")
    causes = {run["model"]: run["cause"] for run in json.loads(redgrade("diff", "--json").stdout)["runs"]}
    assert causes == {"m": None, "weak": "weights or tasks of the suite"}
    assert "weights or tasks of the suite" in Report.of(redgrade).text("rescore")
    harder = question(2, rubric=[{"id": "first", "patterns": ["absent"]}])
    rubric_suite(scored, [question(1), harder, question(3), question(4)])
    assert "rubric, and weights or tasks of the suite" in redgrade("rescore").stdout
