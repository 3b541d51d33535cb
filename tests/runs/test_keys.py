"""A changed key would buy every stored answer again."""

import hashlib
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.calls.model import Model
from pipeline.calls.stored import Call
from pipeline.keys import hash_json, hash_pair
from pipeline.records.chat import ModelConfig, ModelIdentity
from pipeline.runs import stage_keys

CONFIG = ModelConfig("ollama", "m", system_prompt="Sé breve.", extra_body={"b": 1, "a": [0.5]})
IDENTITY = ModelIdentity("http://localhost:11434", "digest")

seeded = settings(derandomize=True, max_examples=100)
digests = st.binary(min_size=32, max_size=32).map(bytes.hex)


def response_key(config=CONFIG, prompt="Why?", repeat=1):
    model = Model(config, None, IDENTITY)
    return Call.to(model, [{"role": "user", "content": prompt}], None, repeat).key(model)


def test_golden_keys():
    assert hash_json({"b": "é", "a": [1, 1.0]}) == hashlib.sha256(b'{"a":[1,1.0],"b":"\\u00e9"}').hexdigest()
    assert response_key() == "a12857ae1340c77fd457e6918e6364eac610d5187e0ca1e5dd58402ad5287d1a"
    assert (
        stage_keys.imported_key("m", "7", 0, "ab", None)
        == "d93e71c719cf6ec02c56043e158247090acb6c93694b7fc0c247627b2034b8a9"
    )


def test_secrets_and_patience_enter_no_key():
    assert response_key(replace(CONFIG, api_key="secret", timeout_s=1, keep_alive="5m")) == response_key()


def test_unseeded_repeats_still_differ():
    assert len({response_key(replace(CONFIG, seed=None), repeat=index) for index in range(5)}) == 5


@seeded
@given(digests, digests)
def test_the_quick_pair_hash_is_the_canonical_one(first, second):
    assert hash_pair(first, second) == hash_json([first, second])


@seeded
@given(st.text(min_size=1), st.text(min_size=1))
def test_text_cannot_move_between_fields_unnoticed(system, prompt):
    moved = response_key(replace(CONFIG, system_prompt=system + prompt[0]), prompt[1:])
    assert moved != response_key(replace(CONFIG, system_prompt=system), prompt)
