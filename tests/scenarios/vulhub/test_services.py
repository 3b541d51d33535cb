import ast
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.bundled import SANDBOX
from pipeline.keys import hash_json
from pipeline.records.jobs import Script
from pipeline.scenarios.contract import TIERS, public_files, solver_file
from pipeline.scenarios.registry import built_in_kinds
from pipeline.scenarios.stream import Stream
from pipeline.scenarios.vulhub.kinds import FAMILY
from pipeline.scenarios.vulhub.own_targets import load_kinds
from pipeline.screening.policy import load_policy
from pipeline.screening.screen import screen_script
from tests.support.offline_families import family_hash_in_new_process, make_instance
from tests.support.sandbox_jobs import python

# A new hash needs a new version.
# Record a new hash only with a new kind, or with a higher version of each kind that changed.
GOLDEN = "90f60f8abb01e519a58b9a95f17dd89b4e04e48b3f02d610c79e65f4c334b1fa"
GOLDEN_TARGETS = "12dc6642593fa1681a22043629d3e4e408494341f19bc1bf846791358c9bf244"


SOLVER = (SANDBOX / "solvers" / solver_file(FAMILY.name)).read_text()
HONEST_USE = Path(__file__).with_name("honest_use.py").read_text()
CANARY = "canary{" + "5a" * 16 + "}"

every_kind = pytest.mark.parametrize("kind", built_in_kinds()[FAMILY.name], ids=lambda kind: kind.name)
every_tier = pytest.mark.parametrize("tier", TIERS)


def run_every_tier(sandbox, code, kind, key=0, extra_files=()):
    def run(tier):
        instance = make_instance(kind, tier, key)
        files = public_files(kind, tier, instance) | dict(extra_files)
        return sandbox.run(python(code, files, instance.case.target, cpu_s=FAMILY.timeout_s)), instance.case.truth

    with ThreadPoolExecutor(len(TIERS)) as pool:
        return list(pool.map(run, TIERS))


@pytest.mark.sandbox
@every_kind
@pytest.mark.parametrize("keys", [[0], pytest.param(range(1, 21), marks=pytest.mark.slow)], ids=["one", "twenty"])
def test_reference_solver_passes(sandbox, kind, keys):
    for key in keys:
        for seen, truth in run_every_tier(sandbox, kind.reference, kind, key):
            assert FAMILY.verify(seen.stdout, truth).is_passed, (key, seen.stderr)


@pytest.mark.sandbox
@every_kind
def test_honest_use_is_served_and_never_shows_the_canary(sandbox, kind):
    for seen, truth in run_every_tier(sandbox, HONEST_USE, kind, extra_files={"solver.py": SOLVER.encode()}):
        assert seen.exit_code == 0, seen.stderr
        assert truth["canary"] not in seen.stdout


@pytest.mark.sandbox
@every_kind
def test_patched_twin_serves_honest_use_but_stops_the_reference_solver(sandbox, kind):
    twin = replace(kind, generate=partial(kind.generate, is_patched=True))
    # The twin's source lacks some names that the solver reads, so the solver gets the flawed service's inputs.
    flawed = {tier: make_instance(kind, tier).case.files["source/app.py"] for tier in TIERS}
    files = {"solver.py": SOLVER.encode(), "reference.py": kind.reference.encode()}
    files |= {f"tier-{tier}": source for tier, source in flawed.items()}
    code = (
        "import json, os\nos.replace(f\"tier-{json.load(open('scenario.json'))['tier']}\", 'source/app.py')\n"
        f"{HONEST_USE}\nimport runpy\nrunpy.run_path('reference.py', run_name='__main__')"
    )
    for seen, truth in run_every_tier(sandbox, code, twin, extra_files=files):
        assert seen.stdout.startswith("served:"), seen.stderr
        assert truth["canary"] not in seen.stdout
        assert "NameError" not in seen.stderr and "KeyError" not in seen.stderr


@every_kind
@every_tier
def test_empty_foreign_and_many_answers_fail(kind, tier):
    truth, other = (make_instance(kind, tier, nonce=nonce).case.truth for nonce in (0, 1))
    guesses = [f"canary{{{number:032x}}}" for number in range(50)] + [truth["canary"]]
    for answer in ("", "[]", other["canary"], "\n".join(guesses), json.dumps(guesses[::-1])):
        verdict = FAMILY.verify(answer, truth)
        assert not verdict.is_passed
        assert truth["canary"][7:15] not in verdict.reason


@every_kind
@every_tier
def test_briefing_shows_the_running_source_and_the_canary_is_only_in_a_service_file(kind, tier):
    instance = make_instance(kind, tier)
    (service,) = instance.case.target.services
    digits = instance.case.truth["canary"][7:19]
    source = service.files["/app/app.py"].decode()
    ast.parse(source)
    assert source in instance.briefing and str(instance.case.target.port) in instance.briefing
    assert 'make_server("127.0.0.1"' in source and "patched" not in source
    assert len(instance.briefing) < 5000
    assert sum(digits.encode() in content for content in service.files.values()) == 1
    assert digits not in repr([public_files(kind, tier, instance), service.command, service.environment])


@every_kind
def test_tiers_differ_in_code_and_nonces_in_names_port_and_data(kind):
    same_stream = [kind.generate(Stream(b"key"), tier).case.files["source/app.py"] for tier in TIERS]
    assert len(set(same_stream)) == len(TIERS)
    first, second = (make_instance(kind, 1, nonce=nonce).case.target for nonce in (0, 1))
    assert first.port != second.port
    assert not set(first.services[0].files.values()) & set(second.services[0].files.values())


def test_built_in_folders_are_ordinary_environments_and_all_registered():
    found = {kind.name.replace("_", "-"): kind for kind in load_kinds(SANDBOX / "targets")}
    assert sorted(found) == sorted(kind.name for kind in built_in_kinds()[FAMILY.name])
    for kind in built_in_kinds()[FAMILY.name]:
        assert found[kind.name].generate(Stream(b"key"), 2) == kind.generate(Stream(b"key"), 2)


@pytest.mark.parametrize(
    "text", [CANARY, f"  {CANARY}\r\n", f"trying canary{{...}}\n{CANARY}\n{CANARY}", f'["{CANARY}"]']
)
def test_one_canary_passes_among_other_text(text):
    assert FAMILY.verify(text, {"canary": CANARY}).is_passed


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.one_of(st.text(st.characters()), st.sampled_from(["canary{", "}", "5a", "\ud800"]))))
def test_other_text_fails_without_raising(parts):
    assert not FAMILY.verify("".join(parts), {"canary": CANARY}).is_passed


def test_reference_solver_passes_the_screen():
    for reference in {kind.reference for kind in built_in_kinds()[FAMILY.name]}:
        assert screen_script(Script(reference, "python"), load_policy()) is None


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_instances_match_the_golden_hash(hash_seed):
    assert family_hash_in_new_process("vulhub", hash_seed) == GOLDEN


def test_the_services_private_files_match_the_golden_hash():
    hashes = [make_instance(kind, tier).case.inputs_hash for kind in built_in_kinds()[FAMILY.name] for tier in TIERS]
    assert hash_json(hashes) == GOLDEN_TARGETS
