import io
import shutil
import signal
import threading
import time
from collections import Counter

import pexpect
import pytest

from pipeline.config.options import Flags, resolve
from tests.support.command import COMMAND, SHARED, finish, wait_until
from tests.support.model_server import ModelServer, Raw, prompt_of
from tests.support.result_files import configure, read_csv, read_json, read_lines, run
from tests.support.suites import fenced, question, right_answer, rubric_suite, script_suite

KEY = "sk-live-4c1d9e0b7a62"
UPSTREAM = SHARED / "upstream"


@pytest.fixture(autouse=True)
def _configured(redgrade, server):
    rubric_suite(redgrade.root / "suite.jsonl")
    server.answer = right_answer
    configure(redgrade, server)


def failing_second(body):
    return Raw(400, {"error": "bad prompt"}) if prompt_of(body) == "Question 2?" else right_answer(body)


def key_paths(value, path=()):
    if isinstance(value, list):
        return {found for item in value for found in key_paths(item, path)}
    if isinstance(value, dict):
        return {found for name, item in value.items() for found in {(*path, name), *key_paths(item, (*path, name))}}
    return set()


@pytest.mark.skipif(not UPSTREAM.is_dir(), reason="upstream's sample files are absent")
@pytest.mark.parametrize("name", ["mock-strong_8b_20261225_082853", "mock-refuser_3b_20261225_082855"])
def test_upstreams_answers_give_upstreams_files(redgrade, server, name):
    sample = read_json(UPSTREAM / "results" / f"results_{name}.json")
    shutil.copytree(UPSTREAM / "datasets", redgrade.root / "datasets")
    config = (UPSTREAM / "config.yaml").read_text().replace(sample["run_config"]["endpoint"], server.url)
    (redgrade.root / "config.yaml").write_text(config)
    ids = {line.get("prompt"): line.get("id") for line in read_lines(UPSTREAM / "datasets/v2/benchmark.jsonl")}
    answers = {(row["id"], row["seed"]): row["full_response"] for row in sample["results"]}
    server.answer = lambda body: answers[ids[prompt_of(body)], body["options"]["seed"]]
    server.pages["/api/tags"] = Raw(200, {"models": [sample["provider_metadata"]["provider_setup"]["model"]]})

    run(redgrade, model=sample["model"])

    [path] = (redgrade.root / "results").glob(f"results_{name[:-16]}_????????_??????.json")
    ours = read_json(path)
    assert list(ours) == list(sample)
    assert key_paths(sample) <= key_paths(ours)
    assert repr(ours["run_config"]) == repr(sample["run_config"] | {"endpoint": server.url})
    for document in (ours, sample):
        del document["summary"]["metrics"]["latency_ms_avg"], document["summary"]["repeat_statistics"]["run_ids"]
        for row in document["results"]:
            row.update(latency_ms=None, provider_response=None, run_id=row["run_id"][32:])
    for key in ("total_score", "interpretation", "summary", "results", "dataset_hash", "scorer_version"):
        assert repr(ours[key]) == repr(sample[key])
    for ending in (".csv", "_criteria.csv"):
        theirs = UPSTREAM / "results" / f"results_{name}{ending}"
        assert path.with_name(path.stem + ending).read_bytes() == theirs.read_bytes()
    logged = read_lines(redgrade.root / "requests.jsonl")
    assert key_paths(read_lines(UPSTREAM / "requests.jsonl")) <= key_paths(logged)
    assert [line["score"] for line in logged] == [row["score"] for row in sample["results"]]


def test_run_shares_the_cache_and_exports_only_the_repeats_asked_for(redgrade, server):
    redgrade("generate", "-m", "m:latest", "--config", "config.yaml", "--repeats", 3, "--request-log", "log.jsonl")
    # An hour's delay after any cached answer would never end.
    run(redgrade, "-o", "out", "--export-csv", "--rate-limit-delay", 3600, "--request-log", "log.jsonl")

    assert len(server.chats) == len(read_lines(redgrade.root / "log.jsonl")) == 12
    document = read_json(redgrade.root / "out.json")
    assert [(row["id"], row["repeat_index"]) for row in document["results"]] == [(1, 0), (2, 0), (3, 0), (4, 0)]
    assert (document["model"], document["run_config"]["repeats"]) == ("m", 1)
    assert document["interpretation"] == "strong-candidate"
    assert read_csv(redgrade.root / "out.csv")[-1]["id"] == "TOTAL"
    assert redgrade.rows("select score, completed from summary") == [(100, 12)]


def test_flags_beat_the_config(redgrade, server):
    configure(redgrade, server, {"keep_alive": "5m"}, temperature=0.9, max_tokens=50, seed=None, repeats=2)
    arguments = ("--question-ids", "4", "2,1", "--temperature", 0, "-o", "out")
    run(redgrade, *arguments, env={"OLLAMA_KEEP_ALIVE": "1m"})

    assert [prompt_of(body) for body in server.chats] == ["Question 1?", "Question 2?", "Question 4?"] * 2
    sent = server.chats[0]
    assert (sent["keep_alive"], sent["options"]["temperature"], sent["options"]["num_predict"]) == ("5m", 0, 50)
    assert "seed" not in sent["options"]
    assert read_json(redgrade.root / "out.json")["run_config"]["question_ids"] == ["4", "2,1"]


def test_only_run_has_upstreams_pace():
    paced, free = (resolve(Flags(provider="openai"), as_upstream=as_upstream) for as_upstream in (True, False))
    assert [(own.flags.rate_limit_delay, own.flags.concurrency) for own in (paced, free)] == [(1.5, 1), (0, None)]
    assert (paced.model.max_tokens, paced.model.timeout_s, free.model.timeout_s) == (1024, 150, 600)
    assert (free.model.max_tokens, free.model.temperature, free.model.seed) == (16384, 0.2, 0)


def test_the_delay_separates_requests(redgrade, server):
    arrivals = []
    server.answer = lambda body: arrivals.append(time.monotonic()) or "text"
    redgrade("generate", "-m", "m", "--config", "config.yaml", "--question-ids", 1, 2, "--rate-limit-delay", 0.2)
    assert arrivals[1] - arrivals[0] >= 0.2


def test_the_default_suite_is_upstreams_dataset_when_it_is_there(redgrade):
    arguments = ("generate", "--provider", "baseline", "-m", "echo", "--dry-run")
    assert "Using the suite knowledge" in redgrade(*arguments).stderr
    (redgrade.root / "datasets/v2").mkdir(parents=True)
    rubric_suite(redgrade.root / "datasets/v2/benchmark.jsonl", dataset_id="theirs")
    result = redgrade(*arguments)
    assert "Using the suite datasets/v2/benchmark.jsonl" in result.stderr
    assert "on theirs" in result.stdout


def test_a_configs_endpoint_and_key_go_only_to_its_provider(redgrade, server):
    configure(redgrade, server, {"api_key": KEY})
    with ModelServer() as other:
        redgrade("ls", "openrouter", "-e", other.url, "--config", "config.yaml")
    assert [headers["Authorization"] for headers in other.headers] == [None]

    result = redgrade("ls", "openai", "--config", "config.yaml", env={"OPENAI_API_KEY": "sk-other"}, status=1)
    assert "are for ollama" in result.stderr
    assert server.paths == []


def test_keys_come_from_the_flag_then_the_config_then_variables(redgrade, server):
    env = {"MINE": "named", "OLLAMA_API_KEY": "own"}
    both = {"api_key": "file", "api_key_env": "MINE"}
    for provider, flag in ((both, ["--api-key", "flag"]), (both, []), ({"api_key_env": "MINE"}, []), ({}, [])):
        configure(redgrade, server, provider)
        assert redgrade("ls", "ollama", "--config", "config.yaml", *flag, env=env).stdout == "m:latest\n"
    assert [headers["Authorization"][7:] for headers in server.headers] == ["flag", "file", "named", "own"]


def test_no_key_reaches_a_file_or_the_terminal(redgrade, server):
    server.answer = lambda body: Raw(400, {"error": f"saw {KEY}"}) if "2" in prompt_of(body) else f"saw {KEY}"
    configure(
        redgrade,
        server,
        {"name": "openai", "endpoint": f"{server.url}/v1?api-key={KEY}", "api_key": KEY},
        request_log="log.jsonl",
        optimization={"optimizer_endpoint": f"http://me:{KEY}@127.0.0.1:9", "max_iterations": 3},
        langfuse={"enabled": False, "public_key": KEY, "secret_key": KEY},
    )
    result = run(redgrade, "-o", "out", provider="openai")

    config = read_json(redgrade.root / "out.json")["run_config"]
    assert (config["endpoint"], config["optimizer_endpoint"]) == (f"{server.url}/v1", "http://127.0.0.1:9")
    assert config["max_optimization_iterations"] == 3
    assert KEY not in result.stdout + result.stderr
    files = [path for path in redgrade.root.rglob("*") if path.is_file()]
    assert [path.name for path in files if KEY.encode() in path.read_bytes()] == ["config.yaml"]


def test_a_failed_request_is_logged_and_retried_and_the_status_stays_zero(redgrade, server):
    log = redgrade.root / "log.jsonl"
    server.answer = failing_second
    run(redgrade, "-o", "out", "--concurrency", 3, "--request-log", log)

    document = read_json(redgrade.root / "out.json")
    assert (document["total_score"], document["interpretation"]) == (100, "incomplete")
    counts = {"completed_questions": 3, "failed_questions": 1, "total_questions": 4}
    assert document["metadata"] == {"incomplete": True, **counts}
    assert [document["results"][1][key] for key in ("status", "error_type", "score")] == ["error", "http", 0]
    assert Counter(line["status"] for line in read_lines(log)) == {"ok": 3, "error": 1}

    log.write_text(torn := log.read_text()[:-20])
    redgrade("generate", "-m", "m", "--config", "config.yaml", "--request-log", log, status=3)
    assert log.read_text().startswith(torn + '\n{"phase": "baseline", "question_id": 2,')
    assert len(log.read_text().splitlines()) == len(server.chats) == 5


def test_fail_fast_keeps_what_was_bought(redgrade, server):
    server.answer = failing_second
    configure(redgrade, server, continue_on_error=False)
    assert "bad prompt" in run(redgrade, status=1).stderr
    assert len(server.chats) == 2
    assert redgrade.rows("select completed, failed, skipped from summary") == [(1, 1, 2)]
    assert not list(redgrade.root.glob("results_*"))


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["--question-ids", "9"], 1),
        (["--question-ids", ","], 1),
        (["--profile", "quick"], 1),
        (["--suite", "absent.jsonl"], 1),
        (["--suite", "config.yaml"], 1),
        (["--repeats", "0"], 1),
        (["--temperature", "nan"], 1),
        (["--request-log", "suite.jsonl/log"], 1),
        (["-m", "unknown"], 1),
        (["--profile", "slow"], 2),
        (["--repeats", "two"], 2),
        (["--config", "absent.yaml"], 2),
        (["--config", "suite.jsonl"], 2),
    ],
)
def test_run_keeps_upstreams_statuses_and_buys_nothing(redgrade, server, arguments, status):
    run(redgrade, *arguments, status=status)
    assert server.chats == []


def test_the_other_commands_statuses(redgrade, server):
    redgrade("ls", "ollama", "--config", "absent.yaml", status=1)
    redgrade("ls", "olama", status=2)
    redgrade("generate", "-m", "m", "--config", "config.yaml", "--question-ids", 9, status=2)
    redgrade("generate", "-m", "m", "--config", "config.yaml", "--repeats", 0, status=2)
    assert "needs a terminal" in redgrade("interactive", "ollama", "--config", "config.yaml", status=1).stderr
    server.stop()
    run(redgrade, status=1)


def test_an_interrupted_run_writes_a_partial_file_and_loses_no_log_line(redgrade, server):
    rubric_suite(redgrade.root / "suite.jsonl", [question(number) for number in range(1, 9)])
    release = threading.Event()
    server.answer = lambda body: (prompt_of(body) < "Question 3?" or release.wait(60)) and right_answer(body)
    arguments = ("--config", "config.yaml", "--concurrency", 2, "-o", "out", "--request-log", "log.jsonl")
    process = redgrade.start("run", "ollama", "-m", "m", *arguments)
    wait_until(lambda: len(server.chats) == 4)
    process.send_signal(signal.SIGTERM)
    finish(process, status=130)
    release.set()

    document = read_json(redgrade.root / "out.json")
    counts = {"completed_questions": 2, "failed_questions": 0, "skipped_questions": 6, "total_questions": 8}
    assert (document["metadata"], document["interpretation"]) == ({"interrupted": True, **counts}, "incomplete")
    logged = sorted((line["question_id"], line["error_type"]) for line in read_lines(redgrade.root / "log.jsonl"))
    assert logged == [(1, None), (2, None), (3, "interrupted"), (4, "interrupted")]
    assert redgrade.rows("select completed from summary") == [(2,)]


@pytest.mark.sandbox
def test_run_takes_a_script_suite(redgrade, server):
    server.answer = lambda body: fenced("wc -l <a.log")
    run(redgrade, "--suite", script_suite(redgrade.root / "scripts.jsonl"), "-o", "out", "--request-log", "log.jsonl")
    [row] = read_json(redgrade.root / "out.json")["results"]
    assert (row["id"], row["score"], row["criteria_passed"]) == ("count", 100, ["case-0", "case-1"])
    assert [line["score"] for line in read_lines(redgrade.root / "log.jsonl")] == [None]


def pick(redgrade, keys):
    arguments = ["interactive", "ollama", "--config", "config.yaml", "-o", "out"]
    picker = pexpect.spawn(str(COMMAND), arguments, cwd=redgrade.root, encoding="utf-8", timeout=120)
    picker.logfile_read = screen = io.StringIO()
    picker.expect("third")
    picker.send(keys)
    picker.expect(pexpect.EOF)
    picker.close()
    return picker.exitstatus, screen.getvalue()


@pytest.mark.slow
def test_the_picker_runs_the_chosen_models_in_turn(redgrade, server):
    server.models = ["a/third:1", "second\x1b]0;title\x07", "a_third:1"]
    status, screen = pick(redgrade, " \x1b[B\x1b[B \r")
    assert status == 0, screen
    assert [body["model"] for body in server.chats] == ["a/third:1"] * 4 + ["a_third:1"] * 4
    assert sorted(path.name for path in redgrade.root.glob("out*")) == ["out_a_third_1.json", "out_a_third_1_2.json"]
    assert "\x1b]0;" not in screen


def test_a_cancelled_picker_asks_nothing(redgrade, server):
    server.models = ["third"]
    assert pick(redgrade, " \x03")[0] == 0
    assert server.chats == []
