"""How well contexts suit a word, measured on all the contexts that the corpus shows it in."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from semdb.arrays import Floats, Ints
from semdb.preferences.chance import densities, log_ratio
from semdb.preferences.table import Preferences
from semdb.spaces.columns import ADJACENT_TOKENS
from semdb.spaces.settings import STORED_NEIGHBORS

# The columns of `WordDensity.measure` that each kind of region reads.
MEASURES = ("slot", "to_center", "same_filler", "near_fillers", "near_types")
MEASURES_OF_KIND = {"centered": [0, 1], "distributed": [0, 2, 3, 4], "combined": [0, 1, 2, 3, 4]}

_CENTER_FILLERS = 100


class Contexts(NamedTuple):
    """Some (slot, filler) pairs, with all that can be known of them before a word is chosen."""

    slot: Ints
    filler: Ints
    columns: Ints  # for each, its own column and then those of the filler's neighbors
    weight: Floats  # of each of those columns
    chance: Floats  # for each column, how often one use of any word has it
    vectors: Floats  # of the fillers; zero for function words


def describe_contexts(
    preferences: Preferences, pairs: Sequence[tuple[int, int]], pos: int
) -> Contexts:
    slot, filler = np.array(pairs, dtype=np.int64).reshape(-1, 2).T
    is_word = filler < preferences.columns.word_count
    alike = np.repeat(filler[:, None], 1 + STORED_NEIGHBORS, axis=1)
    weight = np.zeros(alike.shape)
    weight[:, 0] = 1
    for index in np.flatnonzero(is_word).tolist():
        rows, scores = preferences.space.stored_neighbors(int(filler[index]))
        alike[index, 1 : 1 + len(rows)], weight[index, 1 : 1 + len(rows)] = rows, scores**2
    frequency = preferences.frequency.take(alike, mode="clip")
    totals = np.array([preferences.context_total(*pair, pos) for pair in pairs]).reshape(-1, 1)
    chance = totals / preferences.pos_totals[pos] * frequency / frequency[:, :1]
    vectors = preferences.space.vectors(filler * is_word) * is_word[:, None]
    return Contexts(
        slot, filler, slot[:, None] * preferences.columns.width + alike, weight, chance, vectors
    )


class WordDensity:
    """The counts of one word, or of several pooled."""

    def __init__(self, preferences: Preferences, members: Sequence[int]) -> None:
        self._preferences, self.members = preferences, list(members)
        self._frequency = preferences.frequency[self.members].sum()
        self._centers: dict[int, tuple[Ints, Floats, Floats]] = {}

    @cached_property
    def slot_totals(self) -> Floats:
        return np.asarray(sum(self._preferences.counts_of(row).slot_totals for row in self.members))

    def measure(self, contexts: Contexts, slot_chance: Floats, *, own: bool = False) -> Floats:
        """A row of MEASURES for each context. With `own`, as if that one use had not been seen."""
        counts = sum(self._preferences.counts_of(row).at(contexts.columns) for row in self.members)
        counts = np.asarray(counts) - own * (contexts.columns == contexts.columns[:, :1])
        expected = self._frequency * contexts.chance
        relative = contexts.chance / np.maximum(contexts.chance[:, :1], 1e-12)
        return np.column_stack(
            [
                log_ratio(
                    self.slot_totals[contexts.slot] - own,
                    self._frequency * slot_chance[contexts.slot],
                ),
                5 * self._closeness_to_center(contexts),
                log_ratio(counts[:, 0], expected[:, 0]),
                *densities(counts, expected, contexts.weight, relative),
            ]
        )

    def _closeness_to_center(self, contexts: Contexts) -> Floats:
        """The cosine of each filler to the center of the word's fillers in that slot."""
        closeness = np.zeros(len(contexts.slot))
        for slot in np.unique(contexts.slot[self.slot_totals[contexts.slot] > 0]).tolist():
            here = np.flatnonzero(contexts.slot == slot)
            fillers, weights, center = self._center(slot)
            vectors = contexts.vectors[here]
            # A filler must not vouch for itself: its count is a measure of its own.
            itself = (contexts.filler[here, None] == fillers) @ weights
            centers = center - itself[:, None] * vectors
            closeness[here] = (centers * vectors).sum(axis=1) / (
                np.linalg.norm(centers, axis=1) + 1
            )
        return closeness

    def _center(self, slot: int) -> tuple[Ints, Floats, Floats]:
        if slot not in self._centers:
            parts = [self._preferences.typical_fillers(row, slot, None) for row in self.members]
            fillers = np.concatenate([rows[:_CENTER_FILLERS] for rows, _ in parts])
            weights = np.concatenate([values[:_CENTER_FILLERS] for _, values in parts])
            self._centers[slot] = (
                fillers,
                weights,
                weights @ self._preferences.space.vectors(fillers),
            )
        return self._centers[slot]


def sample_contexts(
    preferences: Preferences, rows: Ints, *, adjacent: bool, seed: int = 0
) -> list[tuple[int, int]]:
    """One context for each entry of `rows`, drawn by its count from those of that word."""
    random = np.random.default_rng(seed)
    width = preferences.columns.width
    bounds = (
        (0, 2 * ADJACENT_TOKENS * width)
        if adjacent
        else (preferences.columns.first_dependency, preferences.columns.size)
    )
    pairs = []
    for row, count in zip(*np.unique(rows, return_counts=True), strict=True):
        own = preferences.counts_of(int(row))
        start, stop = own.columns.searchsorted(bounds)
        if stop > start:
            running = np.cumsum(own.counts[start:stop], dtype=np.float64)
            chosen = start + running.searchsorted(random.random(count) * running[-1])
            pairs += [divmod(column, width) for column in own.columns[chosen].tolist()]
    return pairs
