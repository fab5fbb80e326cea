"""How well a context suits a word, measured on all the contexts that the corpus shows it in."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from semdb.arrays import Floats, Ints
from semdb.preferences.chance import densities, log_ratio
from semdb.preferences.table import Context, Preferences, slots_and_fillers
from semdb.spaces.settings import STORED_NEIGHBORS

MEASURES = ("slot", "to_center", "same_filler", "near_fillers", "near_types")

# Chosen by hand. The scale lightens the L2 penalty on the cosine's weight.
_CENTER_FILLERS = 100
_COSINE_SCALE = 5


class DescribedContexts(NamedTuple):
    """A row for each of some contexts, with all that is known of it before a word is chosen."""

    slot_index: Ints
    similar: Ints  # its filler, and then the filler's neighbors
    weight: Floats  # of each of `similar`
    chance: Floats  # how often one use of any word has each of `similar` in the slot
    vectors: Floats  # of the filler; zero for a function word

    @property
    def filler(self) -> Ints:
        return self.similar[:, 0]


def describe_contexts(
    preferences: Preferences, contexts: Sequence[Context], pos: int
) -> DescribedContexts:
    slot_index, filler = slots_and_fillers(contexts)
    is_word = preferences.columns.is_word(filler)
    similar = np.repeat(filler[:, None], 1 + STORED_NEIGHBORS, axis=1)
    weight = np.zeros(similar.shape)
    weight[:, 0] = 1
    for index in np.flatnonzero(is_word).tolist():
        rows, scores = preferences.space.stored_neighbors(int(filler[index]))
        similar[index, 1 : 1 + len(rows)], weight[index, 1 : 1 + len(rows)] = rows, scores**2
    frequency = preferences.frequency.take(similar, mode="clip")
    totals = np.array([preferences.context_total(c.slot_index, c.filler, pos) for c in contexts])
    chance = totals[:, None] / preferences.pos_totals[pos] * frequency / frequency[:, :1]
    vectors = preferences.space.vectors(filler * is_word) * is_word[:, None]
    return DescribedContexts(slot_index, similar, weight, chance, vectors)


class PooledCounts:
    """The counts of a region's words, added up, and how far they lie above chance."""

    def __init__(self, preferences: Preferences, rows: list[int], slot_chance: Floats) -> None:
        """`slot_chance` is how often one use of any word has each slot."""
        self._preferences, self.rows, self.slot_chance = preferences, rows, slot_chance
        self._frequency = preferences.frequency[rows].sum()
        self._slot_totals = np.asarray(sum(map(preferences.slot_totals, rows)))
        self._centers: dict[int, tuple[Ints, Floats, Floats]] = {}

    def measure(self, contexts: DescribedContexts, *, leave_out: bool = False) -> Floats:
        """A row of MEASURES for each context. With `leave_out`, as if it was seen once less."""
        slot_index, similar = contexts.slot_index, contexts.similar
        seen = sum(self._preferences.counts(r, slot_index[:, None], similar) for r in self.rows)
        counts = np.asarray(seen) - leave_out * (similar == similar[:, :1])
        expected = self._frequency * contexts.chance
        expected_slots = self._frequency * self.slot_chance[slot_index]
        relative = contexts.chance / np.maximum(contexts.chance[:, :1], 1e-12)
        return np.column_stack(
            [
                log_ratio(self._slot_totals[slot_index] - leave_out, expected_slots),
                _COSINE_SCALE * self._cosines_to_center(contexts),
                log_ratio(counts[:, 0], expected[:, 0]),
                *densities(counts, expected, contexts.weight, relative),
            ]
        )

    def _cosines_to_center(self, contexts: DescribedContexts) -> Floats:
        """Of each filler to the word's fillers in that slot; less where those are few."""
        cosines = np.zeros(len(contexts.filler))
        is_seen = self._slot_totals[contexts.slot_index] > 0
        for slot_index in np.unique(contexts.slot_index[is_seen]).tolist():
            here = np.flatnonzero(contexts.slot_index == slot_index)
            fillers, weights, center = self._center(slot_index)
            vectors = contexts.vectors[here]
            # The filler itself is taken out of the center: its count is a measure of its own.
            itself = (contexts.filler[here, None] == fillers) @ weights
            centers = center - itself[:, None] * vectors
            cosines[here] = (centers * vectors).sum(axis=1) / (np.linalg.norm(centers, axis=1) + 1)
        return cosines

    def _center(self, slot_index: int) -> tuple[Ints, Floats, Floats]:
        """The slot's typical fillers, their weights, and the weighted sum of their vectors."""
        if slot_index not in self._centers:
            parts = [self._preferences.typical_fillers(row, slot_index, None) for row in self.rows]
            fillers = np.concatenate([rows[:_CENTER_FILLERS] for rows, _ in parts])
            weights = np.concatenate([values[:_CENTER_FILLERS] for _, values in parts])
            center = weights @ self._preferences.space.vectors(fillers)
            self._centers[slot_index] = fillers, weights, center
        return self._centers[slot_index]
