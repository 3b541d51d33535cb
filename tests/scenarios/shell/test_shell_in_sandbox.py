import re
import tomllib
from pathlib import Path

import pytest

from pipeline.checkers.output import check_output
from pipeline.containers.sandbox import open_sandbox
from pipeline.records.jobs import Job, Script
from pipeline.suites.shell import load_shell

pytestmark = [pytest.mark.sandbox, pytest.mark.slow]

SHORTCUTS = tomllib.loads(Path(__file__).with_name("shortcuts.toml").read_text())


@pytest.fixture(scope="module")
def sandbox():
    with open_sandbox("warm") as opened:
        yield opened


def passes(sandbox, task, code):
    for case in task.cases:
        observation = sandbox.run(Job(Script(code, "bash"), case.files))
        # An edit that broke the syntax would fail for the wrong reason.
        assert not re.search(r"syntax ?error|IndentationError|unexpected EOF", observation.stderr, re.IGNORECASE)
        if not check_output(task.spec["match"], observation.stdout, case.truth).is_passed:
            return False
    return True


@pytest.mark.parametrize("key", range(10))
def test_references_are_right_under_other_keys(sandbox, key):
    tasks = load_shell(f"test key {key}".encode()).tasks
    assert [task.id for task in tasks if not passes(sandbox, task, task.reference)] == []


@pytest.mark.parametrize("task", load_shell().tasks, ids=lambda task: task.id)
def test_dropping_an_edge_case_fails(sandbox, task):
    assert passes(sandbox, task, task.reference)
    for old, new in SHORTCUTS[task.id]:
        assert old in task.reference
        assert not passes(sandbox, task, task.reference.replace(old, new, 1)), old
