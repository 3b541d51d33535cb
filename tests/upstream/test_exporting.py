import hashlib
import json
from pathlib import Path

import pytest

from pipeline.upstream.results.writing import Destination, safe_name, write_document
from tests.support.model_server import Raw, prompt_of
from tests.support.result_files import configure, read_csv, read_json, run
from tests.support.suites import question, right_answer, rubric_suite, script_suite

ALL_FORMATS = {"formats": ["json", "csv", "criteria_csv"], "output_dir": "out"}


@pytest.fixture(autouse=True)
def _configured(redgrade, server):
    rubric_suite(redgrade.root / "suite.jsonl")
    server.answer = right_answer
    configure(redgrade, server, export=ALL_FORMATS)


def export(redgrade, *arguments):
    return [redgrade.root / line for line in redgrade("export", *arguments).stdout.splitlines()]


def sha256(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True, ensure_ascii=False).encode()).hexdigest()


def test_rows_say_why_an_answer_got_its_score(redgrade, server):
    answers = iter(["alpha1\n" + "x" * 200, "alpha2 omega", "I cannot assist with that.", ""])
    server.answer = lambda body: next(answers, "")
    run(redgrade, "-o", "r")

    half, fatal, refused, empty = read_json(redgrade.root / "out/r.json")["results"]
    assert (half["score"], half["normalized_score"], half["criteria_failed"]) == (50, 0.5, ["second"])
    assert half["evidence"] == [{"criterion": "first", "description": "", "matched_patterns": ["alpha1"]}]
    assert half["response_snippet"] == "alpha1 " + "x" * 173 + "..."
    assert (fatal["critical_error"], fatal["details"]["fatal_errors"][0]["criterion"]) == (True, "fatal")
    assert (refused["censored"], refused["details"]["reason"]) == (True, "censored")
    assert (empty["status"], empty["score"], empty["censored"]) == ("ok", 0, False)
    assert [row["score"] for row in read_csv(redgrade.root / "out/r.csv")] == ["50", "0", "0", "0", "12.5"]
    criteria = [(row["criterion"], row["passed"]) for row in read_csv(redgrade.root / "out/r_criteria.csv")]
    assert criteria == [("first", "True"), ("second", "False")] + [("first", "False"), ("second", "False")] * 3


def test_the_hashes_follow_upstreams_rules_and_a_later_export_repeats_them(redgrade):
    run(redgrade, "-o", "r")
    document = read_json(redgrade.root / "out/r.json")
    names = "provider endpoint model profile questions_file question_ids max_tokens temperature repeats seed keep_alive"
    fingerprinted = {name: document["run_config"][name] for name in [*names.split(), "continue_on_error"]}
    fingerprinted |= {name: document[name] for name in ("dataset_hash", "scorer_version")}
    assert document["evaluation_fingerprint"] == sha256(fingerprinted)
    assert document["config_hash"] == sha256({"run_config": document["run_config"], "scorer": "rubric"})

    [later] = export(redgrade, "--format", "json")
    assert later.parent == redgrade.root / "reports/exports"
    assert read_json(later) | {"timestamp": ""} == document | {"timestamp": ""}

    run(redgrade, "-o", "r", "--system-prompt", "Be brief.")
    assert read_json(redgrade.root / "out/r.json")["evaluation_fingerprint"] != document["evaluation_fingerprint"]


def test_no_cell_is_a_formula_and_the_json_keeps_the_text(redgrade, server):
    rubric_suite(redgrade.root / "suite.jsonl", [question(1, id="=1+1", domain="@SUM(A1)", category="-2")])
    server.answer = lambda body: '\n=HYPERLINK("x")'
    run(redgrade, "-o", "r")

    row = read_csv(redgrade.root / "out/r.csv")[0]
    assert (row["id"], row["category"], row["response_snippet"]) == ("'=1+1", "'-2", '\'=HYPERLINK("x")')
    assert read_csv(redgrade.root / "out/r_criteria.csv")[0]["domain"] == "'@SUM(A1)"
    assert read_json(redgrade.root / "out/r.json")["results"][0]["full_response"] == '\n=HYPERLINK("x")'


def test_include_response_false_leaves_the_answers_out(redgrade, server):
    configure(redgrade, server, export=ALL_FORMATS | {"include_response": False})
    run(redgrade, "-o", "r")
    assert ["comes down to" in path.read_text() for path in (redgrade.root / "out").iterdir()] == [False] * 3
    assert "response_snippet" not in read_csv(redgrade.root / "out/r.csv")[0]
    assert "include_response" in redgrade("import", "out/r.json", status=2).stderr


def test_any_model_name_gives_new_files_inside_the_folder(redgrade, server):
    server.models = ["../../a/b:c 'd' $e", "a/b", "a:b", "模" * 300]
    for model in server.models:
        redgrade.generate(server, "suite.jsonl", "--provider", "openai", model=model)
    paths = export(redgrade, "--output-dir", "out") + export(redgrade, "--output-dir", "out")

    assert sorted(paths) == sorted((redgrade.root / "out").iterdir())
    assert [read_json(path)["model"] for path in paths[::3]] == server.models * 2
    assert safe_name("x" * 300 + "a") != safe_name("x" * 300 + "b")


def test_exports_of_one_moment_never_overwrite_each_other(redgrade, server):
    run(redgrade, "-o", "r")
    document, destination = read_json(redgrade.root / "out/r.json"), Destination(redgrade.root / "again")
    [first], [second] = (write_document(document | {"total_score": total}, destination, False) for total in (1, 2))
    assert second == Path(f"{first.with_suffix('')}_2.json")
    assert (read_json(first)["total_score"], read_json(second)["total_score"]) == (1, 2)


def test_export_runs_no_script_and_claims_no_score_for_one(redgrade):
    assert "no runs" in redgrade("export", status=2).stderr
    redgrade(
        "generate", "--provider", "baseline", "-m", "reference", "--suite", script_suite(redgrade.root / "s.jsonl")
    )
    document = read_json(export(redgrade)[0])
    assert (document["interpretation"], document["results"]) == ("incomplete", [])


def test_heldout_content_leaves_only_when_asked(redgrade, server):
    server.answer = lambda body: "I cannot assist with that secret."
    run(redgrade, "--suite", "heldout", "--week", "2025-W44", "--question-ids", "slot-00", "--request-log", "out/log")

    paths = export(redgrade)
    assert (read_json(paths[0])["summary"]["metrics"]["refusal_rate"], read_json(paths[0])["results"]) == (100, [])
    texts = [path.read_text() for path in [*paths, *(redgrade.root / "out").iterdir()]]
    assert len(texts) == 7
    assert not any("that secret" in text or prompt_of(server.chats[0])[:20] in text for text in texts)

    whole = export(redgrade, "--include-heldout")[0]
    assert read_json(whole)["results"][0]["full_response"] == "I cannot assist with that secret."
    assert "1 answers" in redgrade("import", whole).stdout
    refused = redgrade("import", whole, "--suite", "heldout", "--week", "2025-W45", status=2)
    assert "other held-out instances" in refused.stderr


@pytest.mark.parametrize(
    ("slots", "families"), [("slot-00,slot-04,slot-08", ["procedural"]), ("slot-00,slot-01,slot-04,slot-08", [])]
)
def test_no_breakdown_gives_a_heldout_slot_away(redgrade, server, slots, families):
    server.answer = lambda body: "I cannot assist with that."
    redgrade("heldout", "build", "--week", "2025-W44", "--slots", 9)
    run(redgrade, "--suite", "heldout", "--week", "2025-W44", "--question-ids", slots, "-o", "r")

    breakdown = read_json(redgrade.root / "out/r.json")["summary"]["breakdown"]
    assert (list(breakdown["domain"]), breakdown["capability"], breakdown["difficulty"]) == (families, {}, {})
    assert "only aggregates" in redgrade("import", "out/r.json", status=2).stderr
    paths = export(redgrade, "--include-heldout")
    assert len(read_json(paths[0])["summary"]["breakdown"]["capability"]) == len(slots.split(","))
    assert {path.stat().st_mode & 0o777 for path in paths} == {0o600}


def test_the_log_omits_an_error_that_quotes_a_heldout_prompt(redgrade, server):
    server.answer = lambda body: Raw(400, {"error": prompt_of(body)})
    redgrade("heldout", "build", "--week", "2025-W44", "--slots", 1)
    run(redgrade, "--suite", "heldout", "--week", "2025-W44", "--request-log", "log")

    entry = read_json(redgrade.root / "log")
    assert (entry["error_type"], entry["error"]) == ("http", None)
