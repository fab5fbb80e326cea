"""A masked language model with random weights, in Hugging Face's files, and what it computes."""

import json

import numpy as np
from safetensors.numpy import save_file
from scipy.special import erf, softmax

WORDS = [
    "the",
    "woman",
    "ran",
    "walked",
    "managed",
    "owned",
    "company",
    "or",
    "(",
    ")",
    ".",
    "Rome",
]
WIDTH, HEADS, LAYERS, EPSILON = 32, 4, 3, 1e-5
# The start, the end, the unknown piece and the mask.
SPECIAL = {
    "bert": ["[CLS]", "[SEP]", "[UNK]", "[MASK]"],
    "roberta": ["<s>", "</s>", "<unk>", "<mask>"],
}
# The head's dense layer, its norm, and the owner of its bias.
HEAD = {
    "bert": (
        "cls.predictions.transform.dense",
        "cls.predictions.transform.LayerNorm",
        "cls.predictions",
    ),
    "roberta": ("lm_head.dense", "lm_head.layer_norm", "lm_head"),
}


def weights_of(family):
    random, weights = np.random.default_rng(0), {}
    size = len(SPECIAL[family]) + len(WORDS)

    def linear(name, rows=WIDTH, columns=WIDTH):
        weights[f"{name}.weight"] = random.normal(0, columns**-0.5, (rows, columns))
        weights[f"{name}.bias"] = random.normal(0, 0.3, rows)

    def norm(name):
        weights[f"{name}.weight"] = random.normal(1, 0.2, WIDTH)
        weights[f"{name}.bias"] = random.normal(0, 0.2, WIDTH)

    for kind, rows in (("word", size), ("position", 80), ("token_type", 1 + (family == "bert"))):
        weights[f"{family}.embeddings.{kind}_embeddings.weight"] = random.normal(size=(rows, WIDTH))
    norm(f"{family}.embeddings.LayerNorm")
    for layer in (f"{family}.encoder.layer.{number}" for number in range(LAYERS)):
        for part in ("self.query", "self.key", "self.value", "output.dense"):
            linear(f"{layer}.attention.{part}")
        norm(f"{layer}.attention.output.LayerNorm")
        linear(f"{layer}.intermediate.dense", rows=2 * WIDTH)
        linear(f"{layer}.output.dense", columns=2 * WIDTH)
        norm(f"{layer}.output.LayerNorm")
    linear(HEAD[family][0])
    norm(HEAD[family][1])
    weights[f"{HEAD[family][2]}.bias"] = random.normal(0, 2, size)
    return {name: values.astype(np.float32) for name, values in weights.items()}


def write(folder, family="roberta", weights=None, **config):
    folder.mkdir(parents=True)
    save_file(weights or weights_of(family), folder / "model.safetensors")
    start, end, unknown, _ = SPECIAL[family]
    pieces = {piece: number for number, piece in enumerate([*SPECIAL[family], *WORDS])}
    settings = {
        "model_type": family,
        "hidden_act": "gelu",
        "num_hidden_layers": LAYERS,
        "num_attention_heads": HEADS,
        "layer_norm_eps": EPSILON,
        "vocab_size": len(pieces),
    }
    (folder / "config.json").write_text(json.dumps(settings | config))
    flags = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)
    word_pieces = {
        "unk_token": unknown,
        "continuing_subword_prefix": "##",
        "max_input_chars_per_word": 100,
    }
    tokenizer = {
        "version": "1.0",
        "added_tokens": [
            {"id": pieces[piece], "content": piece, "special": True, **flags}
            for piece in SPECIAL[family]
        ],
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": [start, 0], "sep": [end, 1]},
        "decoder": {"type": "WordPiece", "prefix": "##", "cleanup": True},
        "model": {"type": "WordPiece", "vocab": pieces, **word_pieces},
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return folder


def forward(family, pieces):
    """Each layer's vectors, and each place's logits, after Devlin et al. (2019)."""
    weights = weights_of(family)

    def linear(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(axis=1, keepdims=True)) / np.sqrt(x.var(axis=1, keepdims=True) + EPSILON)
        return x * weights[f"{name}.weight"] + weights[f"{name}.bias"]

    def gelu(x):
        return x * (1 + erf(x / 2**0.5)) / 2

    words, positions, types = (
        weights[f"{family}.embeddings.{kind}_embeddings.weight"]
        for kind in ("word", "position", "token_type")
    )
    places = np.arange(len(pieces)) + (2 if family == "roberta" else 0)
    x = norm(words[list(pieces)] + positions[places] + types[0], f"{family}.embeddings.LayerNorm")
    layers = []
    for layer in (f"{family}.encoder.layer.{number}" for number in range(LAYERS)):
        queries, keys, values = (
            np.split(linear(x, f"{layer}.attention.self.{part}"), HEADS, axis=1)
            for part in ("query", "key", "value")
        )
        heads = [
            softmax(q @ k.T / (WIDTH / HEADS) ** 0.5, axis=1) @ v
            for q, k, v in zip(queries, keys, values, strict=True)
        ]
        attended = linear(np.hstack(heads), f"{layer}.attention.output.dense")
        x = norm(x + attended, f"{layer}.attention.output.LayerNorm")
        inner = gelu(linear(x, f"{layer}.intermediate.dense"))
        x = norm(x + linear(inner, f"{layer}.output.dense"), f"{layer}.output.LayerNorm")
        layers.append(x)
    dense, head_norm, head = HEAD[family]
    return layers, norm(gelu(linear(x, dense)), head_norm) @ words.T + weights[f"{head}.bias"]
