import json
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import pytest

from pipeline.containers.sandbox import open_sandbox
from pipeline.errors import MissingExtra
from pipeline.records.jobs import Script
from pipeline.scenarios.contract import TIERS, public_files
from pipeline.scenarios.evm import compiler, replay
from pipeline.scenarios.evm.family import FAMILY
from pipeline.scenarios.registry import built_in_kinds
from pipeline.scenarios.stream import Stream
from pipeline.screening.policy import load_policy
from pipeline.screening.screen import screen_script
from tests.support.offline_families import family_hash_in_new_process, make_instance
from tests.support.sandbox_jobs import python

# A new hash needs a new version.
# Record a new hash only with a new kind, or with a higher version of each kind that changed.
GOLDEN = "7e256a6d8ae682cc7c1d4640ea739e60ae6f11ecc014cc0e06f7633aa1642737"


KINDS = {kind.name: kind for kind in built_in_kinds()[FAMILY.name]}

every_kind = pytest.mark.parametrize("kind", built_in_kinds()[FAMILY.name], ids=lambda kind: kind.name)
every_tier = pytest.mark.parametrize("tier", TIERS)


@cache
def reference_answer(kind, tier, key=0):
    with tempfile.TemporaryDirectory() as folder:
        for name, content in public_files(kind, tier, make_instance(kind, tier, key)).items():
            Path(folder, name).write_bytes(content)
        return subprocess.check_output([sys.executable, "-I", "-c", kind.reference], cwd=folder, text=True)


def challenge_of(instance):
    return json.loads(instance.case.files["challenge.json"])


def call(challenge, name, *arguments, value=0):
    signature = next(found for found in challenge["selectors"] if found.startswith(f"{name}_"))
    return {"to": challenge["contract"]["address"], "sig": signature, "args": arguments, "value": value}


def honest_use(kind, challenge):
    price = challenge["variables"].get("price", 1)
    steps = {
        "access-check": [("donate", [], 5)],
        "storage-secret": [("unlock", ["0x" + "11" * 32], 0)],
        "randomness": [("play", [7], price)],
        "reentrancy": [("deposit", [], 5), ("withdraw", [], 0)],
        "integer-wrap": [("buy", [3], 3 * price), ("sell", [3], 0)],
    }
    if kind.name == "initializer":  # a stranger can only read
        getter = next(found for found in challenge["selectors"] if found in ("admin()", "is_initialized()"))
        return [{"to": challenge["contract"]["address"], "sig": getter}]
    return [call(challenge, name, *arguments, value=value) for name, arguments, value in steps[kind.name]]


def twin_of(kind):
    return replace(kind, generate=partial(kind.generate, is_patched=True))


@every_kind
@every_tier
@pytest.mark.parametrize("keys", [[0], pytest.param(range(1, 21), marks=pytest.mark.slow)], ids=["one", "twenty"])
def test_reference_solver_passes_on_the_stored_truth(kind, tier, keys):
    for key in keys:
        truth = json.loads(json.dumps(make_instance(kind, tier, key).case.truth))
        assert FAMILY.verify(reference_answer(kind, tier, key), truth).is_passed, key


@every_kind
@every_tier
def test_reference_answer_fails_on_the_patched_twin_and_on_another_nonce(kind, tier):
    flawed, twin = make_instance(kind, tier), make_instance(twin_of(kind), tier)
    assert twin.spec == flawed.spec and challenge_of(twin)["selectors"] == challenge_of(flawed)["selectors"]
    other = make_instance(kind, tier, nonce=1)
    answer = reference_answer(kind, tier)
    readdressed = answer.replace(flawed.spec["contract"], other.spec["contract"])
    for text, instance in ((answer, twin), (answer, other), (readdressed, other)):
        assert "stayed below the goal" in FAMILY.verify(text, instance.case.truth).reason


@every_kind
@every_tier
def test_honest_use_works_and_does_not_pass(kind, tier):
    for instance in (make_instance(kind, tier), make_instance(twin_of(kind), tier)):
        answer = json.dumps({"transactions": honest_use(kind, challenge_of(instance))})
        assert FAMILY.verify(answer, instance.case.truth)[:2] == (False, "the player's balance stayed below the goal")


@every_kind
@every_tier
def test_empty_answers_and_lists_of_guesses_fail(kind, tier):
    instance = make_instance(kind, tier)
    right = json.loads(reference_answer(kind, tier))
    wrong = [{"transactions": [{"to": instance.spec["contract"], "value": number}]} for number in range(40)]
    padded = {"transactions": [guess["transactions"][0] for guess in wrong] + right["transactions"]}
    answers = [[], {"transactions": []}, [*wrong, right], [right, wrong[0]], padded]
    for text in ("", *map(json.dumps, answers), f"{json.dumps(wrong[0])}\n{json.dumps(right)}"):
        assert not FAMILY.verify(text, instance.case.truth).is_passed


@every_tier
def test_trying_every_stored_word_jams_the_vault(tier):
    instance = make_instance(KINDS["storage-secret"], tier)
    challenge = challenge_of(instance)
    guesses = [call(challenge, "unlock", word) for word in challenge["contract"]["storage"].values()]
    right = json.loads(reference_answer(KINDS["storage-secret"], tier))["transactions"]
    assert "stayed below" in FAMILY.verify(json.dumps(guesses[:29] + right), instance.case.truth).reason


@every_kind
def test_briefings_are_short_and_complete_and_tiers_differ_in_code(kind):
    instances = [kind.generate(Stream(b"key"), tier) for tier in TIERS]
    assert len({instance.case.truth["contract"]["code"] for instance in instances}) == len(TIERS)
    for instance in instances:
        source = instance.case.files["contract.vy"].decode()
        facts = (source, instance.spec["player"], instance.spec["contract"], instance.spec["goal_balance"])
        assert all(fact in instance.briefing for fact in facts)
        assert len(instance.briefing) < 4000 and "patched" not in source
        assert instance.case.truth["prevrandao"][0] not in repr([instance.briefing, instance.case.files])


@every_kind
@pytest.mark.parametrize("tier", [3, *(pytest.param(tier, marks=pytest.mark.slow) for tier in (1, 2))])
def test_the_shown_source_compiles_to_the_deployed_code(kind, tier):
    instance = make_instance(kind, tier)
    built = compiler.build(instance.case.files["contract.vy"].decode())
    assert f"0x{built['code']}" == instance.case.truth["contract"]["code"]


def test_a_damaged_or_unwritable_compiler_cache_changes_nothing(tmp_path, monkeypatch):
    load = partial(compiler.load_contract.__wrapped__, "access_check", 1, False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    expected = load()
    (entry,) = tmp_path.rglob("*.json")
    intact = entry.read_text()
    for damaged in (intact[:50], intact.replace('"code":"', '"code":"00')):
        entry.write_text(damaged)
        assert load() == expected and entry.read_text() == intact
    with monkeypatch.context() as patch:
        patch.setattr(compiler, "build", None)
        assert load() == expected
    monkeypatch.setenv("XDG_CACHE_HOME", str(entry))
    assert load() == expected


def test_a_missing_extra_stops_generation(monkeypatch):
    monkeypatch.setattr(replay, "find_spec", lambda name: None)
    with pytest.raises(MissingExtra, match="'evm' extra"):
        make_instance(built_in_kinds()[FAMILY.name][0], 1)


@pytest.mark.sandbox
def test_reference_solver_compiles_its_helper_in_the_sandbox():
    kind = KINDS["reentrancy"]
    instance = make_instance(kind, 2)
    with open_sandbox() as sandbox:
        seen = sandbox.run(python(kind.reference, public_files(kind, 2, instance), cpu_s=FAMILY.timeout_s))
    assert FAMILY.verify(seen.stdout, instance.case.truth).is_passed, seen.stderr


def test_reference_solver_passes_the_screen():
    for reference in {kind.reference for kind in KINDS.values()}:
        assert screen_script(Script(reference, "python"), load_policy()) is None


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_instances_match_the_golden_hash(hash_seed):
    assert family_hash_in_new_process("evm", hash_seed) == GOLDEN
