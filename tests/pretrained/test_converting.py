"""Converted models against a plain forward pass over the same random weights."""

from pathlib import Path

import numpy as np
import pytest
import tiny_model
from ctranslate2 import specs

from semdb.errors import ModelError
from semdb.pretrained import LanguageModel, find_model
from semdb.progress import SILENT


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMDB_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def unrounded(monkeypatch):
    """Weights of 32 bits, so that nothing hides in the rounding."""
    monkeypatch.setattr(specs.ModelSpec, "optimize", lambda spec, quantization: None)


def load(folder):
    return LanguageModel(find_model(str(folder), SILENT))


def error_of(found, wanted):
    return np.linalg.norm(found - wanted) / np.linalg.norm(wanted)


@pytest.mark.parametrize("family", ["bert", "roberta"])
def test_a_converted_model_computes_what_its_weights_say(family, unrounded):
    model = load(tiny_model.write(Path("tiny"), family))
    text = (model.start, *model.pieces("the woman"), model.mask, *model.pieces(" ."), model.end)
    assert text == (0, 4, 5, 3, 14, 1)
    layers, logits = tiny_model.forward(family, text)
    (last,), (middle,) = model.encode([text]), model.encode([text], middle=True)
    assert error_of(last, layers[2]) < 1e-5
    assert error_of(middle, layers[1]) < 1e-5

    expectations = model.expectations(layers[2])
    assert error_of(model.piece_logits(range(16), expectations), logits.T) < 0.002
    assert model.words == [word for word in tiny_model.WORDS if word.isalpha()]
    of_words, cosines = model.score_words(expectations, model.embedding("ran"), lower_case=True)
    assert error_of(of_words, logits.T[4:12]) < 0.002
    assert cosines[model.words.index("ran")] == pytest.approx(1, abs=1e-3)


def test_weights_of_eight_bits_stay_near():
    (last,) = load(tiny_model.write(Path("tiny"))).encode([(0, 4, 5, 3, 14, 1)])
    layers, _ = tiny_model.forward("roberta", (0, 4, 5, 3, 14, 1))
    assert 1e-4 < error_of(last, layers[2]) < 0.15 < 0.4 < error_of(last, layers[1])


def test_the_first_berts_names_for_a_norm_are_read(unrounded):
    renamed = {
        name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): values
        for name, values in tiny_model.weights_of("bert").items()
    }
    (last,) = load(tiny_model.write(Path("old"), "bert", renamed)).encode([(0, 4, 3, 1)])
    assert error_of(last, tiny_model.forward("bert", (0, 4, 3, 1))[0][-1]) < 1e-5


@pytest.mark.parametrize("family", ["bert", "roberta"])
def test_a_typed_mask_is_no_mask(family):
    model = load(tiny_model.write(Path("tiny"), family))
    assert not {model.mask, model.end} & {*model.pieces("the <mask> </s> [MASK] [SEP] ran")}


def test_a_folder_is_converted_once_until_it_changes():
    folder = str(tiny_model.write(Path("tiny")))
    first = find_model(folder, SILENT)
    assert find_model(folder, SILENT) == first
    Path("tiny/config.json").write_text(Path("tiny/config.json").read_text() + "\n")
    assert find_model(folder, SILENT).folder != first.folder


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("config.json", '{"model_type": "gpt2"}', "of the kind 'gpt2'"),
        ("config.json", "<html>", "config.json of tiny can't be read"),
        (
            "config.json",
            '{"model_type": "roberta", "hidden_act": "gelu"}',
            "lacks 'layer_norm_eps'",
        ),
        ("model.safetensors", "<html>", "weights of tiny can't be read"),
        ("tokenizer.json", "<html>", "tokenizer.json of tiny can't be read"),
    ],
)
def test_a_folder_with_a_wrong_file(file, content, message):
    (tiny_model.write(Path("tiny")) / file).write_text(content)
    with pytest.raises(ModelError, match=message):
        load("tiny")
    assert not list(Path("cache").iterdir())


def test_an_encoder_without_its_head_is_no_masked_model():
    weights = {k: v for k, v in tiny_model.weights_of("roberta").items() if "lm_head" not in k}
    with pytest.raises(ModelError, match="no masked language model: it lacks 'lm_head"):
        load(tiny_model.write(Path("tiny"), weights=weights))


@pytest.mark.parametrize("file", ["head.npz", "whole/model.bin"])
def test_a_damaged_cache_says_what_to_delete(file):
    files = find_model(str(tiny_model.write(Path("tiny"))), SILENT)
    (files.folder / file).write_bytes((files.folder / file).read_bytes()[:100])
    with pytest.raises(ModelError, match=f"Delete .*{files.folder.name}"):
        list(LanguageModel(files).encode([(0, 4, 1)]))
