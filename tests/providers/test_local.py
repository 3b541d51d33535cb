"""The embedded provider, on a tiny model with random weights."""

import asyncio
import json
import shutil

import numpy as np
import pytest

from pipeline.errors import InputError, MissingExtra, RequestFailed, SetupError
from pipeline.providers import local
from tests.support.provider_calls import ask, checked, provider_for, question

tokenizers = pytest.importorskip("tokenizers", reason="needs the 'local' extra")

WORDS = ["<unk>", "<end>", *(f"w{number}" for number in range(30))]
CONTEXT = 50_000
SHAPES = {
    "embed_tokens": (32, 16),
    "norm": (16,),
    "layers.0.input_layernorm": (16,),
    "layers.0.post_attention_layernorm": (16,),
    **{f"layers.0.self_attn.{part}_proj": (16, 16) for part in "qkvo"},
    **{f"layers.0.mlp.{part}_proj": (16, 16) for part in ("gate", "up", "down")},
}


def edit(path, **fields):
    path.write_text(json.dumps({**(json.loads(path.read_text()) if path.exists() else {}), **fields}))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    folder = tmp_path / "tiny model"
    folder.mkdir()
    random, header, data = np.random.default_rng(0), {}, b""
    for name, shape in SHAPES.items():
        values = (random.normal(0, 0.3, shape).astype("<f4").view("<u4") >> 16).astype("<u2").tobytes()
        offsets = [len(data), len(data) + len(values)]
        header[f"model.{name}.weight"] = {"dtype": "BF16", "shape": shape, "data_offsets": offsets}
        data += values
    encoded = json.dumps(header).encode()
    (folder / "model.safetensors").write_bytes(len(encoded).to_bytes(8, "little") + encoded + data)
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordLevel({word: n for n, word in enumerate(WORDS)}, "<unk>"))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.WhitespaceSplit()
    tokenizer.save(str(folder / "tokenizer.json"))
    sizes = {"num_hidden_layers": 1, "num_attention_heads": 2, "max_position_embeddings": CONTEXT}
    edit(folder / "config.json", model_type="llama", rms_norm_eps=1e-5, **sizes)
    edit(folder / "tokenizer_config.json", eos_token="<end>", chat_template="w1 {{ messages[-1].content }} w2")
    return folder


def opened(folder, **settings):
    return checked("local", None, str(folder), **{"max_tokens": 8, "temperature": 1, **settings})


def test_a_seed_repeats_and_seeds_differ(folder):
    async def answers(provider):
        async with provider.session() as session:
            return [await session.chat(question("w3 w4", seed)) for seed in (0, -1, 0, 2**70)]

    replies = asyncio.run(answers(opened(folder)))
    assert replies[0].content == replies[2].content
    assert len({reply.content for reply in replies}) == 3
    for reply in replies:
        assert reply.prompt_tokens == 4
        assert "<end>" not in reply.content
        assert reply.completion_tokens == len(reply.content.split()) + (reply.finish_reason == "stop") <= 8


def test_one_provider_serves_several_workers_on_one_loop_after_another(folder):
    async def answers():
        async with provider.session() as first, provider.session() as second:
            return await asyncio.gather(first.chat(question("w3", 1)), second.chat(question("w3", 1)))

    provider = opened(folder)
    assert len({reply.content for _ in range(2) for reply in asyncio.run(answers())}) == 1


def test_a_model_is_converted_once_and_its_revision_follows_its_files(folder, tmp_path, capsys):
    first = opened(folder).check().revision
    assert opened(shutil.copytree(folder, tmp_path / "copy")).check().revision == first
    assert capsys.readouterr().err.count("Converting") == 1
    edit(folder / "tokenizer_config.json", chat_template="w5")
    assert first.endswith("+int8")
    assert opened(folder).check().revision != first


def test_a_converted_folder_answers_alike(folder, tmp_path):
    expected = ask(opened(folder, temperature=0)).content
    converted = next(tmp_path.glob("cache/redgrade/models/*/model.bin")).parent
    for name in ("tokenizer.json", "tokenizer_config.json"):
        shutil.copy(folder / name, converted)
    assert ask(opened(converted, temperature=0), seed=9).content == expected


def test_a_downloaded_model_needs_no_network(folder, tmp_path, monkeypatch):
    repository = tmp_path / "hub" / "models--HuggingFaceTB--SmolLM2-135M-Instruct"
    shutil.copytree(folder, repository / "snapshots" / ("c" * 40))
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text("c" * 40)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(repository.parent))
    monkeypatch.setattr("huggingface_hub.snapshot_download", None)
    names = ("SmolLM2", "SmolLM2-135M-Instruct", "HuggingFaceTB/SmolLM2-135M-Instruct")
    assert {opened(name).check().revision for name in names} == {"c" * 40 + "+int8"}


def test_a_prompt_beyond_the_context_fails_alone(folder):
    with pytest.raises(RequestFailed, match=f"context holds {CONTEXT}"):
        ask(opened(folder), "w3 " * CONTEXT)


def test_a_missed_deadline_is_a_timeout(folder):
    with pytest.raises(RequestFailed) as raised:
        ask(opened(folder, timeout_s=1e-6))
    assert raised.value.kind == "timeout"


def test_a_template_cannot_reach_python(folder):
    edit(folder / "tokenizer_config.json", chat_template="{{ messages.__class__.__mro__ }}")
    with pytest.raises(SetupError, match="unsafe"):
        ask(opened(folder))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: shutil.rmtree(folder), "existing folder"),
        (lambda folder: (folder / "model.safetensors").unlink(), "no complete model"),
        (lambda folder: (folder / "model.safetensors").write_text("a pointer file"), "damaged"),
        (lambda folder: (folder / "tokenizer.json").write_text("{"), "tokenizer.json"),
        (lambda folder: edit(folder / "config.json", model_type="gpt2"), "not a plain Llama"),
        (lambda folder: edit(folder / "config.json", num_hidden_layers=2), "damaged"),
        (lambda folder: edit(folder / "tokenizer_config.json", chat_template=None), "no chat template"),
    ],
)
def test_an_unusable_folder_is_explained(folder, tmp_path, damage, message):
    damage(folder)
    with pytest.raises(SetupError, match=message):
        opened(folder)
    assert not list(tmp_path.glob("cache/**/*.partial"))


def test_settings_that_would_be_ignored_are_refused():
    with pytest.raises(InputError, match="takes no"):
        provider_for("local", None, "smollm2", extra_body={"top_p": 0.5})


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(local, "find_spec", lambda name: None)
    with pytest.raises(MissingExtra, match=r"\[local\]"):
        provider_for("local", None, "smollm2")


@pytest.mark.slow
def test_the_real_model_answers():
    reply = ask(opened("smollm2", temperature=0, max_tokens=32), "What is 2+2? Answer briefly.")
    assert ("4" in reply.content, reply.finish_reason) == (True, "stop")
