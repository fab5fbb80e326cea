from pathlib import Path

import numpy as np
import pytest
import sample_corpus

import semdb
from semdb.errors import WordError
from semdb.preferences.requests import PAPER_METHODS
from semdb.preferences.structured import Meaning, in_context, selectional_preference

FILLERS, COUNTS = np.array([[1.0, 2], [4, 0]]), np.array([3.0, 1])


def test_selpref_and_its_variants():
    # 3 × (1, 2) + 1 × (4, 0) = (7, 6)
    assert selectional_preference(FILLERS, COUNTS) == pytest.approx([1, 6 / 7])
    assert selectional_preference(FILLERS, COUNTS, threshold=1) == pytest.approx([1 / 2, 1])
    assert selectional_preference(FILLERS, COUNTS, power=2) == pytest.approx([1, 36 / 49])
    assert not selectional_preference(FILLERS, COUNTS, threshold=3).any()


def test_the_thirtieth_power_does_not_overflow():
    huge = (FILLERS * 1e30).astype(np.float32)
    assert selectional_preference(huge, COUNTS, power=30) == pytest.approx(
        [1, (6 / 7) ** 30], rel=1e-4
    )


def test_all_dependencies_count_equally():
    expectations = [np.array([100.0, 0, 0]), np.array([0.0, 1, 0]), np.zeros(3)]
    assert in_context(np.array([2.0, 4, 8]), expectations).tolist() == [1, 2, 0]


def test_combining_updates_both_words_and_uses_up_the_relation():
    catch = Meaning(
        "catch", np.array([1.0, 2]), {"obj": np.array([0.0, 5]), "nsubj": np.ones(2)}, {}
    )
    ball = Meaning("ball", np.array([3.0, 7]), {}, {"obj": np.array([3.0, 4])})
    verb, noun = catch.combine("obj", ball)
    assert verb.vector == pytest.approx([0.6, 1.6])
    assert noun.vector == pytest.approx([0, 7])
    assert (list(verb.preferences), list(noun.inverse_preferences)) == (["nsubj"], [])
    with pytest.raises(WordError, match="no unused preference"):
        verb.combine("obj", ball)


def test_a_stored_preference_is_the_weighted_centroid_of_its_fillers(own_store):
    with semdb.open(own_store) as db:
        db.build("syn")
        objects = [(t[3], t[5]) for t in db.triples() if (t[0], t[2]) == ("cook", "obj")]
        centroid = sum(count * db.vector(word, space="syn") for word, count in objects)
        preference = db.meaning("cook", pos="verb").preferences["obj"]
    assert preference == pytest.approx(centroid / centroid.max(), rel=1e-4)


def scores(db, sentence, **options):
    ranking = db.rank(sentence, "run", candidates=["manage", "walk"], threshold=1, **options)
    return {s.word: s.score for s in ranking.substitutes}


@pytest.mark.parametrize("space", ["default", "syn"])
def test_preferences_follow_the_sentence_and_the_target_alone_does_not(own_store, space):
    sentences = "The man ran the bank.", "The man ran to the door."
    with semdb.open(own_store) as db:
        db.build("syn")
        for method in [name for name in PAPER_METHODS if name != "product"]:
            found = [scores(db, sentence, method=method, space=space) for sentence in sentences]
            business, motion = (each["manage"] - each["walk"] for each in found)
            assert business == motion if method == "target-only" else business > motion, method


@pytest.mark.parametrize("space", ["default", "syn"])
def test_the_product_multiplies_the_target_by_its_context_words(own_store, space):
    # In SYN a word's contexts are the words that it is linked to. The sample links verbs only to
    # nouns and adverbs, and nouns to neither, so the product would be zero without these.
    Path("more.txt").write_text("The man saw the hotel bank.\n\nThe girl saw the door man.\n\n" * 5)

    def vector(word):
        signed = db.vector(word, space=space)
        both_parts = np.append(signed.clip(min=0), (-signed).clip(min=0))
        return both_parts / np.linalg.norm(both_parts)

    with semdb.open(own_store) as db:
        db.ingest("more.txt", build=False)
        db.build()
        db.build("syn")
        product = vector("run") * (vector("man") + vector("bank"))
        cosines = {w: product @ vector(w) / np.linalg.norm(product) for w in ("manage", "walk")}
        found = scores(db, "The man ran the bank.", method="product", space=space)
    assert cosines["manage"] > 0.01
    assert found == pytest.approx(cosines, abs=1e-4)


def test_prefer_lists_typical_fillers_in_either_direction(sample):
    assert {f.word for f in sample.prefer("eat", "obj", top=6).fillers} == set(sample_corpus.FOODS)
    verbs = sample.prefer("bread", "obj", top=5)
    assert verbs.direction == "heads"
    assert {f.word for f in verbs.fillers} == {"buy", "eat", "cook", "taste", "serve"}
