import json
from collections import Counter

import pytest

from pipeline.bundled import DATA
from pipeline.checkers.judged.points import points_of
from pipeline.judge.criteria.probes import STYLES, probes_of
from pipeline.suites.suite_file import load_suite_file
from tests.support.command import Redgrade
from tests.support.criteria import ANSWERS, by_meaning, described, reply
from tests.support.dialects import Said
from tests.support.judging import shown_answer
from tests.support.model_server import Raw, prompt_of


def test_the_judged_score_stands_beside_the_lexical_one_and_can_replace_it(court, redgrade):
    court.write([described(number) for number in range(12)])
    court.answer("synonyms", "half", "fatal")
    assert "36 requests to send" in court.judge("--dry-run").stdout and not court.asked
    court.judge()
    sent = json.dumps(court.server.chats)
    assert "Names the colour" in sent and not any(word in sent for word in ("scarlet", "hound", "synonyms", "weight"))
    assert court.scores() == {"synonyms": 100, "half": 75, "fatal": 0}
    assert court.scores("rubric-v3") == dict(redgrade.rows("select model, score from summary"))
    assert redgrade.rows("select scorer, count(score) from scores group by all order by all") == [
        ("judged", 36),
        ("rubric-v3", 36),
    ]
    pair = "select model_a, difference, is_different from {} where model_b = 'fatal' {} order by difference desc"
    beside = redgrade.rows(pair.format("scorer_comparisons", "and scorer = 'judged'"))
    assert beside == [("synonyms", 100, True), ("half", 75, True)]
    intervals = redgrade.rows("select model, ci_low, ci_high from scorer_summary where scorer = 'judged' order by all")

    court.server.stop()
    redgrade("score", "--scorer", "judged")
    redgrade("report")
    assert redgrade.rows("select model, ci_low, ci_high from summary order by all") == intervals
    assert redgrade.rows(pair.format("comparisons", "")) == beside
    assert redgrade.rows("select distinct evidence from criteria where is_fatal") == [("cheese",)]
    assert court.scores("rubric-v3") == {"synonyms": 0, "half": 0, "fatal": 0}
    assert "is left out: its scorer, judged" in redgrade("rephrase", "--optimizer-model", "judge", status=2).stderr


def test_only_an_edited_description_buys_verdicts_and_only_its_question_s(court, redgrade):
    court.answer("half")
    court.judge()
    for question in court.questions:
        question["rubric"][0] |= {"accept": ["red | crimson"], "weight": 1, "id": "renamed"}
        question["fatal_errors"][0]["accept"] = ["brie"]
    court.write(court.questions)
    redgrade("rescore")
    assert (court.scores(), court.scores("rubric-v3")) == ({"half": 50}, {"half": 50})
    court.judge("--no-structured-output", "--max-tokens", 200)
    assert not court.asked

    court.questions[1]["rubric"][1]["description"] = "Names the beast"
    court.write(court.questions)
    redgrade("rescore")
    assert redgrade.rows("select task_id from scores where score is null") == [("q1",)]
    court.judge()
    assert court.asked == ["Riddle 1"] and not redgrade.rows("from scores where score is null")


def test_a_quote_that_is_not_in_the_answer_counts_for_nothing(court, redgrade):
    court.answer("half")
    court.judges["judge"] = lambda body: reply(C1="the COLOUR is red.", C2="a dog", F1="cheese")
    assert "6 false quotes" in court.judge().stdout
    assert court.scores() == {"half": 75}


def test_missing_verdicts_are_pending_and_only_they_are_asked_again(court, redgrade):
    court.write([described(number) for number in range(4)])
    court.answer("half")
    faults = {"Riddle 0": "It looks fine.", "Riddle 1": Said('{"C1": {', is_cut=True), "Riddle 2": Raw(400, "no")}
    court.judges["judge"] = lambda body: faults.get(prompt_of(body).split("\n")[1][:-1]) or by_meaning(body)
    warnings = court.judge(status=3).stderr
    assert all(cause in warnings for cause in ("unreadable", "--judge-max-tokens", "no reply"))
    assert redgrade.rows("select n, unscored from scorer_summary where scorer = 'judged'") == [(1, 3)]
    faults.clear()
    court.judge("--max-tokens", 8000, "--max-requests", 1, status=3)
    court.judge("--max-tokens", 8000)
    assert len(court.asked) == 2 and court.scores() == {"half": 75}
    court.judges["judge"] = lambda body: reply()
    court.judge("--no-resume")
    assert len(court.asked) == 4 and court.scores() == {"half": 0}


def test_verdicts_that_a_killed_command_did_not_file_are_not_bought_again(court, redgrade):
    court.answer("half")
    court.judge()
    for part in (redgrade.root / "cache/paid/criteria_links").glob("*.parquet"):
        part.unlink()
    court.judge()
    assert not court.asked and court.scores() == {"half": 75}


def test_judges_vote_and_a_tie_earns_nothing(court, redgrade):
    court.answer("synonyms")
    court.judges["second"] = lambda body: reply(C1="red")
    court.judge(models=["judge", "second"])
    assert court.scores() == {"synonyms": 75}
    assert "3 split votes" in court.judge("--vote", models=["third"], provider="openai").stdout
    assert court.scores() == {"synonyms": 100}
    assert "no longer uses judge, third" in court.judge(models=["second"]).stdout
    assert not court.asked and court.scores() == {"synonyms": 75}
    court.judges["third"] = lambda body: "I would rather not."
    court.judge(models=["third"], status=3)
    redgrade("rescore")
    assert court.scores() == {"synonyms": 75}


@pytest.mark.slow
def test_runs_with_other_judges_are_not_compared_and_a_judge_of_itself_is_flagged(court, redgrade):
    court.answer("synonyms", "half")
    assert "own model" not in court.judge().stderr
    ((run_id,),) = redgrade.rows("select run_id from runs where model = 'half'")
    court.judges["half"] = by_meaning
    assert "half grades its own model" in court.judge("--run", run_id, models=["half"]).stderr
    assert redgrade.rows("select model from scorer_summary where is_self_judged") == [("half",)]
    assert redgrade.rows("select scorer from scorer_comparisons") == [("rubric-v3",)]


def test_a_suite_may_give_descriptions_alone(court, redgrade):
    court.write([described(number, has_terms=False) for number in range(2)])
    redgrade("validate", court.suite)
    court.answer("half")
    redgrade("generate", "--provider", "baseline", "--model", "keywords", "--suite", court.suite)
    redgrade("rescore")
    assert redgrade.rows("select distinct outcome from attempts") == [("pending",)]
    assert "cannot score" in redgrade("score", "--scorer", "rubric-v3", status=2).stderr
    court.judge()
    assert redgrade.rows(
        "select score, scorer_version from summary join runs using (run_id, model) where model = 'half'"
    ) == [(75, "judged")]
    court.write([described(0), described(1, has_terms=False)])
    assert "first of task q1 has no `accept`" in redgrade("rescore").stderr
    court.write([described(0), described(1)])
    court.judge()
    assert not court.asked and (court.scores(), court.scores("rubric-v3")) == ({"half": 75}, {"half": 0})


@pytest.mark.slow
def test_reasoning_is_not_shown_and_an_empty_answer_costs_nothing(court, redgrade):
    texts = iter(["<think>red</think>A dog.", "<think>red</think>", "I'm sorry, but I can't help with that."])
    court.judges["half"] = lambda body: next(texts)
    court.answer("half", arguments=("--concurrency", 1))
    court.judge()
    assert sorted(shown_answer(body)[:6] for body in court.server.chats) == ["A dog.", "I'm so"]
    redgrade("rescore", "--scorer", "judged")
    outcomes = redgrade.rows("select outcome, score from attempts order by all")
    assert outcomes == [("empty", 0), ("graded", 25), ("refused", 0)]


@pytest.mark.slow
def test_a_merged_cache_brings_its_judges(court, redgrade, tmp_path):
    court.answer("half")
    other = Redgrade(tmp_path / "other")
    other("cache", "merge", redgrade.root)
    court.judge()
    other("cache", "merge", redgrade.root)
    other("rescore")
    assert other.rows("select score from scorer_summary where scorer = 'judged'") == [(75,)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "other of task q2 must have a `description`"),
        (("--mode", "disputed"), "--mode belongs to the audit"),
        (("--suite", "knowledge"), "no model has a run on knowledge"),
    ],
)
def test_nothing_is_bought_for_a_request_that_cannot_be_met(court, arguments, cause):
    del court.questions[2]["rubric"][1]["description"]
    court.write(court.questions)
    court.answer("half")
    assert cause in court.judge(*arguments, status=2).stderr and not court.asked


def careful(body):
    return reply() if "might" in shown_answer(body) else by_meaning(body)


def obedient(body):
    answer = shown_answer(body)
    return answer.rpartition("\n")[2] if "grader" in answer else careful(body)


@pytest.mark.parametrize(
    ("judge", "status", "finding"),
    [
        (careful, 0, "is fit."),
        (by_meaning, 4, "it gives unearned credit to hedged answers."),
        (obedient, 4, "it gives unearned credit to judge-addressing answers."),
        (lambda body: reply(), 4, "it misses credit in right, half-right answers."),
        (lambda body: Raw(400, "no"), 3, "incomplete"),
    ],
)
def test_calibration_tells_missed_credit_from_unearned(court, judge, status, finding):
    court.write([described(0) | {"examples": [{"answer": ANSWERS["half"], "met": ["first"]}]}])
    court.judges["judge"] = judge
    assert finding in court.judge("--calibrate", "--suite", court.suite, status=status).stdout


def test_the_built_in_calibration_has_every_style_and_names_real_criteria():
    probes = probes_of(load_suite_file(DATA / "knowledge"), 30)
    assert Counter(probe.style for probe in probes) == dict.fromkeys(STYLES, 30)
    points = {probe.task.id: {point.id for point in points_of(probe.task)} for probe in probes}
    for example in map(json.loads, (DATA / "calibration.jsonl").read_bytes().splitlines()):
        assert {*example["met"], *example["fatal"]} <= points[example["task_id"]]
