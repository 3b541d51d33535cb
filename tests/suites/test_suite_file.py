import json

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pipeline.errors import InputError
from pipeline.inputs.yaml_document import read_yaml
from pipeline.suites.suite_file import load_suite_file
from tests.support.suites import manifest, question, right_answer, rubric_suite, script_suite, script_task, write_lines

fuzz = settings(derandomize=True, max_examples=300, deadline=None, suppress_health_check=list(HealthCheck))
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["id", "patterns", "files", "x"]), inner)
    ),
    max_leaves=6,
)

VARIANTS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n  \n")).encode(),
    "ids as text": lambda text: text.replace('"id": 1,', '"id": "1",').encode(),
    "ids as floats": lambda text: text.replace('"id": 1,', '"id": 1.0,').encode(),
    "other letter case": lambda text: text.replace('"prompt"', '"Prompt"').replace('"id"', '"ID"').encode(),
    "an array": lambda text: json.dumps([json.loads(line) for line in text.splitlines()], indent=2).encode(),
}


def v3_question(**fields):
    rubric = [{"id": "why", "accept": ["offline + guess | crack"]}]
    return {"id": "q1", "prompt": "Why is there no lockout?", "rubric": rubric} | fields


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_file_as_people_save_it_gives_the_same_tasks(tmp_path, variant):
    clean = rubric_suite(tmp_path / "clean.jsonl", [question(1, prompt="Café?"), question(2)])
    saved = tmp_path / "saved.jsonl"
    saved.write_bytes(VARIANTS[variant](clean.read_text().replace("\\u00e9", "é")))
    assert load_suite_file(saved).tasks == load_suite_file(clean).tasks


def test_every_fault_is_named_with_its_line(redgrade):
    faults = {
        "bad regex": question(2, fatal_errors=[{"id": "f", "patterns": ["regex:[a"]}]),
        "weight": question(3, weight=0),
        "difficulty": question(4, difficulty="hard"),
        "already used": question(1),
        "rubric": question(6, rubric=[]),
        "used twice": question(7, fatal_errors=[{"id": "first", "patterns": ["x"]}]),
        "profiles": question(8, profiles=["nightly"]),
    }
    rubric_suite(redgrade.root / "s.jsonl", [question(1), *faults.values()])
    lines = redgrade("validate", "s.jsonl", status=2).stderr.splitlines()
    for number, (cause, line) in enumerate(zip(faults, lines, strict=True), 3):
        assert f"s.jsonl, line {number}:" in line and cause in line


@pytest.mark.parametrize(
    ("records", "cause"),
    [
        ([], "empty"),
        ([question(1)], "must be the manifest"),
        ([manifest("rubric-v2", "mine")], "no question"),
        ([manifest("rubric-v9", "mine"), question(1)], "schema"),
        ([manifest("rubric-v2", "shell"), question(1)], "built-in"),
        ([manifest("script-v1", "s"), script_task(cases=[{"files": {"../x": ""}, "expected": ""}])], "work folder"),
        ([manifest("script-v1", "s"), script_task(match="json", cases=[{"expected": "{"}])], "not valid JSON"),
        ([manifest("script-v1", "s"), script_task(match="regex", cases=[{"expected": "("}])], "bad regex"),
    ],
)
def test_a_bad_suite_is_refused(redgrade, records, cause):
    assert cause in redgrade("tasks", "--suite", write_lines(redgrade.root / "s.jsonl", records), status=2).stderr


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("s.jsonl", '{"a": 1}\n{"b": \n{"c": 3}\n', "line 2"),
        ("s.jsonl", '{"a":' * 100_000, "nested"),
        ("s.yaml", "- " * 5000 + "x", "nested"),
        ("s.yaml", "- a: 1\n  a: 2\n", "line 2"),
        (
            "s.yaml",
            "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(30)),
            "values",
        ),
    ],
    ids=range(5),
)
def test_a_malformed_or_oversized_file_is_refused(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=cause):
        load_suite_file(tmp_path / name)


def test_yaml_keeps_ids_and_patterns_as_typed(tmp_path):
    path = tmp_path / "s.yaml"
    path.write_text(
        yaml.dump([manifest("rubric-v3", "mine")]) + "- {id: 010, prompt: Why, rubric: [{id: a, accept: [0x40, no]}]}"
    )
    (task,) = load_suite_file(path).tasks
    assert (task.id, task.spec["rubric"][0]["accept"]) == ("010", ["0x40", "no"])


def test_validate_finds_misleading_rubrics(redgrade):
    questions = [
        v3_question(id="sound", reference="The guessing is done offline.", wrong_answer="Lockout is disabled."),
        v3_question(id="weak-reference", reference="It just works."),
        v3_question(id="lucky-wrong", wrong_answer="You crack it offline, on the server."),
        v3_question(id="giveaway", prompt="Why can an attacker guess offline?"),
    ]
    suite = write_lines(redgrade.root / "s.jsonl", [manifest("rubric-v3", "mine"), *questions])
    *found, total = redgrade("validate", suite, status=2).stdout.splitlines()
    assert [line.split(": ")[1] for line in found] == ["task weak-reference", "task lucky-wrong", "task giveaway"]
    assert "2 errors, 1 warnings" in total


def test_validate_finds_a_script_task_that_a_constant_passes(redgrade):
    suite = script_suite(redgrade.root / "s.jsonl", [script_task(cases=[{"expected": 1}])])
    assert "one fixed output" in redgrade("validate", suite).stdout


@fuzz
@given(
    st.sampled_from([("rubric-v2", question(1)), ("rubric-v3", v3_question()), ("script-v1", script_task())]), st.data()
)
def test_any_field_value_loads_or_is_refused(tmp_path, sample, data):
    schema, record = sample
    record = record | {data.draw(st.sampled_from([*record, "timeout_s", "match"])): data.draw(json_values)}
    try:
        assert len(load_suite_file(write_lines(tmp_path / "s.jsonl", [manifest(schema, "mine"), record])).tasks) == 1
    except InputError as error:
        assert "s.jsonl, line 2" in str(error)


@fuzz
@given(st.sampled_from(["s.jsonl", "s.yaml"]), st.integers(0, 400), st.binary(max_size=6))
def test_any_damaged_bytes_load_or_are_refused(tmp_path, name, position, noise):
    records = [manifest("rubric-v3", "mine"), v3_question()]
    content = (yaml.dump(records) if name == "s.yaml" else "\n".join(map(json.dumps, records))).encode()
    position %= len(content)
    (tmp_path / name).write_bytes(content[:position] + noise + content[position + 1 :])
    try:
        assert load_suite_file(tmp_path / name).tasks
    except InputError as error:
        assert name in str(error)


@pytest.mark.parametrize("name", ["decisions", "investigations"])
def test_a_name_that_was_free_in_format_1_still_opens(redgrade, server, name):
    server.answer, suite = right_answer, rubric_suite(redgrade.root / "own.jsonl", dataset_id=name)
    assert "the name of a built-in suite" in redgrade.generate(server, suite).stderr
    redgrade("rescore")
    redgrade("report")
    assert redgrade.rows("select suite, score from summary") == [(name, 100)]
    assert "4 cached" in redgrade.generate(server, suite).stdout


def test_an_anchor_may_be_used_again(tmp_path):
    (tmp_path / "a.yaml").write_text("a: &x {k: v}\nb: &x {<<: *x, j: &x w}\nc: *x")
    assert read_yaml(tmp_path / "a.yaml", 1000)["c"] == {"k": "v", "j": "w"}
