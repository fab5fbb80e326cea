import random

import numpy as np
import pytest
import sample_corpus

from semdb.parsing.fast import pipeline as fast_module
from semdb.parsing.fast.network import Encoder, Linear
from semdb.parsing.fast.pipeline import FastPipeline
from semdb.parsing.fast.products import multiply, panels_of
from semdb.parsing.models import choose_model
from semdb.parsing.pipelines import PlainPipeline, load_language

VARIED = [
    "Although the committee hadn't met since March, its members, who were tired, voted anyway.",
    '"What did you say she was looking for?" he asked. "I can\'t remember!"',
    "A hearing is scheduled on the issue today, and more people came than we had expected.",
    "Dr. O'Neill paid $3.50 (about 12%) for 2 kg of naïve café-style cheese on 1/2/2020.",
    "lol u gonna come 2nite?? :) see notes.txt #party @sam",
    "CHAPTER IV",
    "",
    ".",
    "It has been said that he does what he has to do; 'tis true, and we'd have done so too.",
    "The enzyme, which binds ATP, is inhibited by Mg2+ when pH < 6.5 -- see Fig. 3.",
    "Собака бежит. 犬が走る。 🐕",
]


def shuffled_paragraphs():
    """Word salad, which takes the parser through states that good sentences never reach."""
    chance = random.Random(0)
    tokens = " ".join(VARIED).split()
    return [" ".join(chance.choices(tokens, k=chance.randint(1, 120))) for _ in range(60)]


def analyses(parses):
    return [
        (parses.form_at(i), parses.labels[parses.label[i]], max(head, -1) < 0 or head - i, flags)
        for i, (head, flags) in enumerate(
            zip(parses.head.tolist(), parses.flags.tolist(), strict=True)
        )
    ]


@pytest.fixture(scope="module")
def nlp():
    return load_language(choose_model(None))


@pytest.fixture(scope="module")
def fast():
    return FastPipeline.if_supported(load_language(choose_model(None)))


def test_the_fast_path_agrees_with_spacy(nlp, fast):
    story = sample_corpus.documents(count=1)[0]["text"].replace("\n\n", " ")
    texts = [*VARIED, story, *shuffled_paragraphs()]
    (ours, lengths), (stock, stock_lengths) = fast.parse(texts), PlainPipeline(nlp).parse(texts)
    assert lengths.tolist() == stock_lengths.tolist()
    assert analyses(ours) == analyses(stock)


def test_a_parse_does_not_depend_on_its_batch(fast, monkeypatch):
    texts = [*VARIED, *shuffled_paragraphs()]
    together = analyses(fast.parse(texts)[0])
    monkeypatch.setattr(fast_module, "_REMEMBERED_KINDS", 20)  # nor on what is remembered
    forgetful = FastPipeline(load_language(choose_model(None)))
    assert [token for text in texts for token in analyses(forgetful.parse([text])[0])] == together


def test_a_parse_does_not_depend_on_what_was_parsed_before(nlp):
    """The model reads each of these pairs as one word, though they are spelled differently."""
    twins = "ageing aging, judgement judgment, travelling traveling, modelled modeled"
    texts = [f"{twins} cells divide", *shuffled_paragraphs()[:20], *VARIED, "cells divide"]
    expected = {text: analyses(PlainPipeline(nlp).parse([text])[0]) for text in texts}
    worker = FastPipeline(load_language(choose_model(None)))
    for text in [*texts, *reversed(texts)]:
        assert analyses(worker.parse([text])[0]) == expected[text]


@pytest.mark.parametrize(("rows", "columns"), [(1, 1), (7, 50), (400, 288)])
def test_products(rows, columns):
    chance = np.random.default_rng(0)
    left, right = (chance.integers(-9, 9, shape) for shape in [(rows, 96), (96, columns)])
    assert np.array_equal(multiply(left, panels_of(right))[:, :columns], left @ right)


def test_the_network_gives_the_same_bits_wherever_a_paragraph_stands(nlp):
    """Otherwise one near tie in some millions of tokens falls now one way and now the other."""
    encoder = Encoder(nlp.get_pipe("tok2vec").model)
    tagger = Linear(nlp.get_pipe("tagger").model.get_ref("softmax"))
    tokens = nlp.tokenizer(" ".join(VARIED * 3)).to_array(encoder.attributes)

    def scores(before):
        embeddings = encoder.embed(np.vstack([tokens[:before], tokens]))
        lengths = np.array([before, len(tokens)])
        return tagger(encoder.encode(embeddings, np.arange(len(embeddings)), lengths))[before:]

    assert all(np.array_equal(scores(1), scores(before)) for before in range(2, 30))


def test_other_architectures_are_left_to_spacy(nlp, monkeypatch):
    assert FastPipeline.if_supported(load_language(choose_model("de_core_news_sm"))) is None
    with nlp.select_pipes(disable=["lemmatizer"]):
        assert FastPipeline.if_supported(nlp) is None
    with monkeypatch.context() as patch:
        patch.setitem(nlp.config["components"]["tok2vec"]["model"]["encode"], "window_size", 2)
        assert FastPipeline.if_supported(nlp) is None
    custom = load_language(choose_model(None))
    custom.get_pipe("attribute_ruler").add([[{"SHAPE": "Xxx"}]], {"POS": "PROPN"})
    assert FastPipeline.if_supported(custom) is None
