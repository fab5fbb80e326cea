"""The words that are key to each of two subcorpora."""

import math

import numpy as np

from semdb.arrays import Mask
from semdb.comparison.results import Keyword
from semdb.preferences.likelihood import signed_log_likelihood
from semdb.store.subcorpora import Subcorpus
from semdb.store.word_arrays import highest


def keywords(a: Subcorpus, b: Subcorpus, among: Mask, top: int) -> list[list[Keyword]]:
    """For each subcorpus, the words that it has more of than the other, by log-likelihood."""
    ids = np.flatnonzero(among & (a.frequency + b.frequency > 0))
    in_a = a.frequency[ids]
    tables = np.column_stack([in_a, in_a + b.frequency[ids], np.full(len(ids), a.tokens)])
    score = np.zeros(len(among))
    score[ids] = np.round(signed_log_likelihood(tables, a.tokens + b.tokens), 3)

    def keyword(word_id: int, lemma: str, pos: str, _: int) -> Keyword:
        n, m = int(a.frequency[word_id]), int(b.frequency[word_id])
        log_ratio = math.log2((max(n, 0.5) / a.tokens) / (max(m, 0.5) / b.tokens))
        return Keyword(lemma, pos, n, m, round(log_ratio, 2), abs(float(score[word_id])))

    return [[keyword(*word) for word in highest(a.store, sign * score, top)] for sign in (1, -1)]
