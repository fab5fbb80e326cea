"""Do LS07 sentences that share a gold substitute share a group of `semdb senses`?

    python benchmarks/sense_groups.py LS07/lst_test.gold STORE.db

Groups are learned from the corpus alone, and each LS07 sentence then joins the nearest. The
baselines see the same uses as TF-IDF bags of words, and make as many groups.
"""

import sys
from collections import defaultdict
from itertools import combinations
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer

from semdb.cache import ModelCache, PretrainedModels
from semdb.errors import SemdbError
from semdb.evaluation.substitute_files import read_semeval
from semdb.progress import SILENT
from semdb.senses.describing import SAMPLE_SIZE
from semdb.senses.grouping import group_uses
from semdb.store.connection import Store
from semdb.store.words import Entry
from semdb.uses.stored import sample_uses
from semdb.uses.use import Use
from semdb.uses.vectors import token_vectors


def groupings(cache: ModelCache, word: Entry, tested: list[Use]) -> dict[str, np.ndarray]:
    _, sample = sample_uses(cache.scope(None), cache.sentences, cache.reader, word, SAMPLE_SIZE)
    uses, size = [*sample, *tested], len(sample)
    tokens = token_vectors(cache.preferences, cache.topic, uses)
    ours = group_uses(tokens, learn_from=size).label
    count = len(set(ours[:size]))
    bags = TfidfVectorizer(analyzer=lambda use: use.nearby.tolist()).fit(sample).transform(uses)
    plain = KMeans(count, n_init=8, random_state=0).fit(bags[:size]).predict(bags)
    reduced = group_uses(bags.toarray(), count, learn_from=size).label
    return {
        "`senses`": ours[size:],
        "Bag of words, k-means": plain[size:],
        "Bag of words, grouped as in `senses`": reduced[size:],
    }


def pair_table(labels: np.ndarray, gold: list[set[str]]) -> np.ndarray:
    """Pairs by whether they share a substitute, and whether they share a group."""
    table = np.zeros((2, 2))
    for i, j in combinations(range(len(gold)), 2):
        table[int(bool(gold[i] & gold[j])), int(labels[i] == labels[j])] += 1
    return table


def phi(table: np.ndarray) -> float:
    return np.linalg.det(table) / np.sqrt(table.sum(axis=0).prod() * table.sum(axis=1).prod())


def main(gold_path: str, store_path: str) -> None:
    store = Store(Path(store_path))
    cache = ModelCache(store, PretrainedModels(store, None, None, SILENT))
    labelled = read_semeval(Path(gold_path))
    by_word = defaultdict(list)
    for sentence, use in zip(
        labelled, cache.reader.read([s.request for s in labelled]), strict=True
    ):
        if not isinstance(use, SemdbError):
            by_word[use.word].append((use, set(sentence.gold)))
    tables = defaultdict(list)
    for word, items in by_word.items():
        if len(items) > 1:
            uses, gold = map(list, zip(*items, strict=True))
            for method, labels in groupings(cache, word, uses).items():
                tables[method].append(pair_table(labels, gold))

    print("| Pairs in one group | Sharing a substitute | Sharing none | φ |")
    print("| --- | ---: | ---: | ---: |")
    for method, each in tables.items():
        stack = np.array(each)
        draws = np.random.default_rng(0).integers(len(stack), size=(1000, len(stack)))
        low, high = np.percentile([phi(stack[draw].sum(axis=0)) for draw in draws], [2.5, 97.5])
        total = stack.sum(axis=0)
        apart, sharing = total[:, 1] / total.sum(axis=1)
        print(
            f"| {method} | {sharing:.1%} | {apart:.1%} | {phi(total):.3f} [{low:.3f}, {high:.3f}] |"
        )
    print(f"\n{len(stack)} words, {total.sum():,.0f} pairs, {total[1].sum():,.0f} of them sharing")


if __name__ == "__main__":
    main(*sys.argv[1:])
