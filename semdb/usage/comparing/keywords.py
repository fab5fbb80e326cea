"""The words that are key to each of two subcorpora."""

import math

import numpy as np

from semdb.arrays import Mask
from semdb.results.comparisons import Keyword
from semdb.spaces.weighting import log_likelihood
from semdb.store.subcorpora import Subcorpus
from semdb.store.word_arrays import highest


def keywords(a: Subcorpus, b: Subcorpus, among: Mask, top: int) -> list[list[Keyword]]:
    """For each subcorpus, the words that it has more of than the other, by log-likelihood."""
    ids = np.flatnonzero(among & (a.frequency + b.frequency > 0))
    in_a, in_b = a.frequency[ids].astype(np.float64), b.frequency[ids].astype(np.float64)
    sizes = np.full(len(ids), float(a.tokens))
    score = np.zeros(len(among))
    score[ids] = np.sign(in_a * b.tokens - in_b * a.tokens) * np.round(
        log_likelihood(in_a, in_a + in_b, sizes, a.tokens + b.tokens), 3
    )

    def keyword(word_id: int, lemma: str, pos: str, _: int) -> Keyword:
        n, m = int(a.frequency[word_id]), int(b.frequency[word_id])
        log_ratio = math.log2((max(n, 0.5) / a.tokens) / (max(m, 0.5) / b.tokens))
        return Keyword(lemma, pos, n, m, round(log_ratio, 2), abs(float(score[word_id])))

    return [[keyword(*word) for word in highest(a.store, sign * score, top)] for sign in (1, -1)]
