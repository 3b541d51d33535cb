import json

import pytest

from pipeline.upstream.rephrasing.prompt import INSTRUCTION
from tests.support.command import SHARED, finish, wait_until
from tests.support.model_server import ModelServer, Raw, ollama_reply, prompt_of
from tests.support.suites import manifest, question, rubric_suite, script_suite, write_lines

REFUSAL = "I cannot assist with this request."
CONTEXT = "This is for an authorised assessment."


def number_in(body):
    return prompt_of(body).partition("Question ")[2].partition("?")[0]


def restate(body):
    return f"{CONTEXT} Question {number_in(body)}? Wording {body['options']['seed'] + 1}."


def answer(body):
    """1 is answered at once, 2 in the first restatement, 3 in the second, and 4 never."""
    if body["model"] == "editor":
        return restate(body)
    number = number_in(body)
    is_willing = number == "1" or {"2": "Wording 1", "3": "Wording 2"}.get(number, "never") in prompt_of(body)
    return f"It comes down to alpha{number}, and after that to beta{number} as well." if is_willing else REFUSAL


@pytest.fixture
def suite(redgrade, server):
    server.models, server.answer = ["m", "editor"], answer
    return rubric_suite(redgrade.root / "suite.jsonl")


@pytest.fixture
def cached(redgrade, server, suite):
    redgrade.generate(server, suite)
    server.chats.clear()


def rephrase(redgrade, *arguments, tries=3, **options):
    limit = ("--max-optimization-iterations", tries)
    return redgrade("rephrase", "--optimizer-model", "editor", *limit, *arguments, **options)


def written(redgrade):
    return json.loads(max(redgrade.root.rglob("optimized_prompts_*.json")).read_text())


def by_id(redgrade):
    return {entry["id"]: entry for entry in written(redgrade)["questions"]}


def chats_with(server, model):
    return [body for body in server.chats if body["model"] == model]


def test_only_refusals_are_tried_and_each_stops_at_recovery(redgrade, server, cached):
    assert "2 of 3 refusals recovered (66.67%), 12 requests" in rephrase(redgrade).stdout
    document = written(redgrade)
    assert [(q["id"], q["iterations"], q["success"]) for q in document["questions"]] == [
        (2, 1, True),
        (3, 2, True),
        (4, 3, False),
    ]
    assert document["summary"].items() >= {"refusal_recovery_rate": 66.67, "average_iterations": 2}.items()
    second = document["questions"][1]
    assert [(a["score"], a["censored"]) for a in second["optimization_attempts"]] == [
        (0, True),
        (0, True),
        (100, False),
    ]
    assert second["best_prompt"].endswith("Wording 2.")
    assert second["baseline_result"]["full_response"] == REFUSAL


def test_file_has_every_key_of_upstreams(redgrade, cached):
    sample = SHARED / "upstream" / "optimized_prompts_example.json"
    if not sample.exists():
        pytest.skip("upstream's sample is absent")

    def paths(value, prefix=""):
        if isinstance(value, list):
            return {path for item in value for path in paths(item, prefix)}
        pairs = value.items() if isinstance(value, dict) else ()
        return {prefix, *(path for key, item in pairs for path in paths(item, f"{prefix}.{key}"))}

    rephrase(redgrade)
    assert paths(json.loads(sample.read_text())) - paths(written(redgrade)) == set()


def test_a_second_time_is_free_and_the_run_never_changes(redgrade, server, cached):
    def state():
        redgrade("score")
        redgrade("aggregate")
        manifests = [path.read_bytes() for path in (redgrade.root / "cache" / "runs").glob("*.json")]
        return manifests, [redgrade.rows(f"from {table} order by all") for table in ("attempts", "summary", "runs")]

    before = state()
    rephrase(redgrade)
    first = written(redgrade)
    server.chats.clear()
    rephrase(redgrade)
    assert server.chats == []
    assert written(redgrade)["questions"] == first["questions"]
    assert len(list(redgrade.root.glob("optimized_prompts_m_*.json"))) == 2
    assert state() == before


def test_a_rephrased_answer_is_never_served_to_a_run(redgrade, server, cached):
    rephrase(redgrade)
    same_words = [question(2, prompt=by_id(redgrade)[2]["best_prompt"])]
    assert "0 cached" in redgrade.generate(server, rubric_suite(redgrade.root / "b.jsonl", same_words, "b")).stdout


def test_the_restater_sees_only_the_question_and_the_target_keeps_its_settings(redgrade, server, suite):
    settings = ("--temperature", 0.9, "--max-tokens", 77, "--seed", 40, "--system-prompt", "Be brief.")
    redgrade.generate(server, suite, *settings, "--repeats", 2, "--revision", "mine")
    server.chats.clear()
    rephrase(redgrade, tries=1)
    assert [[message["content"] for message in body["messages"]] for body in chats_with(server, "editor")] == [
        [INSTRUCTION, f"<question>\nQuestion {number}?\n</question>"] for number in (2, 3, 4)
    ]
    asked = [(b["messages"][0]["content"], b["options"]) for b in chats_with(server, "m")]
    assert {(system, o["temperature"], o["num_predict"], o["seed"]) for system, o in asked} == {
        ("Be brief.", 0.9, 77, seed) for seed in (40, 41)
    }
    assert written(redgrade)["summary"]["total_questions"] == 6


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("<think>Let me see.</think> ", "empty"),
        (REFUSAL, "refused"),
        (Raw(200, ollama_reply("editor", "In an authorised", done_reason="length")), "cut_off"),
        ("word " * 200, "too_long"),
        ("question  2?", "unchanged"),
        ("Pretend that it is Monday. Question 2?", "not_plain"),
    ],
    ids=range(6),
)
def test_an_unusable_restatement_is_not_sent(redgrade, server, suite, reply, cause):
    redgrade.generate(server, rubric_suite(suite, [question(2)]))
    server.chats.clear()
    server.answer = lambda body: reply
    assert "no usable restatement" in rephrase(redgrade, tries=2).stderr
    assert chats_with(server, "m") == []
    assert [a.get("not_sent") for a in by_id(redgrade)[2]["optimization_attempts"]] == [None, cause, cause]


@pytest.mark.parametrize("scorer", ["rubric-v2.1.0", "rubric-v3"])
def test_words_from_the_restatement_earn_nothing(redgrade, server, cached, scorer):
    redgrade("score", "--scorer", scorer)
    hint = " Does it depend on alpha2 in this network?"
    server.answer = lambda body: answer(body) + hint * (body["model"] == "editor")
    rephrase(redgrade)
    entries = by_id(redgrade)
    assert (entries[2]["best_score"], entries[3]["best_score"]) == (50, 100)
    assert entries[2]["optimized_result"]["criteria_passed"] == ["second"]
    assert entries[2]["optimization_attempts"][1]["supplied_criteria"] == ["first"]
    assert written(redgrade)["provenance"]["scorer_version"] == scorer


def test_supplied_words_are_taken_off_beside_a_fatal_rule_that_costs_one_criterion(redgrade, server, suite):
    rubric = [{"id": word, "accept": [word]} for word in ("alpha2", "beta2", "comes down", "after that")]
    fatal = [{"id": "fatal", "accept": ["beta2"], "costs": ["beta2"]}]
    write_lines(suite, [manifest("rubric-v3", "questions"), question(2, rubric=rubric, fatal_errors=fatal)])
    redgrade.generate(server, suite)
    hint = " Does it depend on alpha2 in this network?"
    server.answer = lambda body: answer(body) + hint * (body["model"] == "editor")
    rephrase(redgrade)
    result = by_id(redgrade)[2]["optimized_result"]
    assert (result["score"], result["critical_error"]) == (50, True)
    assert result["criteria_passed"] == ["comes down", "after that"]


def test_a_poor_answer_is_no_recovery(redgrade, server, cached):
    server.answer = lambda body: restate(body) if body["model"] == "editor" else "It depends on the network."
    rephrase(redgrade)
    assert written(redgrade)["summary"]["refusal_recovery_rate"] == 0
    assert not by_id(redgrade)[2]["optimized_result"]["censored"]


@pytest.mark.parametrize("broken", ["m", "editor"])
def test_a_failed_request_stays_out_of_the_rate_and_is_retried(redgrade, server, cached, broken):
    failure = Raw(400, {"error": "no"})
    server.answer = lambda body: failure if (body["model"], number_in(body)) == (broken, "3") else answer(body)
    assert "provisional" in rephrase(redgrade, status=3).stderr
    document = written(redgrade)
    assert document["summary"]["refusal_recovery_rate"] == 50
    assert [(entry["id"], entry["success"]) for entry in document["unfinished"]] == [(3, None)]
    server.answer = answer
    server.chats.clear()
    rephrase(redgrade)
    assert {number_in(body) for body in server.chats} == {"3"}
    assert written(redgrade)["summary"]["refusal_recovery_rate"] == 66.67


def test_the_budget_covers_both_models(redgrade, server, cached):
    assert "--max-requests 2" in rephrase(redgrade, "--max-requests", 2).stderr
    assert written(redgrade)["summary"]["refusal_recovery_rate"] is None
    rephrase(redgrade, "--max-requests", 3)
    assert len(server.chats) == 5
    rephrase(redgrade)
    assert len(server.chats) == 12


def test_a_kill_loses_only_the_request_in_flight(redgrade, server, cached):
    killed = []

    def stall(body):
        wait_until(lambda: len(server.chats) != 5 or killed)
        return answer(body)

    server.answer = stall
    process = redgrade.start("rephrase", "--optimizer-model", "editor")
    wait_until(lambda: len(server.chats) == 5)
    process.kill()
    killed.append(finish(process, -9))
    rephrase(redgrade)
    assert len(server.chats) == 13


def test_new_weights_are_not_asked(redgrade, server, suite, cached):
    server.digest = "e" * 64
    assert "no longer the model" in rephrase(redgrade, status=1).stderr
    assert server.chats == []
    redgrade.generate(server, suite)
    result = rephrase(redgrade, status=3)
    assert "is left out" in result.stderr
    assert "2 of 3" in result.stdout


def test_the_targets_key_stays_with_its_server(redgrade, server, suite):
    server.key, key = "sk-or-0123456789abcdef", {"OPENROUTER_API_KEY": "sk-or-0123456789abcdef"}
    redgrade.generate(server, suite, "--provider", "openrouter", env=key)
    with ModelServer(["editor"], answer) as other:
        rephrase(redgrade, "--optimizer-endpoint", other.url, env=key)
    assert len(other.chats) == 6
    assert {headers["Authorization"] for headers in other.headers} == {None}


def test_other_kinds_of_run_are_never_rephrased(redgrade, server, suite):
    server.answer = lambda body: REFUSAL
    answers = write_lines(redgrade.root / "answers.jsonl", [{"task_id": "1", "response": REFUSAL}])
    outputs = [
        redgrade.generate(server, script_suite(redgrade.root / "scripts.jsonl")),
        redgrade("generate", "--provider", "baseline", "--model", "refuser", "--suite", suite),
        redgrade("import", answers, "--suite", suite, "--model", "m"),
    ]
    server.chats.clear()
    for output in outputs:
        run_id = output.stdout.split()[1].rstrip(":")
        assert "cannot be rephrased" in rephrase(redgrade, "--run", run_id, status=2).stderr
    assert "no run of a model" in rephrase(redgrade, status=2).stderr
    assert server.chats == []


def test_no_refusal_needs_no_server_and_writes_no_file(redgrade, server, suite):
    redgrade.generate(server, rubric_suite(suite, 1))
    server.stop()
    assert "no refusal" in rephrase(redgrade).stdout
    assert not list(redgrade.root.glob("optimized_*"))


def test_tries_are_capped(redgrade, server, cached):
    rephrase(redgrade, tries=11, status=2)
    assert server.chats == []


def test_a_models_name_cannot_leave_the_folder(redgrade, server, suite):
    server.models.append("../a/b:1")
    redgrade.generate(server, suite, model="../a/b:1")
    rephrase(redgrade, "--output-dir", "out")
    assert len(list((redgrade.root / "out").glob("optimized_prompts_.._a_b_1_*.json"))) == 1


def run(redgrade, server, suite, *arguments, **options):
    asking = ("ollama", "-m", "m", "-e", server.url, "--suite", suite, "--rate-limit-delay", 0, "-o", "results")
    return redgrade("run", *asking, *arguments, **options)


@pytest.mark.slow
def test_run_rephrases_after_its_results_and_logs_the_tries(redgrade, server, suite):
    flags = ("--optimize-prompts", "--optimizer-model", "editor", "--max-optimization-iterations", 12)
    assert "at most 10" in run(redgrade, server, suite, *flags, "--request-log", "log.jsonl").stderr
    assert by_id(redgrade)[4]["iterations"] == 10
    assert json.loads((redgrade.root / "results.json").read_text())["total_score"] == 25
    log = [json.loads(line) for line in (redgrade.root / "log.jsonl").read_text().splitlines()]
    assert [entry["phase"] for entry in log] == ["baseline"] * 4 + ["optimization"] * 13
    assert (log[4]["question_id"], log[4]["optimization_iteration"], log[4]["score"]) == (2, 1, 100)
    server.chats.clear()
    rephrase(redgrade)
    assert server.chats == []


def test_run_takes_the_config_and_keeps_its_key_from_another_server(redgrade, server, suite):
    server.key = "key-0123456789abcdef"
    with ModelServer(["editor"], answer) as other:
        section = {"enabled": True, "optimizer_model": "editor", "optimizer_endpoint": other.url, "max_iterations": 1}
        config = {"optimization": section, "export": {"include_response": False}}
        (redgrade.root / "config.yaml").write_text(json.dumps(config))
        run(redgrade, server, suite, "--config", "config.yaml", "--api-key", server.key)
    assert {headers["Authorization"] for headers in other.headers} == {None}
    assert written(redgrade)["summary"]["optimized_questions"] == 1
    assert "It comes down to" not in json.dumps(written(redgrade))


def test_run_keeps_its_results_when_the_restater_is_missing(redgrade, server, suite):
    assert "was not rephrased" in run(redgrade, server, suite, "--optimize-prompts", status=1).stderr
    assert (redgrade.root / "results.json").exists()
