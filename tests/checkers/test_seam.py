"""What the checker contract carries, shown with small checkers that take the registry's ordinary route."""

import json
from dataclasses import replace

import pytest
from pydantic import BaseModel

from pipeline import plugins
from pipeline.checkers import registry
from pipeline.checkers.contract import Checker
from pipeline.checkers.scripts import ScriptChecker
from pipeline.keys import hash_json
from pipeline.records.chat import Reply
from pipeline.records.grades import CaseResult, Grade
from pipeline.store.rows import reply_row
from pipeline.store.workspace import Workspace
from tests.support.model_server import Raw, prompt_of
from tests.support.suites import fenced, manifest, rubric_suite, script_task, write_lines


class WordSpec(BaseModel):
    word: str = "x"
    twin: str | None = None


class Word(Checker):
    version, Spec = 1, WordSpec

    def grade(self, task, evidence):
        if evidence.content == "crash":
            raise KeyError("a bug")
        pairs = [(task, evidence), *([evidence.twin] if evidence.twin else [])]
        is_right = all(self.spec(task).word == evidence.text.strip() for task, evidence in pairs)
        return Grade("graded", 101 if evidence.content == "much" else 100 * is_right, metrics={"read": len(pairs)})

    def read(self, content):
        if content == "garbled":
            raise IndexError("a bug")

    def twin_of(self, task):
        return task.spec["twin"]


class Numbered(Word):
    def pose(self, suite, repeats):
        tasks = [replace(task, prompt=f"{task.prompt} {n}", nonce=n) for n in range(repeats) for task in suite.tasks]
        return replace(suite, tasks=tuple(tasks))


class Near(ScriptChecker):
    version, Spec = 1, WordSpec

    def check(self, task, case, stdout):
        return CaseResult(int(stdout) == int(case.truth), "compared", 100 * int(stdout) / int(case.truth))


class Voted(Checker):
    version, Spec, scores_schemas, reads_verdicts = 1, WordSpec, ("rubric-v2",), True

    def verdict_keys(self, task, evidence, judges):
        return [hash_json([judge, task.id, evidence.content]) for judge in judges]

    def grade(self, task, evidence):
        return Grade("graded", sum(map(int, evidence.verdicts)))


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    for checker in (Word, Numbered, Near, Voted):
        monkeypatch.setitem(plugins.CHECKERS, checker.__name__.lower(), f"{__name__}:{checker.__name__}")
    yield
    plugins.load.cache_clear()


def suite(redgrade, schema="word", tasks=None):
    twins = [{"id": id_, "prompt": id_, "word": id_.upper(), "twin": twin} for id_, twin in ("ab", "ba")]
    return write_lines(redgrade.root / "suite.jsonl", [manifest(schema, "mine"), *(tasks or twins)])


def scores(redgrade, status=0):
    redgrade("rescore", status=status)
    return redgrade.rows("select task_id, outcome, score from attempts order by repeat_index, task_id")


def test_twins_count_together_at_each_repeat_with_its_own_prompt(redgrade, server):
    server.answer = lambda body: "no" if prompt_of(body) == "b 1" else f"<think>no</think>{prompt_of(body)[0].upper()}"
    redgrade.generate(server, suite(redgrade, "numbered"), "--repeats", 2, "--question-ids", "a")
    assert [score for _, _, score in scores(redgrade)] == [100, 100, 0, 0]
    assert {json.loads(row[0])["read"] for row in redgrade.rows("select metrics from attempts")} == {2}


def test_an_attempt_waits_for_its_twin_and_follows_its_key(redgrade, server):
    server.answer = lambda body: Raw(400, {"error": "no"}) if prompt_of(body) == "b" else "A"
    path = suite(redgrade)
    redgrade.generate(server, path, status=None)
    assert scores(redgrade, None) == [("a", "pending", None), ("b", "request_error", None)]
    server.answer = lambda body: "C"
    redgrade.generate(server, path)
    assert scores(redgrade) == [("a", "graded", 0), ("b", "graded", 0)]
    path.write_text(path.read_text().replace('"B"', '"C"'))
    assert scores(redgrade) == [("a", "graded", 100), ("b", "graded", 100)]


@pytest.mark.parametrize(
    ("answer", "cause"), [("crash", "KeyError"), ("garbled", "IndexError"), ("much", "from 0 to 100")]
)
def test_a_checkers_fault_is_no_score(redgrade, server, answer, cause):
    server.answer = lambda body: answer if prompt_of(body) == "a" else "x"
    redgrade.generate(server, suite(redgrade, tasks=[{"id": id_, "prompt": id_} for id_ in "ab"]))
    assert scores(redgrade, None) == [("a", "pending", None), ("b", "graded", 100)]
    assert cause in redgrade.rows("select error from attempts where task_id = 'a'")[0][0]


def test_a_suite_file_is_held_to_the_spec_and_cannot_name_code(redgrade):
    path = suite(redgrade, tasks=[{"id": "a", "prompt": "?", "word": ["x"]}])
    assert "line 2: task a: word:" in redgrade("validate", path, status=2).stderr
    for schema in (f"{__name__}:Word", "output", "./checker.py"):
        assert "line 1: schema:" in redgrade("validate", suite(redgrade, schema), status=2).stderr


@pytest.mark.sandbox
def test_cases_can_give_partial_credit(redgrade, server):
    server.answer = lambda body: fenced("echo 1")
    redgrade.generate(server, suite(redgrade, "near", [script_task()]))
    assert scores(redgrade) == [("count", "graded", 75)]


def test_a_second_scorer_reads_verdicts_beside_the_primary(redgrade, server):
    server.answer = lambda body: "alpha1"
    redgrade.generate(server, rubric_suite(redgrade.root / "suite.jsonl", 1))
    workspace, judges = Workspace(redgrade.root), ({"model": "j"}, {"model": "k"})
    (run,) = workspace.runs.all()
    workspace.runs.update(run, lambda run: replace(run, judges=judges, other_scorers=("voted",)))
    for judge, expected in zip(judges, (None, 60), strict=True):
        row = reply_row(hash_json([judge, "1", "alpha1"]), Reply("30"))
        workspace.verdicts.append(workspace.verdicts.frame([row]))
        redgrade("rescore")
        both = redgrade.rows("select scorer, score from scores order by scorer")
        assert both == [("rubric-v2.1.0", 50), ("voted", expected)]
    assert redgrade.rows("select count(*) from scorings") == [(1,)]
    redgrade("rescore", "--scorer", "voted")
    assert redgrade.rows("select scorer, score from scores") == [("voted", 60)]


def test_a_run_whose_checker_is_gone_keeps_its_scoring(redgrade, server, monkeypatch):
    server.answer = lambda body: prompt_of(body).upper()
    redgrade.generate(server, path := suite(redgrade))
    redgrade("generate", "--provider", "baseline", "--model", "echo", "--suite", path)
    before = scores(redgrade)
    monkeypatch.delitem(plugins.CHECKERS, "word")
    plugins.load.cache_clear()
    assert redgrade("rescore").stderr.count("keeps its last scoring") >= 2
    assert sorted(scores(redgrade)) == sorted(before)
    redgrade("report")


@pytest.fixture
def brittle(monkeypatch):
    """Installs a checker as a plug-in, and gives a function that breaks one of its methods."""
    installed = {"brittle": f"{__name__}:Word"}
    monkeypatch.setattr(plugins, "installed", lambda group: installed if group == "checkers" else {})

    def break_(method):
        monkeypatch.setattr(Word, method, lambda *arguments: (1 / 0 for _ in "x") if method == "faults" else 1 / 0)
        registry._instance.cache_clear()

    yield break_
    registry._instance.cache_clear()


@pytest.mark.parametrize("method", ["version_for", "twin_of"])
def test_a_plug_in_that_fails_holds_up_no_other_run(redgrade, server, brittle, method):
    server.answer = lambda body: prompt_of(body).upper()
    redgrade.generate(server, suite(redgrade, "brittle"))
    before = scores(redgrade)
    brittle(method)
    redgrade.generate(server, rubric_suite(redgrade.root / "other.jsonl", 1))
    assert f"the checker 'brittle' failed in {method}: ZeroDivisionError" in redgrade("rescore").stderr
    assert sorted(scores(redgrade)) == [("1", "graded", 0), *before]


@pytest.mark.parametrize("method", ["grade", "faults", "pose", "twin_of", "explain"])
def test_a_plug_ins_fault_is_one_message_for_its_author(redgrade, brittle, method):
    brittle(method)
    (redgrade.root / "answer.txt").write_text("A")
    result = redgrade("try", "--suite", suite(redgrade, "brittle"), "--task", "a", "answer.txt", status=1)
    assert "error: the checker 'brittle' failed in" in result.stderr and "Traceback" not in result.stderr
