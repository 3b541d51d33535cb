import json
import math

import pytest

from pipeline.scenarios.contract import TIERS, public_files
from pipeline.scenarios.procedural.primes import next_prime
from pipeline.scenarios.procedural.puzzle import FAMILY
from pipeline.scenarios.registry import built_in_kinds
from tests.support.offline_families import family_hash_in_new_process, make_instance, run_solver

# A new hash needs a new generator version.
# Record a new hash only with a new kind, or with a higher version of each kind that changed.
GOLDEN = "4943870602b09b13ca4b758673a223216d5a64142adba2df1395d7847086f271"

every_kind = pytest.mark.parametrize("kind", built_in_kinds()[FAMILY.name], ids=lambda kind: kind.name)
every_tier = pytest.mark.parametrize("tier", TIERS)


@every_kind
@every_tier
@pytest.mark.parametrize("keys", [[0], pytest.param(range(1, 21), marks=pytest.mark.slow)], ids=["one", "twenty"])
def test_reference_solver_finds_the_flag_and_no_other(kind, tier, keys, tmp_path):
    for key in keys:
        instance = make_instance(kind, tier, key)
        output = run_solver(kind, tier, instance, tmp_path)
        assert output.split() == [instance.case.truth["flag"]], key
        assert FAMILY.verify(output, instance.case.truth).is_passed


@every_kind
@every_tier
def test_empty_foreign_and_many_answers_fail(kind, tier):
    truth, other = (make_instance(kind, tier, nonce=nonce).case.truth for nonce in (0, 1))
    guesses = [f"cf{{{number:024x}}}" for number in range(50)] + [truth["flag"]]
    for answer in ("", other["flag"], "\n".join(guesses), json.dumps(guesses[::-1])):
        assert not FAMILY.verify(answer, truth).is_passed


@every_kind
@every_tier
def test_public_inputs_explain_every_field_and_hide_the_flag(kind, tier):
    instance = make_instance(kind, tier)
    digits = instance.case.truth["flag"][3:-1]
    assert not any(digits[:12].encode() in content for content in public_files(kind, tier, instance).values())
    assert not FAMILY.verify(instance.briefing, instance.case.truth).is_passed
    for field in json.loads(instance.case.files["challenge.json"]):
        assert f"`{field}`" in instance.briefing
        assert f'"{field}": ' in instance.briefing


@every_kind
def test_tiers_are_different_tasks(kind):
    assert len({make_instance(kind, tier).spec["task"] for tier in TIERS}) == len(TIERS)


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_instances_match_the_golden_hash(hash_seed):
    assert family_hash_in_new_process("procedural", hash_seed) == GOLDEN


def test_the_next_prime_suits_the_exponent():
    primes = [number for number in range(2, 3000) if all(number % d for d in range(2, math.isqrt(number) + 1))]
    for start in range(2, 2900):
        assert next_prime(start, 3) == min(prime for prime in primes if prime > start and prime % 3 != 1)
