"""Fit the weights that ship in semdb/substitution/combined/weights.json.

    python benchmarks/fit_combined.py GOLD_FOLDER LARGE.db SMALL.db

The ranking weights are fitted on LS07's trial part and a sample of CoInCo's development part, over
a large store and a small one so that they suit both. `fit` is calibrated on the development part
of SWORDS, whose judges said of each substitute whether they would accept it. Fit the counts ranker
first, since its verdicts are among the features.
"""

import argparse
import json
import random
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from unittest import mock

import numpy as np
from sklearn.linear_model import LogisticRegression

from semdb.cache import ModelCache, PretrainedModels
from semdb.evaluation.substitute_files import read_semeval, read_swords
from semdb.progress import SILENT
from semdb.store.connection import Store
from semdb.substitution import registry
from semdb.substitution.combined import extractor as extractor_module
from semdb.substitution.combined.links import Senses
from semdb.substitution.combined.ranker import CombinedRanker
from semdb.substitution.fitting import Example, fit_weights
from semdb.substitution.refitting import combined_examples
from semdb.substitution.respellings import is_respelling
from semdb.substitution.rewriting.dictionary import UNLISTED, rarity
from semdb.substitution.weights import COMBINED_WEIGHTS, FIT_KIND, MODEL_KEY
from semdb.uses.mentions import Mention

COINCO_SENTENCES, FOR_UNKNOWN_WORDS, FOR_NEURAL = 1800, 900, 500
PENALTY = 30
# The benchmarks count an opposite as one more wrong word, but to a writer it is the worst. So
# these are added to the fitted weights. They were set by reading lists.
AGAINST_OPPOSITES = {"antonym.at_all": -2.0, "near_antonym.here": -3.0, "antonym.leaning": -5.0}
# SWORDS's words come from a thesaurus and from CoInCo, so it lacks fluent words of another meaning.
# One of our first ten that it lacks counts as accepted as often as its words are on average.
UNJUDGED = 0.11
# SWORDS has hardly an idiom, so this is set as well.
AGAINST_SET_PHRASES = -1.0
# No benchmark has a user's lexicon, so these are set too. A listed synonym is to lead its list.
OWN_LEXICON = {
    "synonym": 6,
    "similar": 3,
    "related": 1.5,
    "hypernym": 2,
    "hyponym": 1.5,
    "antonym": -8,
}


def open_ranker(path: Path, weights: dict) -> tuple[ModelCache, CombinedRanker]:
    store = Store(path, read_only=True)
    cache = ModelCache(store, PretrainedModels(store, None, None, SILENT))
    cache.combined.weights = lambda kind: weights[kind.name]
    return cache, cache.combined


def examples(cache: ModelCache, sentences: list, *, neural: bool = False) -> Iterator[tuple]:
    with cache.store.transaction(write=False):
        mentions = list(cache.mentions.find([sentence.request for sentence in sentences]))
        yield from combined_examples(cache.combined, sentences, mentions, SILENT, neural=neural)


def with_unknown_words(path: Path, sentences: list) -> list[tuple]:
    """The benchmarks have no special terms. So WordNet forgets every target, and the language
    model and the table of frequencies forget a third of all words. Only the corpus knows those.
    """
    cache, ranker = open_ranker(path, {})
    extractor, model = ranker.extractor, ranker.extractor.model
    pieces, words = model.pieces, model.words

    def is_forgotten(word: str) -> bool:
        return word.isalpha() and len(word) > 3 and zlib.crc32(word[:4].encode()) % 3 == 0

    model.pieces = lambda text: pieces(f" {text[:0:-1]}q" if is_forgotten(text[1:]) else text)
    model.words = ["?" if is_forgotten(word) else word for word in words]
    extractor.links.senses = lambda *_: Senses([], np.empty(0), {}, [])
    with mock.patch.object(
        extractor_module, "rarity", lambda w: UNLISTED if is_forgotten(w) else rarity(w)
    ):
        return list(examples(cache, sentences))


def judged(cache: ModelCache, sentences: list) -> Iterator[tuple[int, dict, float]]:
    """For each word: its sentence's number, its features, and its share of yeses."""
    ranker, requests = cache.combined, [sentence.request for sentence in sentences]
    valid = [
        (s, m)
        for s, m in zip(sentences, cache.mentions.find(requests), strict=True)
        if isinstance(m, Mention)
    ]
    lists = ranker.find_all([m for _, m in valid], [s.request for s, _ in valid])
    for number, ((sentence, _), found) in enumerate(zip(valid, lists, strict=True)):
        features = ranker.fit_features(found)
        shares = ranker.log_shares(found, generated=True)[1 : 1 + found.generated]
        accepted = dict.fromkeys((1 + np.argsort(-shares)[:10]).tolist(), UNJUDGED)
        for index, (name, *_) in ranker.names(found, sentence.request.candidates).items():
            accepted[index] = sentence.gold.get(name, 0)
        for index, share in accepted.items():
            if not is_respelling(found.lemmas[index], found.lemmas[0], set()):
                yield number, {k: v[index] for k, v in features.items()}, share


def calibrated(rows: list[tuple[int, dict, float]]) -> dict[str, float]:
    names = sorted(registry.FIT.names)
    table = np.array([[features[name] for name in names] for _, features, _ in rows])
    shares = np.array([share for _, _, share in rows])
    model = LogisticRegression(fit_intercept=False, max_iter=1000)
    model.fit(
        np.vstack([table, table]), np.repeat([1, 0], len(table)), np.append(shares, 1 - shares)
    )
    return dict(zip(names, model.coef_[0].round(4).tolist(), strict=True))


def by_kind(lists: Iterable[tuple]) -> dict[str, list[Example]]:
    grouped = defaultdict(list)
    for kind, example in lists:
        grouped[kind.name].append(example)
    return grouped


def ranking_weights(lists: list[Example]) -> dict[str, float]:
    weights = dict(fit_weights(lists, {}, PENALTY))
    weights |= {
        name: weights[name] + more for name, more in AGAINST_OPPOSITES.items() if name in weights
    }
    return weights | {f"own.{relation}": weight for relation, weight in OWN_LEXICON.items()}


def training_sentences(gold: Path) -> tuple[list, list]:
    coinco = read_semeval(next(gold.glob("coinco/*.gold")))
    trial = read_semeval(gold / "ls07/lst_trial.gold", gold / "ls07/lst_all.xml")
    return trial, random.Random(0).sample(coinco, COINCO_SENTENCES)


def save(weights: dict) -> None:
    COMBINED_WEIGHTS.file.write_text(json.dumps(weights, indent=1, sort_keys=True) + "\n")


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("gold", type=Path)
    arguments.add_argument("stores", type=Path, nargs=2)
    options = arguments.parse_args()
    trial, coinco = training_sentences(options.gold)
    weights: dict = {}
    (large, ranker), (small, _) = (open_ranker(path, weights) for path in options.stores)
    weights[MODEL_KEY] = ranker.extractor.model.name

    lists = [*examples(large, trial + coinco[::2]), *examples(small, trial + coinco[1::2])]
    lists = [(kind, example) for kind, example in lists if registry.WORDNET in kind.groups]
    for half, path in enumerate(options.stores):
        lists += with_unknown_words(path, coinco[half:FOR_UNKNOWN_WORDS:2])
    weights |= {name: ranking_weights(own) for name, own in by_kind(lists).items()}
    lists = examples(small, trial + coinco[:FOR_NEURAL], neural=True)
    weights |= {name: fit_weights(own, {}, PENALTY / 3) for name, own in by_kind(lists).items()}
    swords = read_swords(next(options.gold.glob("swords/*dev*")))
    weights[FIT_KIND.name] = calibrated(list(judged(small, swords)))
    weights[FIT_KIND.name]["fit.in_expression"] += AGAINST_SET_PHRASES
    save(weights)


if __name__ == "__main__":
    main()
