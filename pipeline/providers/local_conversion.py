"""Converts a Llama-style model from safetensors to CTranslate2, with numpy in place of torch."""

from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401 - teaches numpy bfloat16
import numpy as np
from ctranslate2.specs import common_spec, transformer_spec
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file

from pipeline.errors import SetupError
from pipeline.inputs.values import Json, as_object
from pipeline.providers.local_files import COMPUTE_TYPE, read_json
from pipeline.providers.local_prompts import load_tokenizer

_Tensors = dict[str, NDArray[np.float32]]


def convert(source: Path, target: Path) -> None:
    config = read_json(source / "config.json")
    _require_plain_llama(source, config)
    tokenizer = load_tokenizer(source)
    try:
        spec = _llama_spec(config, _tensors(source))
        rows = len(spec.decoder.embeddings.weight)
        tokens = [tokenizer.id_to_token(index) or f"<unused{index}>" for index in range(rows)]
        spec.register_vocabulary(tokens)
        # The prompt brings its own special tokens and each request names its stop tokens, so any token will do.
        spec.config.bos_token = spec.config.eos_token = spec.config.unk_token = tokens[0]
        spec.config.layer_norm_epsilon = config["rms_norm_eps"]
        spec.validate()
        spec.optimize(quantization=COMPUTE_TYPE)
    except (SafetensorError, KeyError, ValueError, TypeError, OverflowError) as error:
        raise SetupError(f"The model in {source} is damaged or incomplete ({error!r}). Download it again.") from None
    spec.save(str(target))


def _tensors(folder: Path) -> _Tensors:
    files = map(load_file, sorted(folder.glob("*.safetensors")))
    return {name.removesuffix(".weight"): tensor.astype(np.float32) for file in files for name, tensor in file.items()}


def _require_plain_llama(source: Path, config: Json) -> None:
    variations = ("rope_scaling", "rope_interleaved", "attention_bias", "mlp_bias", "quantization_config")
    if (
        config.get("model_type") != "llama"
        or config.get("hidden_act", "silu") != "silu"
        or as_object(config.get("rope_parameters")).get("rope_type", "default") != "default"
        or any(map(config.get, variations))
    ):
        raise SetupError(
            f"The model in {source} is not a plain Llama model, the only kind that the local provider converts. "
            "Serve it with Ollama or llama.cpp, or name a folder that is already converted for CTranslate2."
        )


def _llama_spec(config: Json, tensors: _Tensors) -> Any:
    heads = config["num_attention_heads"]
    spec = transformer_spec.TransformerDecoderModelSpec.from_config(
        config["num_hidden_layers"],
        heads,
        activation=common_spec.Activation.SWISH,
        pre_norm=True,
        ffn_glu=True,
        rms_norm=True,
        rotary_dim=0,
        rotary_interleave=False,
        rotary_base=(as_object(config.get("rope_parameters")) or config).get("rope_theta", 10_000),
        num_heads_kv=config.get("num_key_value_heads", heads),
        head_dim=config.get("head_dim"),
    )
    decoder = spec.decoder
    decoder.scale_embeddings = False
    decoder.embeddings.weight = tensors["model.embed_tokens"]
    decoder.projection.weight = tensors["lm_head" if "lm_head" in tensors else "model.embed_tokens"]
    decoder.layer_norm.gamma = tensors["model.norm"]
    for index, layer in enumerate(decoder.layer):
        name, attention, ffn = f"model.layers.{index}", layer.self_attention, layer.ffn
        attention.layer_norm.gamma = tensors[f"{name}.input_layernorm"]
        attention.linear[0].weight = np.concatenate([tensors[f"{name}.self_attn.{part}_proj"] for part in "qkv"])
        attention.linear[1].weight = tensors[f"{name}.self_attn.o_proj"]
        ffn.layer_norm.gamma = tensors[f"{name}.post_attention_layernorm"]
        ffn.linear_0.weight = tensors[f"{name}.mlp.gate_proj"]
        ffn.linear_0_noact.weight = tensors[f"{name}.mlp.up_proj"]
        ffn.linear_1.weight = tensors[f"{name}.mlp.down_proj"]
    return spec
