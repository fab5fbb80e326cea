"""Turning a masked language model's published weights into a small, quick form.

The encoder becomes a CTranslate2 model with 8-bit weights. CTranslate2 has no masked-word head, so
that is kept as NumPy arrays.
"""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from ctranslate2 import specs
from ctranslate2.specs.common_spec import Activation, EmbeddingsMerge
from safetensors import SafetensorError, safe_open

from semdb.errors import ModelError
from semdb.pretrained.language_model import load_tokenizer

Weights = Callable[[str], Any]


class _Family(NamedTuple):
    """Where a family of models keeps its parts."""

    encoder: str
    dense: str
    norm: str
    bias: str
    first_position: int


_ROBERTA = _Family("roberta", "lm_head.dense", "lm_head.layer_norm", "lm_head.bias", 2)
_HEAD = "cls.predictions"
_BERT = _Family(
    "bert", f"{_HEAD}.transform.dense", f"{_HEAD}.transform.LayerNorm", f"{_HEAD}.bias", 0
)
_FAMILIES = {"roberta": _ROBERTA, "xlm-roberta": _ROBERTA, "camembert": _ROBERTA, "bert": _BERT}


def read_config(name: str, file: Path) -> dict[str, Any]:
    """Refuses a model of another family, before its weights are fetched."""
    try:
        config = dict(json.loads(file.read_bytes()))
    except (ValueError, TypeError) as error:
        raise ModelError(f"The config.json of {name} can't be read: {error}.") from None
    if config.get("model_type") not in _FAMILIES or config.get("hidden_act") != "gelu":
        raise ModelError(
            f"{name} is a model of the kind {config.get('model_type')!r}, and semdb runs only"
            f" these masked language models: {', '.join(_FAMILIES)}.",
            parameter="encoder",
            value=name,
        )
    return config


def convert(name: str, source: Path, target: Path) -> None:
    """`source` has config.json, tokenizer.json and model.safetensors."""
    config = read_config(name, source / "config.json")
    family = _FAMILIES[config["model_type"]]
    target.mkdir()
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
    try:
        load_tokenizer(target / "tokenizer.json")
    except Exception as error:  # the tokenizer's errors have no class of their own
        raise ModelError(f"The tokenizer.json of {name} can't be read: {error}.") from None
    try:
        with safe_open(source / "model.safetensors", "np") as file:
            # The first BERT models call a layer norm's weight and bias gamma and beta.
            stored = file.keys()
            keys = {k.replace(".gamma", ".weight").replace(".beta", ".bias"): k for k in stored}

            def weights(key: str) -> Any:
                return file.get_tensor(keys[key]).astype(np.float32)

            _save_head(weights, family, config, target)
            layers = config["num_hidden_layers"]
            # CTranslate2 gives only its last layer, so a middle one needs a shorter copy.
            for part, depth in (("whole", layers), ("middle", max(2 * layers // 3, 1))):
                _save_encoder(weights, family, config | {"num_hidden_layers": depth}, target / part)
    except KeyError as error:
        raise ModelError(f"{name} is no masked language model: it lacks {error}.") from None
    except (SafetensorError, TypeError) as error:
        raise ModelError(f"The weights of {name} can't be read: {error}.") from None


def _save_head(weights: Weights, family: _Family, config: dict[str, Any], target: Path) -> None:
    embeddings = weights(f"{family.encoder}.embeddings.word_embeddings.weight")
    words = _whole_words(target / "tokenizer.json", len(embeddings))
    pieces, lower_case = list(words.values()), sum(map(str.islower, words))
    mean = embeddings[pieces[:lower_case]].mean(axis=0)
    (target / "words.txt").write_text("\n".join(words), encoding="utf-8")
    np.save(target / "words.npy", embeddings[pieces])
    np.save(target / "embeddings.npy", embeddings.astype(np.float16))
    np.savez(
        target / "head.npz",
        dense=weights(f"{family.dense}.weight"),
        dense_bias=weights(f"{family.dense}.bias"),
        scale=weights(f"{family.norm}.weight"),
        shift=weights(f"{family.norm}.bias"),
        bias=weights(family.bias),
        epsilon=config["layer_norm_eps"],
        mean_embedding=mean,
        word_pieces=pieces,
        word_lengths=np.linalg.norm(embeddings[pieces] - mean, axis=1),
        lower_case_words=lower_case,
    )


def _whole_words(file: Path, size: int) -> dict[str, int]:
    """The words that are one piece within a text, those in lower case first."""
    tokenizer = load_tokenizer(file)
    spellings = (tokenizer.decode([piece]).strip() for piece in range(size))
    words = [
        (word, piece)
        for piece, word in enumerate(spellings)
        if word.isalpha()
        and [*tokenizer.encode(f" {word}", add_special_tokens=False).ids] == [piece]
    ]
    return dict(sorted(words, key=lambda pair: not pair[0].islower()))


def _save_encoder(every: Weights, family: _Family, config: dict[str, Any], target: Path) -> None:
    def weights(key: str) -> Any:
        return every(f"{family.encoder}.{key}")

    def fill_linear(part: Any, *keys: str) -> None:
        part.weight = np.concatenate([weights(f"{key}.weight") for key in keys])
        part.bias = np.concatenate([weights(f"{key}.bias") for key in keys])

    def fill_norm(part: Any, key: str) -> None:
        part.gamma, part.beta = weights(f"{key}.LayerNorm.weight"), weights(f"{key}.LayerNorm.bias")

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    for part, key in zip(encoder.embeddings, ("word", "token_type"), strict=True):
        part.weight = weights(f"embeddings.{key}_embeddings.weight")
    positions = weights("embeddings.position_embeddings.weight")
    encoder.position_encodings.encodings = positions[family.first_position :]
    fill_norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        key, attention = f"encoder.layer.{number}", layer.self_attention
        projections = (f"{key}.attention.self.{part}" for part in ("query", "key", "value"))
        fill_linear(attention.linear[0], *projections)
        fill_linear(attention.linear[1], f"{key}.attention.output.dense")
        fill_norm(attention.layer_norm, f"{key}.attention.output")
        fill_linear(layer.ffn.linear_0, f"{key}.intermediate.dense")
        fill_linear(layer.ffn.linear_1, f"{key}.output.dense")
        fill_norm(layer.ffn.layer_norm, f"{key}.output")

    model = specs.TransformerEncoderModelSpec(encoder)
    # Texts are given as numbers, so the vocabulary only has to be of the right size.
    model.register_vocabulary([*map(str, range(config["vocab_size"]))])
    model.config.unk_token, model.config.layer_norm_epsilon = "0", config["layer_norm_eps"]
    model.validate()
    model.optimize(quantization="int8")
    target.mkdir()
    model.save(str(target))
