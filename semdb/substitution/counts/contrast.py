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
from semdb.substitution.registry import Features

# Chosen by hand, as are the smoothing terms in the formulas.
_OPPOSED_RAMP = (0.008, 0.04)  # association scores, from not opposed to fully opposed
_LEANING_RAMP = (0.5, 1.1)  # the same for a cosine to an opposite, over that to the target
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
        target, vectors = int(rows[0]), self._space.vectors(rows)
        coordinated, contrasted = self.counts(target, rows)
        by_chance = self._preferences.share_of_pos(rows) * self._joined(target)
        opposites, strength = self._opposites(target)
        # *Dim* is seldom joined to *bright*, but it is about as near to *dark*, which is.
        to_target = np.maximum(vectors @ vectors[0], 0.2)[:, None]
        nearness = vectors @ self._space.vectors(opposites).T / to_target
        leaning = (np.interp(nearness, _LEANING_RAMP, (0, 1)) * strength).max(axis=1, initial=0)
        # *Large* is near to *small* as well, but like *big* it is set against it.
        same_opposite = np.zeros(len(rows))
        for other, weight in zip(opposites.tolist(), strength, strict=True):
            same_opposite += weight * self.counts(other, rows)[1]
        return {
            "contrast.opposed": self._opposition(target, rows),
            "contrast.leans_away": leaning / (1 + same_opposite),
            "contrast.same_opposite": np.log1p(same_opposite),
            "contrast.coordinated": log_ratio(coordinated, by_chance),
            "contrast.either_or": contrasted / (contrasted + 0.5 + 0.1 * coordinated),
        }

    def counts(self, target: int, rows: Ints) -> tuple[Floats, Floats]:
        """How often each word is coordinated with the target, and how often as "X or Y"."""
        each_side = (self._preferences.counts(target, index, rows) for index in self._and)
        return sum(each_side, np.zeros(len(rows))), self._preferences.counts(target, self._or, rows)

    def _opposition(self, target: int, rows: Ints) -> Floats:
        coordinated, contrasted = self.counts(target, rows)
        # One or two coordinations may be chance, or a parser's error.
        together = np.maximum(coordinated + 2 * contrasted - 2, 0)
        each = np.array([self._joined(row) for row in rows.tolist()])
        score = together / np.sqrt(self._joined(target) * each)
        return np.asarray(np.interp(score, _OPPOSED_RAMP, (0, 1)) * (rows != target))

    def _times_joined(self, row: int) -> float:
        return float(self._preferences.slot_totals(row)[self._and].sum()) + 10

    def _find_opposites(self, row: int) -> tuple[Ints, Floats]:
        """The neighbors that "or" sets against the word most often, and how opposed they are."""
        neighbors = self._space.stored_neighbors(row)[0]
        _, contrasted = self.counts(row, neighbors)
        best = best_first(contrasted, _OPPOSITES)
        chosen = neighbors[best[contrasted[best] > 1]]
        return chosen, self._opposition(row, chosen)
