"""Each feature against its formula, in plain Python over the corpus's own counts."""

import math
from pathlib import Path

import numpy as np
import parsed_corpus
import pytest
from parsed_corpus import ACTION, QUALITY, log_ratio

import semdb
from semdb.pretrained import LanguageModel, find_model
from semdb.pretrained.hub import DEFAULT_MODEL
from semdb.progress import SILENT
from semdb.store.lexicon import Relation, replace_lexicon
from semdb.substitution import registry
from semdb.substitution.combined.reencoding import reencoded_features
from semdb.substitution.counts.lexicon import Lexicon
from semdb.substitution.counts.similarity import spelling_features
from semdb.substitution.rewriting import Rewritten

MEAL, HOT_SOUP = ("girl cook the soup often .", ACTION), ("she eat hot soup .", QUALITY)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    corpus = parsed_corpus.Corpus(tmp_path_factory.mktemp("parsed"))
    with corpus.db:
        yield corpus


def computed(corpus, group, sentence, target, candidates):
    """The group's features of each candidate."""
    use = corpus.use(*sentence, target)
    with corpus.db._reading() as cache:
        entries = [cache.space("default").reading(word) for word in candidates]
        features = group.among(cache.ranker.features(use, entries).features)
    return {
        word: {name: values[index] for name, values in features.items()}
        for index, word in enumerate(candidates, 1)
    }


def close_to(values):
    return pytest.approx(values, abs=2e-3)  # vectors and cosines are stored in half precision


@pytest.mark.parametrize(
    ("sentence", "target", "candidates"),
    [
        (MEAL, "cook", ["eat", "overcook", "own"]),
        (MEAL, "soup", ["bread", "girl", "mill"]),
        (HOT_SOUP, "hot", ["warm", "cold"]),
    ],
)
def test_similarity(corpus, sentence, target, candidates):
    def dependencies(word):
        return {c: n for c, n in corpus.counts[word].items() if c[1] != "adjacent"}

    def slot_share(word, slot):
        return corpus.slot_total(word, *slot) / sum(dependencies(word).values())

    def frequency(word):
        return math.log(corpus.share(word) * 1e6) / 5

    def beside(word, distance):
        seen = sum(corpus.counts[target][n, "adjacent", word] for n in (-distance, distance))
        chance = corpus.frequency[word] * corpus.frequency[target] / corpus.frequency.total()
        return log_ratio(seen, chance)

    own = dependencies(target)
    for word, found in computed(corpus, registry.SIMILARITY, sentence, target, candidates).items():
        cosine, topical = corpus.cosine(word, target), corpus.topic[word] @ corpus.topic[target]
        assert found.pop("cosine_root") ** 2 == close_to(max(cosine, 0))
        assert found == close_to(
            {
                "cosine": cosine,
                "cosine_squared": cosine**2,
                "topical": topical,
                "topical_squared": topical**2,
                "crowding": sum(sorted(corpus.neighbors(word).values())[-10:]) / 10,
                "frequency": frequency(word),
                "frequency_squared": frequency(word) ** 2,
                "more_frequent": max(frequency(word) - frequency(target), 0),
                "thin": corpus.frequency[word] ** -0.5,
                "shared_contexts": len(own.keys() & dependencies(word).keys()) / len(own),
                "same_relations": sum(
                    math.sqrt(slot_share(word, slot) * slot_share(target, slot))
                    for slot in {context[:2] for context in own}
                ),
                "side_by_side": beside(word, 1),
                "one_apart": beside(word, 2),
                "phrasal": 0,
                "prefixed": float(word == "overcook"),
                "same_start": 0,
                "in_sentence": float(word == "girl"),
            }
        )


def test_spelling():
    features = spelling_features(["take", "take up", "mistake", "taken", "tako"])
    assert {name: values[1:].tolist() for name, values in features.items()} == {
        "phrasal": [1, 0, 0, 0],
        "prefixed": [0, 1, 0, 0],
        "same_start": [1, 0, 1, 0],
    }


def test_contrast(corpus):
    # The corpus joins hot and cold 3 times, twice by "or". "Or" also joins warm and cold 3 times.
    joined = {"hot": 93 + 10, "warm": 153 + 10, "cold": 206 + 10, "cool": 260 + 10}
    with_hot, by_or = {"warm": 90, "cold": 3, "cool": 0}, {"warm": 0, "cold": 2, "cool": 0}
    opposed = {"warm": 1, "cold": (5 / math.sqrt(103 * 216) - 0.008) / 0.032, "cool": 0}
    assert 0 < opposed["cold"] < 1
    found = computed(corpus, registry.CONTRAST, HOT_SOUP, "hot", list(with_hot))
    for word in with_hot:
        same_opposite = opposed["cold"] * 3 * (word == "warm")
        nearness = corpus.cosine(word, "cold") / max(corpus.cosine(word, "hot"), 0.2)
        leaning = min(max((nearness - 0.5) / 0.6, 0), 1) * opposed["cold"]
        chance = corpus.share(word) * joined["hot"]
        assert found[word] == close_to(
            {
                "contrast.opposed": opposed[word],
                "contrast.leans_away": leaning / (1 + same_opposite),
                "contrast.same_opposite": math.log(1 + same_opposite),
                "contrast.coordinated": log_ratio(with_hot[word], chance),
                "contrast.either_or": by_or[word] / (by_or[word] + 0.5 + with_hot[word] / 10),
            }
        )


def fit(corpus, word, target, context):
    measures = {"pmi": log_ratio(corpus.counts[word][context], corpus.by_chance(word, context))}
    if context[2] not in parsed_corpus.WORDS or (context[1], context[2]) == ("adjacent", "she"):
        return measures
    own, targets = (list(corpus.around(each, context)) for each in (word, target))
    shared = sum(
        weight * max(min(log_ratio(n, chance), log_ratio(*other[:2])), 0)
        for (n, chance, weight, _), other in zip(own, targets, strict=True)
    )
    types = [sum(math.log1p(term[side]) * term[2] for term in own) for side in (0, 1)]
    centroid = sum(w * corpus.vector[v] for v, w in corpus.typical_in(context, target).items())
    return measures | {
        "near_pmi": corpus.density(word, context),
        "near_types": log_ratio(*types),
        "near_shared": math.log1p(shared),
        "expected": corpus.vector[word] @ centroid / np.linalg.norm(centroid),
        "sense": corpus.vector[word] @ corpus.expected_near(context, target),
    }


CONTEXTS = [
    (
        MEAL,
        "cook",
        {
            "argument": [("nsubj", "dependents", "girl"), ("obj", "dependents", "soup")],
            "other_link": [("advmod", "dependents", "often")],
            "next_word": [(-1, "adjacent", "girl")],
            "next_function": [(1, "adjacent", "the")],
            "second_word": [(2, "adjacent", "soup")],
            "second_function": [(-2, "adjacent", "")],
        },
    ),
    (
        HOT_SOUP,
        "eat",
        {
            "argument": [("obj", "dependents", "soup")],
            "pronoun": [("nsubj", "dependents", "she")],
            "next_word": [(1, "adjacent", "hot")],
            "next_function": [(-1, "adjacent", "she")],
            "second_word": [(2, "adjacent", "soup")],
            "second_function": [(-2, "adjacent", "")],
        },
    ),
]


@pytest.mark.parametrize(("sentence", "target", "by_kind"), CONTEXTS)
def test_context(corpus, sentence, target, by_kind):
    links = [c for contexts in by_kind.values() for c in contexts if c[1] != "adjacent"]
    candidates = ["taste", "serve", "own"]
    for word, found in computed(corpus, registry.CONTEXT, sentence, target, candidates).items():
        totals = [corpus.slot_total(word, *link[:2]) for link in links]
        rates = [math.log((total + 0.5) / (corpus.frequency[word] + 20)) for total in totals]
        wanted = {"link.slot": sum(rates) / math.sqrt(len(links))}
        for kind, contexts in by_kind.items():
            fits = [fit(corpus, word, target, context) for context in contexts]
            for name in fits[0]:
                wanted[f"{kind}.{name}"] = sum(each[name] for each in fits) / math.sqrt(len(fits))
        assert found == close_to(wanted)


def test_every_registered_context_feature_is_computed(corpus):
    found = (computed(corpus, registry.CONTEXT, *case[:2], ["own"])["own"] for case in CONTEXTS)
    assert set().union(*found) == registry.CONTEXT.names


def test_topic(corpus):
    distances = {"girl": 1, "soup": 2, "often": 3}
    rarity = {other: corpus.rarity(other) for other in distances}
    near = {other: rarity[other] / (2 + distances[other]) for other in distances}
    for word, found in computed(corpus, registry.TOPIC, MEAL, "cook", ["eat", "own"]).items():
        mean, nearby = (
            sum(w * corpus.topic[word] @ corpus.topic[other] for other, w in weights.items())
            / (sum(weights.values()) + prior)
            for weights, prior in ((rarity, 5), (near, 1))
        )
        assert found == close_to({"topic.mean": mean, "topic.near": nearby})


def test_a_sentence_without_other_words_has_no_topic(corpus):
    alone = "she eat .", [(2, "nsubj"), (0, "root"), (2, "punct")]
    assert computed(corpus, registry.TOPIC, alone, "eat", ["own"]) == {"own": {}}


def test_lexicon():
    relations = [
        Relation("run", "verb", 1, "synonym", "dash", 4),
        Relation("run", "verb", 1, "antonym", "stop", 1),
        Relation("run", "verb", 1, "hypernym", "move", 1),
        Relation("run", "verb", 4, "synonym", "dash", 4),
        Relation("dash", "verb", 1, "hypernym", "move", 1),
        Relation("run", "noun", 1, "synonym", "stop", 1),
    ]
    with semdb.open(Path("lexicon.db")) as db:
        replace_lexicon(db._store, relations)
        # With a mean of 0 and a standard deviation of 5, these scores are divided by 6.
        fits = np.array([-7.0, -1, 1, 7])
        found = Lexicon(db._store).features(["run", "Dash", "stop", "move"], "verb", fits)
    wanted = {
        "synonym": [1, 0, 0],
        "synonym_strength": [math.sqrt(1 / 2 + 1 / 4), 0, 0],
        "antonym": [0, 1, 0],
        "antonym_strength": [0, 1, 0],
        "hypernym": [0, 0, 1],
        "hypernym_strength": [0, 0, 1],
        "sense_fit": [7 / 6 / 3, 0, -1 / 6 / 3],  # the other word of sense 1, over 2 + 1
        "common_links": [math.log(2), 0, 0],
        "common_share": [(math.sqrt(3) + 1) ** -0.5, 0, 0],
        "links": [math.log(2) / 4, 0, 0],
    }
    assert found.keys() == registry.LEXICON.names
    for name, values in found.items():
        assert values[1:] == pytest.approx(wanted.get(name.partition(".")[2], [0] * 3)), name


def test_second_reading():
    def closeness(distance):
        return -math.log(distance + 0.01)

    model, forms = LanguageModel(find_model(DEFAULT_MODEL, SILENT)), ["cook", "overcook", "own"]
    texts = [f"We {form} the soup often." for form in forms]
    sentences = [Rewritten(f, text, 3, 3 + len(f)) for f, text in zip(forms, texts, strict=True)]
    found = reencoded_features(model, sentences)
    states = [
        *model.encode([(model.start, *model.pieces(t), model.end) for t in texts], middle=True)
    ]
    assert len(states[1]) > len(states[0])  # a word of several pieces
    word = [each[2:-5].mean(axis=0) for each in states]
    for n in (1, 2):
        moved = [math.dist(states[n][at], states[0][at]) for at in (0, 1, -5, -4, -3, -2, -1)]
        assert {name.partition(".")[2]: values[n] for name, values in found.items()} == close_to(
            {
                "word": closeness(math.dist(word[n], word[0])),
                "around": closeness(sum(moved) / 7),
                "beside": closeness((moved[1] + moved[2]) / 2),
                "most": closeness(max(moved)),
            }
        )
