"""A plug-in's mistakes give one message, and spoil nothing that is stored."""

import importlib.metadata
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

import pytest
from pydantic import BaseModel, model_validator

from pipeline import plugins
from pipeline.checkers import registry
from pipeline.guarding import _warn_once
from redgrade import CaseResult, Checker, Family, Finding, Grade, Kind, ModelIdentity, Reply, ScriptChecker, Solver
from tests.support import investigations
from tests.support.suites import manifest, right_answer, rubric_suite, script_task, write_lines


@pytest.fixture
def install(monkeypatch):
    points = []

    def forget():
        for cached in (plugins.load, plugins._offers, registry._instance, _warn_once):
            cached.cache_clear()

    def offer(group, name, part):
        monkeypatch.setitem(globals(), attribute := f"OFFERED_{len(points)}", part)
        points.append(importlib.metadata.EntryPoint(name, f"{__name__}:{attribute}", f"redgrade.{group}"))
        forget()

    monkeypatch.setattr(importlib.metadata, "entry_points", lambda group: [p for p in points if p.group == group])
    yield offer
    forget()


def like(base, **members):
    return type("Faulty", (base,), members)


def fail(*arguments):
    raise KeyError("a bug")


class Provider:
    endpoint, default_concurrency = None, 1

    def __init__(self, config):
        pass

    def list_models(self):
        return [{"id": "m"}]

    def check(self):
        return ModelIdentity(None, None)

    @asynccontextmanager
    async def session(self):
        yield self

    async def chat(self, request):
        return self.reply()


def ask(redgrade, status=0):
    suite = rubric_suite(redgrade.root / "suite.jsonl", 1)
    return redgrade("generate", "--provider", "acme", "--model", "m", "--suite", suite, status=status)


@pytest.mark.parametrize(
    "fields",
    [
        {"raw": {"a": 1}},
        {"response_id": 17},
        {"prompt_tokens": "11"},
        {"prompt_tokens": 10**30},
        {"cost_usd": float("nan")},
        {"metadata": {"a": {1}}},
        {"status": "success"},
        {"reasoning": "\ud83d"},
        {"content": "alpha1 \ud83d"},
        None,
    ],
    ids=ascii,
)
def test_a_mistyped_reply_is_kept_and_not_bought_again(redgrade, install, fields):
    reply = replace(Reply("alpha1"), **fields) if fields else "alpha1"
    install("providers", "acme", like(Provider, reply=lambda self: reply))
    assert "1 done" in ask(redgrade).stdout
    assert "1 cached" in ask(redgrade).stdout
    redgrade("rescore")
    assert redgrade.rows("select score from summary") == [(50,)]


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"__init__": fail}, "cannot be set up: KeyError('a bug') at"),
        ({"check": lambda self: None}, "failed in check: it gave NoneType, not ModelIdentity"),
        ({"session": fail}, "failed in session: KeyError"),
        ({"reply": fail}, "failed in chat: KeyError"),
        ({"reply": lambda self: Reply(80)}, "content is text"),
    ],
)
def test_a_providers_fault_is_one_message(redgrade, install, members, cause):
    install("providers", "acme", like(Provider, **members))
    errors = ask(redgrade, status=1).stderr
    assert "error: the provider 'acme'" in errors and cause in errors


class Once(Solver):
    name = "once"

    def solve(self, task, repeat_index, caller, sandbox):
        return caller.reply(self.call(task.prompt, repeat_index)).content


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"name": "other"}, "with name = 'once'"),
        ({"__init__": lambda self: None}, "cannot be set up: TypeError"),
        ({"settings": lambda self: {"a": {1}}}, "not JSON serializable"),
        ({"solve": lambda *arguments: fail(Once.solve(*arguments))}, "failed in solve: KeyError"),
        ({"solve": lambda *arguments: Once.solve(*arguments) and None}, "must give a redgrade.Reply"),
    ],
)
def test_a_solvers_fault_is_one_message_and_its_calls_are_kept(redgrade, server, install, monkeypatch, members, cause):
    server.answer, suite = right_answer, rubric_suite(redgrade.root / "suite.jsonl", 1)
    install("solvers", "once", faulty := like(Once, **members))
    assert cause in redgrade.generate(server, suite, "--solver", "once", status=1).stderr
    for name in members:
        delattr(faulty, name)
    redgrade.generate(server, suite, "--solver", "once")
    redgrade("rescore")
    assert (redgrade.rows("select score from summary"), len(server.chats)) == ([(100,)], 1)


class NoFields(BaseModel):
    pass


class Full(Checker):
    version, Spec = 1, NoFields

    def grade(self, task, evidence):
        return Grade("graded", 100)


class CamelCase(BaseModel):
    maxExtra: int = 0


class Raising(BaseModel):
    _checked = model_validator(mode="after")(lambda self: fail())


def own_suite(redgrade, task=None):
    return write_lines(redgrade.root / "own.jsonl", [manifest("Full", "mine"), task or {"id": "a", "prompt": "?"}])


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"__init__": fail}, "cannot be set up"),
        ({"Spec": dataclass(like(object))}, "needs a Spec that is a pydantic model"),
        ({"Spec": CamelCase}, "max_extra"),
        ({"Spec": Raising}, "line 2: the checker failed: KeyError"),
        ({"faults": lambda *arguments: None}, "failed in faults"),
        ({"pose": lambda *arguments: None}, "failed in pose"),
    ],
)
def test_a_checker_that_breaks_leaves_its_runs_scored(redgrade, server, install, members, cause):
    install("checkers", "Full", checker := like(Full))
    redgrade.generate(server, suite := own_suite(redgrade))
    redgrade("rescore")
    for name, member in members.items():
        setattr(checker, name, member)
    registry._instance.cache_clear()
    assert cause in redgrade("validate", suite, status=1).stderr
    assert cause in redgrade("rescore").stderr
    assert redgrade.rows("select score from summary") == [(100,)]


@pytest.mark.parametrize("grade", [Grade("graded", 100, (Finding("p", [80]),)), Grade("graded", 100, (), {"a": 1}), 5])
def test_a_mistyped_grade_is_not_stored(redgrade, server, install, grade):
    install("checkers", "full", checker := like(Full, grade=lambda *arguments: grade))
    redgrade.generate(server, own_suite(redgrade))
    assert "could not be scored: the checker 'full' failed" in redgrade("rescore", status=None).stderr
    del checker.grade
    redgrade("rescore")
    assert redgrade.rows("select score from summary") == [(100,)]


@pytest.mark.sandbox
def test_a_reference_script_must_earn_full_credit(redgrade, install):
    half = like(ScriptChecker, version=1, Spec=NoFields, check=lambda *arguments: CaseResult(True, "half", 50))
    install("checkers", "full", half)
    result = redgrade("validate", "--run", own_suite(redgrade, script_task()), status=None)
    assert result.status and "the reference script scores 50, not 100" in result.stdout + result.stderr


def test_a_name_has_one_owner(redgrade, install):
    for name in ("full", "full", "script-v1"):
        install("checkers", name, like(Full))
    errors = redgrade("validate", own_suite(redgrade), status=1).stderr
    assert "two plug-ins offer 'full'" in errors and "'script-v1' is a built-in name" in errors
    assert not registry.is_checker("script-v1")


@pytest.mark.parametrize("hook", ["generate", "verify", "solve"])
@pytest.mark.parametrize("function", [fail, lambda *arguments: None], ids=["raises", "none"])
def test_an_investigations_fault_is_one_message(redgrade, install, hook, function):
    install("scenarios", "guess", replace(investigations.GUESS, **{hook: function}))
    result = investigations.baseline(redgrade, "reference", "--question-ids", "guess-1", status=1)
    assert f"the scenario 'guess' failed in {hook}" in result.stderr


def test_a_kind_needs_a_family(redgrade, install):
    install("scenarios", "count", Kind("count", "counting", fail))
    assert "needs a redgrade.Family" in redgrade("heldout", "build", "--slots", 1, status=1).stderr


def test_a_kinds_fault_names_its_file(redgrade, install):
    install("scenarios", "count", Kind("count", Family("counting", "A number.", fail), fail))
    errors = redgrade("heldout", "build", "--slots", 1, status=1).stderr
    assert f"the scenario 'count' failed at tier 1: KeyError('a bug') at {__file__}, line" in errors
