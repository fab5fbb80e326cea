"""Features that tell opposites and co-hyponyms from substitutes.

Vectors can't: *hot* and *cold* have the same contexts. But writers join them, as in "hot and cold"
or "hot or cold", far more often than they join two words for the same thing.
"""

from functools import lru_cache

import numpy as np

from semdb.arrays import Floats, Ints
from semdb.preferences.chance import log_ratio
from semdb.preferences.table import Preferences
from semdb.spaces.columns import CONTRAST
from semdb.spaces.similarity import best_first
from semdb.store.slots import DIRECTIONS, Slot
from semdb.substitution.context_fit import Features

# Between these two association scores, a pair goes from not opposed to fully opposed.
_RAMP = (0.008, 0.04)
_LEANING_RAMP = (0.5, 1.1)
_OPPOSITES = 3


class Contrast:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences, self._space = preferences, preferences.space
        index = preferences.columns.slot_index
        self._and = [index[slot] for slot in (Slot("conj", d) for d in DIRECTIONS) if slot in index]
        self._or = index[CONTRAST]
        self._joined = lru_cache(100_000)(self._times_joined)
        self._opposites = lru_cache(1024)(self._find_opposites)

    def features(self, rows: Ints) -> Features:
        """`rows[0]` is the target."""
        target, frequency = int(rows[0]), self._preferences.frequency
        coordinated, contrasted = self.counts(target, rows)
        total = self._preferences.pos_totals[self._space.vocabulary.pos[target]]
        opposites, strength = self._opposites(target)
        vectors = self._space.vectors(rows)
        # *Dim* is seldom joined to *bright*, but it is about as near to *dark*, which is.
        nearness = (
            vectors
            @ self._space.vectors(opposites).T
            / np.maximum(vectors @ vectors[0], 0.2)[:, None]
        )
        leaning = (np.interp(nearness, _LEANING_RAMP, (0, 1)) * strength).max(axis=1, initial=0)
        # *Large* is near to *small* as well, but like *big* it is set against it.
        same_opposite = np.zeros(len(rows))
        for other, weight in zip(opposites.tolist(), strength, strict=True):
            same_opposite += weight * self.counts(other, rows)[1]
        return {
            "contrast.opposed": self._opposition(target, rows),
            "contrast.leans_away": leaning / (1 + same_opposite),
            "contrast.same_opposite": np.log1p(same_opposite),
            "contrast.coordinated": log_ratio(
                coordinated, frequency[rows] / total * self._joined(target)
            ),
            "contrast.either_or": contrasted / (contrasted + 0.5 + 0.1 * coordinated),
        }

    def counts(self, target: int, rows: Ints) -> tuple[Floats, Floats]:
        """How often each word is coordinated with the target, and how often as "X or Y"."""
        own, width = self._preferences.counts_of(target), self._preferences.columns.width
        coordinated = sum((own.at(slot * width + rows) for slot in self._and), np.zeros(len(rows)))
        return coordinated, own.at(self._or * width + rows)

    def _opposition(self, target: int, rows: Ints) -> Floats:
        coordinated, contrasted = self.counts(target, rows)
        # One or two coordinations may be chance, or a parser's error.
        together = np.maximum(coordinated + 2 * contrasted - 2, 0)
        each = np.array([self._joined(row) for row in rows.tolist()])
        score = together / np.sqrt(self._joined(target) * each)
        return np.asarray(np.interp(score, _RAMP, (0, 1)) * (rows != target))

    def _times_joined(self, row: int) -> float:
        return float(self._preferences.counts_of(row).slot_totals[self._and].sum()) + 10

    def _find_opposites(self, row: int) -> tuple[Ints, Floats]:
        """The neighbors that "or" sets against the word most often, and how opposed they are."""
        neighbors = self._space.stored_neighbors(row)[0]
        contrasted = self.counts(row, neighbors)[1]
        chosen = neighbors[
            [i for i in best_first(contrasted, _OPPOSITES).tolist() if contrasted[i] > 1]
        ]
        return chosen, self._opposition(row, chosen)
