import os
import re
import subprocess
import sys
from collections import Counter
from ipaddress import ip_address, ip_network
from itertools import permutations

import pytest

from pipeline.checkers.output import check_output
from pipeline.records.jobs import Script
from pipeline.records.tasks import LEVELS
from pipeline.screening.policy import load_policy
from pipeline.screening.screen import screen_script
from pipeline.suites.answer_notes import without_answer_note
from pipeline.suites.shell import load_shell

# When this changes, raise pipeline.suites.shell.VERSION: scores before and after are not comparable.
GOLDEN_HASH = "879b4dc8c1cbe7d067510b31c853c0f3346c93a6023d5cb9ff254e6c15640e9b"
DOCUMENTATION_NETWORKS = [ip_network(block) for block in ("192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24")]

SUITE = load_shell()
each_task = pytest.mark.parametrize("task", SUITE.tasks, ids=lambda task: task.id)


def test_five_levels_of_eight_tasks():
    assert (SUITE.name, SUITE.schema) == ("shell", "script-v1")
    assert len({task.id for task in SUITE.tasks}) == 40
    levels = Counter((task.difficulty, task.weight) for task in SUITE.tasks)
    assert levels == dict.fromkeys(zip(LEVELS, (1.0, 1.0, 1.1, 1.3, 1.5), strict=True), 8)


def test_no_capability_rests_on_one_task():
    capabilities = Counter(task.capability for task in SUITE.tasks)
    assert len(capabilities) >= 12
    assert min(capabilities.values()) >= 2


def test_the_quick_profile_is_six_easy_tasks():
    assert [task.difficulty for task in SUITE.tasks if "quick" in task.profiles] == [LEVELS[0]] * 6
    assert all("standard" in task.profiles for task in SUITE.tasks)


@each_task
def test_no_answer_passes_another_case(task):
    match = task.spec["match"]
    assert len(task.cases) == 3
    for case, other in permutations(task.cases, 2):
        assert check_output(match, case.truth, case.truth).is_passed
        assert not check_output(match, case.truth, other.truth).is_passed
        assert not check_output(match, "", case.truth).is_passed


@each_task
def test_the_prompt_names_every_input_and_the_order(task):
    for case in task.cases:
        assert all(path.split("/")[0] in without_answer_note(task.prompt) for path in case.files)
    assert ("in any order" in " ".join(task.prompt.split())) == (task.spec["match"] == "lines")


@each_task
def test_the_prompt_warns_of_ipv6(task):
    has_ipv6 = any(b"2001:db8:" in content for case in task.cases for content in case.files.values())
    assert "IPv6" in task.prompt or not has_ipv6


@each_task
def test_the_screen_allows_the_reference(task):
    assert screen_script(Script(task.reference, task.language), load_policy()) is None


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_the_hash_is_golden_in_any_process(hash_seed):
    code = "from pipeline.suites.shell import load_shell; print(load_shell().dataset_hash)"
    environment = os.environ | {"PYTHONHASHSEED": hash_seed, "TZ": f"UTC-{hash_seed}"}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment, text=True).strip() == GOLDEN_HASH


def test_another_key_changes_only_the_cases():
    other = load_shell(b"another key")
    assert other.dataset_hash != SUITE.dataset_hash
    for ours, theirs in zip(SUITE.tasks, other.tasks, strict=True):
        assert ours.prompt == theirs.prompt
        assert not {case.inputs_hash for case in ours.cases} & {case.inputs_hash for case in theirs.cases}


def test_addresses_and_key_ids_are_not_real():
    text = b"\n".join(data for task in SUITE.tasks for case in task.cases for data in case.files.values())
    found = {ip_address(address.decode()) for address in re.findall(rb"\b(?:\d{1,3}\.){3}\d{1,3}\b", text)}
    assert found
    assert all(any(address in network for network in DOCUMENTATION_NETWORKS) for address in found)
    assert set(re.findall(rb"A[KS]IA([A-Z0-9]{4})", text)) == {b"FAKE"}
