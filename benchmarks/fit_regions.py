"""Fit the weights that join the parts of a context region, and write the file that ships.

    python benchmarks/fit_regions.py GOLD_FOLDER STORE.db

Inside are the gold substitutes of LS07's trial part and of CoInCo's development part. Outside are
their other candidates, and also words drawn at random, since a user may name any word.
A store takes up the new weights at its next build.
"""

import argparse
import json
import random
import statistics
import time
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from semdb.cache import ModelCache, PretrainedModels
from semdb.evaluation.region_paraphrases import questions_by_word
from semdb.evaluation.substitute_files import read_semeval
from semdb.progress import SILENT
from semdb.regions.context.model import PART_WEIGHTS
from semdb.regions.settings import DEFAULT_REGION
from semdb.store.connection import Store

# Each set's share of the fit. LS07's words were chosen for being ambiguous, as users' are.
SHARES = {"trial": 3, "coinco": 1}
RANDOM_WORDS_SHARE = 0.25


def rows_of(parts: dict) -> list:
    return list(np.column_stack(list(parts.values())))


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("gold", type=Path)
    arguments.add_argument("store", type=Path)
    arguments.add_argument("--output", type=Path, default=PART_WEIGHTS.file)
    options = arguments.parse_args()
    store = Store(options.store)
    cache = ModelCache(store, PretrainedModels(store, None, None, SILENT))
    sets = {
        "trial": read_semeval(
            options.gold / "ls07/lst_trial.gold", options.gold / "ls07/lst_all.xml"
        ),
        "coinco": read_semeval(next(options.gold.glob("coinco/*.gold"))),
    }
    draw = random.Random(0)
    points, inside, weights, seconds = [], [], [], []
    for name, sentences in sets.items():
        by_word = list(questions_by_word(cache.reader, sentences).items())
        uses = [question.use for _, questions in by_word for question in questions]
        gold, others, at_random = [], [], []
        for word, questions in draw.sample(by_word, min(len(by_word), 1500)):
            started = time.perf_counter()
            region = cache.regions.train(word, [], DEFAULT_REGION).region
            seconds.append(time.perf_counter() - started)
            parts = region.parts([question.use for question in questions])
            for question, point in zip(questions, rows_of(parts), strict=True):
                is_gold = question.candidate in sentences[question.sentence].gold
                (gold if is_gold else others).append(point)
            if drawn := [use for use in draw.sample(uses, 20) if use.word.pos == word.pos]:
                at_random += rows_of(region.parts(drawn))
        groups = (gold, 1, 1), (others, 0, 1), (at_random, 0, RANDOM_WORDS_SHARE)
        for group, label, share in groups:
            points += group
            inside += [label] * len(group)
            weights += [1000 * SHARES[name] * share / len(group)] * len(group)
    model = LogisticRegression(fit_intercept=False, C=100).fit(np.array(points), inside, weights)
    fitted = dict(zip(parts, model.coef_[0].round(2).tolist(), strict=True))
    options.output.write_text(json.dumps(fitted, indent=1) + "\n")
    print(f"Wrote {options.output}: {fitted}")
    print(f"Median time to train one region: {statistics.median(seconds):.3f} s")


if __name__ == "__main__":
    main()
