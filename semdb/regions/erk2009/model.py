"""Token vectors, and regions trained on those of a word's own uses against other words'."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np

from semdb.arrays import Floats
from semdb.errors import RareWordError
from semdb.preferences.table import Context
from semdb.regions.erk2009.estimators import make_estimator
from semdb.regions.settings import RegionSettings
from semdb.spaces.space import AlignedSpace, Space
from semdb.uses.stored import CorpusUses
from semdb.uses.use import UseContexts

# The size of a region's training set, chosen by hand.
_OWN_TOKENS, _OTHER_WORDS, _TOKENS_OF_EACH_OTHER = 300, 60, 10


def token_vectors(method: str, words: Floats, neighbors: Floats) -> Floats:
    """Combine each word's vector with the mean vector of its syntactic neighbors, row by row.

    For "sentence", which is Schütze's method, the neighbors are the other words of its sentence,
    and the word itself plays no part.
    """
    if method == "mult":
        return words * neighbors
    if method == "min":
        return np.minimum(words, neighbors)
    return (words + neighbors) / 2 if method == "avg" else neighbors


class TokenModel:
    """Trains and restores the regions that have these settings."""

    def __init__(self, corpus: CorpusUses, space: Space, settings: RegionSettings) -> None:
        self._corpus, self._kind, self._tokens = corpus, settings.kind, settings.tokens
        self._vocabulary = corpus.preferences.space.vocabulary
        self._space = AlignedSpace(space, corpus.preferences.space)
        self._other_words = cache(self._sample_other_words)

    def vectors(self, uses: Sequence[UseContexts]) -> Floats:
        words = self._space.vectors([use.row for use in uses])
        neighbors = words.copy()  # a token without any is just its word
        for index, use in enumerate(uses):
            rows = use.nearby if self._tokens == "sentence" else [c.filler for c in use.links]
            if known := [row for row in rows if self._space.has([row])[0]]:
                neighbors[index] = self._space.vectors(known).mean(axis=0)
        return token_vectors(self._tokens, words, neighbors)

    def train(self, rows: list[int]) -> "TokenRegion":
        """`rows` are the region's word, and then those that widen it."""
        inside = self._sample(rows, max(_OWN_TOKENS // len(rows), _TOKENS_OF_EACH_OTHER))
        others = self._other_words(int(self._vocabulary.pos[rows[0]]))
        outside = [use for use in others if use.row not in rows]
        if not (inside and outside):
            raise RareWordError(
                "A region needs uses with dependencies, of its own word and of others."
            )
        labels = np.repeat([1, 0], [len(inside), len(outside)])
        estimator = make_estimator(self._kind, self._space.vectors(rows[:1])[0])
        return TokenRegion(self, rows[0], estimator.fit(self.vectors(inside + outside), labels))

    def restore(self, rows: list[int], arrays: Mapping[str, Any]) -> "TokenRegion":
        return TokenRegion(self, rows[0], make_estimator(self._kind, None).with_learned(arrays))

    def _sample(self, rows: list[int], each: int) -> list[UseContexts]:
        sample, whole = self._corpus.sample, self._tokens == "sentence"
        return [use for row in rows for use in sample(row, each, with_sentences=whole)]

    def _sample_other_words(self, pos: int) -> list[UseContexts]:
        rows = np.flatnonzero(self._vocabulary.pos == pos)
        chance = np.sqrt(self._vocabulary.frequency[rows])
        drawn = np.random.default_rng(0).choice(
            rows, min(_OTHER_WORDS, len(rows)), replace=False, p=chance / chance.sum()
        )
        return self._sample(drawn.tolist(), _TOKENS_OF_EACH_OTHER)


class TokenRegion:
    def __init__(self, model: TokenModel, row: int, estimator: Any) -> None:
        self._model, self._row, self._estimator = model, row, estimator

    def arrays(self) -> dict[str, Any]:
        return dict(self._estimator.learned())

    def membership(self, uses: Sequence[UseContexts]) -> Floats:
        return np.asarray(self._estimator.predict_proba(self._model.vectors(uses))[:, 1])

    def membership_of_contexts(self, contexts: Sequence[Context]) -> Floats:
        """Of the region's own word with each dependency alone."""
        return self.membership([UseContexts(self._row, [context]) for context in contexts])
