"""Fit the counts ranker's weights, which ship in semdb/substitution/counts/weights.json.

    python benchmarks/fit_ranker.py GOLD_FOLDER LARGE.db SMALL.db

It trains on CoInCo's development part, over a large store and a small one so that the weights suit
both. Each store needs WordNet loaded. `semdb build` then copies the new weights into a store.

CoInCo is running text, where most words have their usual sense and context seldom decides. People
ask about words that are ambiguous. So the weights of each group of features are then scaled by the
factors that do best on LS07's trial part and on CoInCo together.
"""

import argparse
import json
from itertools import product
from pathlib import Path

import numpy as np

from semdb.cache import ModelCache, PretrainedModels
from semdb.evaluation.metrics import generalised_average_precision
from semdb.evaluation.substitute_files import read_semeval
from semdb.progress import SILENT
from semdb.store.connection import Store
from semdb.substitution import registry
from semdb.substitution.counts.ranker import CountsRanker
from semdb.substitution.fitting import Example, fit_weights
from semdb.substitution.refitting import examples_of
from semdb.substitution.weights import COUNTS_WEIGHTS, counts_kind, weighted_sum

# The features whose weights are scaled together.
GROUPS = (
    registry.SIMILARITY.names | registry.CONTRAST.names,
    registry.CONTEXT.names | registry.TOPIC.names,
    registry.LEXICON.names,
)
GROUP_OF = {name: number for number, names in enumerate(GROUPS) for name in names}
FACTORS = (1, 1.5, 2, 3)
PENALTY_PER_LIST = {"given": 1.0, "generated": 0.1}
# The benchmarks count an opposite as one more wrong word, but to a writer it is the worst. So
# these weights are set, by reading lists, and not fitted.
FIXED = {
    "contrast.opposed": -3.0,
    "contrast.either_or": -1.5,
    "contrast.leans_away": -1.0,
    "lexicon.antonym": -4.0,
    "in_sentence": -2.0,
}
# Given candidates have been vetted by someone, so few are opposites.
GIVEN_SHARE = 0.3


def without_lexicon(examples: list[Example]) -> list[Example]:
    names = registry.LEXICON.names
    return [
        e._replace(features={k: v for k, v in e.features.items() if k not in names})
        for e in examples
    ]


def quality(
    examples: list[Example], weights: dict[str, float], factors: np.ndarray, generated: bool
) -> np.ndarray:
    """Mean GAP under each row of factors; for generated lists, averaged with P@1."""
    totals = np.zeros(len(factors))
    for example in examples:
        parts = np.zeros((len(GROUPS), len(example.gold)))
        for part, names in zip(parts, GROUPS, strict=True):
            if features := {k: v for k, v in example.features.items() if k in names}:
                part += weighted_sum(features, weights, example.pos)
        gold = {i: weight for i, weight in enumerate(example.gold) if weight}
        for row, order in enumerate(np.argsort(-factors @ parts, axis=1).tolist()):
            gap = generalised_average_precision(order, gold)
            totals[row] += (gap + (order[0] in gold)) / 2 if generated else gap
    return totals / len(examples)


def fit(
    coinco: list[Example], trial: list[Example], generated: bool, lexicon: bool
) -> dict[str, float]:
    penalty = PENALTY_PER_LIST["generated" if generated else "given"] * len(coinco)
    weights = fit_weights(coinco, {}, penalty)
    choices = [[1], FACTORS[1:], FACTORS if lexicon else [1]]
    factors = np.array(list(product(*choices)))
    on_trial, on_coinco = (
        quality(lists, weights, factors, generated)
        for lists in (trial, coinco[:: 1 + len(coinco) // 600])
    )
    best = np.argmax(2 * on_trial + on_coinco)
    print(
        f"{counts_kind(generated=generated, lexicon=lexicon).name}: factors {factors[best]},"
        f" trial {on_trial[best]:.3f}, CoInCo {on_coinco[best]:.3f}",
        flush=True,
    )
    scaled = {
        key: round(value * factors[best, GROUP_OF[key.rpartition("/")[2]]], 4)
        for key, value in weights.items()
    }
    fixed = {
        key: value * (1 if generated else GIVEN_SHARE)
        for key, value in FIXED.items()
        if key in scaled
    }
    return {
        key: value for key, value in scaled.items() if key.rpartition("/")[2] not in fixed
    } | fixed


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("gold", type=Path)
    arguments.add_argument("stores", type=Path, nargs=2)
    options = arguments.parse_args()
    coinco = read_semeval(next(options.gold.glob("coinco/*.gold")))
    trial = read_semeval(options.gold / "ls07/lst_trial.gold", options.gold / "ls07/lst_all.xml")
    large, small = (
        ModelCache(store, PretrainedModels(store, None, None, SILENT))
        for store in map(Store, options.stores)
    )
    weights = json.loads(COUNTS_WEIGHTS.file.read_text())

    def examples(
        cache: ModelCache, sentences: list, generated: bool, lexicon: bool
    ) -> list[Example]:
        ranker = CountsRanker(cache.preferences, cache.topic, use_lexicon=lexicon)
        with cache.store.transaction(write=False):
            uses = list(cache.reader.read([sentence.request for sentence in sentences]))
            return list(examples_of(sentences, uses, ranker, SILENT, generated=generated))

    for generated in (False, True):
        for lexicon in (True, False):
            setting = generated, lexicon
            # The lexicon adds generated candidates, so those lists are made again without it.
            if lexicon or generated:
                training = examples(large, coinco, *setting)
                training += examples(small, coinco[1::4], *setting)
                tuning = examples(large, trial, *setting)
            else:
                training, tuning = without_lexicon(training), without_lexicon(tuning)
            kind = counts_kind(generated=generated, lexicon=lexicon)
            weights[kind.name] = fit(training, tuning, *setting)
            COUNTS_WEIGHTS.file.write_text(json.dumps(weights, indent=1, sort_keys=True) + "\n")


if __name__ == "__main__":
    main()
