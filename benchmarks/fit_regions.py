"""Fit PARTS in semdb/regions/context_region.py.

    python benchmarks/fit_regions.py GOLD_FOLDER STORE.db

Inside are the gold substitutes of LS07's trial part and of CoInCo's development part. Outside are
their other candidates, and also words drawn at random, since a user may name any word.
"""

import argparse
import random
import statistics
import time
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from semdb.cache import ModelCache, PretrainedModels
from semdb.evaluation.paraphrases import questions_by_word
from semdb.evaluation.substitutes import read_semeval
from semdb.progress import SILENT
from semdb.regions.context_region import PARTS
from semdb.store.connection import Store

# Each set's share of the fit. LS07's words were chosen for being ambiguous, as users' are.
SHARES = {"trial": 3, "coinco": 1}
STRANGERS_SHARE = 0.25


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("gold", type=Path)
    arguments.add_argument("store", type=Path)
    options = arguments.parse_args()
    store = Store(options.store)
    cache = ModelCache(store, PretrainedModels(store, None, None, SILENT))
    sets = {
        "trial": read_semeval(
            options.gold / "ls07/lst_trial.gold", options.gold / "ls07/lst_all.xml"
        ),
        "coinco": read_semeval(next(options.gold.glob("coinco/*.gold"))),
    }
    draw, pos_of_row = random.Random(0), cache.space("default").vocabulary.pos
    points, inside, weights, seconds = [], [], [], []
    for name, sentences in sets.items():
        by_word = list(questions_by_word(cache, sentences).items())
        probes = [question.probe for _, questions in by_word for question in questions]
        gold, others, strangers = [], [], []
        for word, questions in draw.sample(by_word, min(len(by_word), 1500)):
            row, started = cache.space("default").row(word), time.perf_counter()
            region = cache.regions.context_model.train([row], "combined")
            seconds.append(time.perf_counter() - started)
            for question, parts in zip(
                questions, region.parts([q.probe for q in questions]), strict=True
            ):
                (
                    gold if question.candidate in sentences[question.sentence].gold else others
                ).append(parts)
            if drawn := [
                p for p in draw.sample(probes, 20) if pos_of_row[p.row] == pos_of_row[row]
            ]:
                strangers += list(region.parts(drawn))
        for group, label, share in ((gold, 1, 1), (others, 0, 1), (strangers, 0, STRANGERS_SHARE)):
            points += group
            inside += [label] * len(group)
            weights += [1000 * SHARES[name] * share / len(group)] * len(group)
    model = LogisticRegression(fit_intercept=False, C=100).fit(np.array(points), inside, weights)
    print("PARTS =", dict(zip(PARTS, model.coef_[0].round(2).tolist(), strict=True)))
    print(f"Median time to train one region: {statistics.median(seconds):.3f} s")


if __name__ == "__main__":
    main()
