"""The stored preferences: how often each filler stood in each slot of a word."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from semdb.arrays import Floats, Ints, unit_rows
from semdb.parsing.words import PARTS_OF_SPEECH
from semdb.spaces.columns import Columns
from semdb.spaces.similarity import best_first
from semdb.spaces.space import Space
from semdb.store.fillers import read_fillers
from semdb.store.models import PREFERENCES, read_model
from semdb.store.slots import Slot

_REMEMBERED_WORDS = 20_000
_CENTROID_FILLERS = 200


class WordCounts(NamedTuple):
    columns: Ints  # sorted, and ending in one that matches nothing
    counts: Floats
    slot_totals: Floats
    triples: float

    def at(self, columns: Ints) -> Floats:
        index = self.columns.searchsorted(columns)
        return np.asarray(self.counts[index] * (self.columns[index] == columns))


class Preferences:
    """Words and fillers are rows of the default space, and slots are indexes of `columns.slots`."""

    def __init__(self, space: Space) -> None:
        self.space = space
        stored = read_model(space.store, PREFERENCES)
        slots = [Slot(*slot) for slot in stored["columns"].pop("slots")]
        self.columns = Columns(slots, **stored["columns"])
        self._spelling_totals = np.array(stored["spelling_totals"])
        self.frequency = space.vocabulary.frequency.astype(np.float64)
        self.pos_totals = np.bincount(space.vocabulary.pos, self.frequency, len(PARTS_OF_SPEECH))
        self.counts_of = lru_cache(_REMEMBERED_WORDS)(self._counts_of)
        self.context_total = lru_cache(10 * _REMEMBERED_WORDS)(self._context_total)
        self.typical_fillers = lru_cache(_REMEMBERED_WORDS)(self._typical_fillers)
        self.typical_contexts = lru_cache(1024)(self._typical_contexts)
        self.centroid = lru_cache(_REMEMBERED_WORDS)(self._centroid)

    def _counts_of(self, row: int) -> WordCounts:
        columns, counts = read_fillers(self.space.store, int(self.space.vocabulary.word_id[row]))
        totals = np.bincount(columns // self.columns.width, counts, len(self.columns.slots))
        return WordCounts(
            np.append(columns, self.columns.size),
            np.append(counts, 0).astype(np.float32),
            totals.astype(np.float32),
            float(totals[self.columns.first_dependency // self.columns.width :].sum()),
        )

    def counts_at(self, rows: Ints, columns: Ints) -> Floats:
        """A row of counts for each word."""
        order = np.argsort(columns)  # searching in order is quicker
        wanted = columns[order]
        counts = np.empty((len(rows), len(columns)), dtype=np.float32)
        found = np.empty((len(rows), len(columns)), dtype=np.int64)
        for number, row in enumerate(rows.tolist()):
            own = self.counts_of(row)
            index = own.columns.searchsorted(wanted)
            found[number], counts[number] = own.columns[index], own.counts[index]
        counts[:, order] = counts * (found == wanted)
        return counts

    def fillers(self, row: int, slot: int) -> tuple[Ints, Floats]:
        """The words seen in a slot, and their counts."""
        own, first = self.counts_of(row), slot * self.columns.width
        start, stop = own.columns.searchsorted([first, first + self.columns.word_count])
        return own.columns[start:stop] - first, own.counts[start:stop]

    def _typical_contexts(self, row: int, count: int) -> Ints:
        """The columns of the word's dependencies with the highest Dice coefficients, best first."""
        own = self.counts_of(row)
        first = own.columns.searchsorted(self.columns.first_dependency)
        columns, counts = own.columns[first:-1], own.counts[first:-1]
        dice = counts / (self.frequency[columns % self.columns.width] + self.frequency[row])
        return columns[best_first(dice, count)]

    def _context_total(self, slot: int, filler: int, pos: int) -> float:
        """How often any word of this part of speech had the filler in the slot."""
        if filler >= self.columns.word_count:
            return float(self._spelling_totals[pos, slot, filler - self.columns.word_count])
        rows, counts = self.fillers(filler, self.columns.inverse(slot))
        return float(counts[self.space.vocabulary.pos[rows] == pos].sum())

    def _centroid(self, row: int, slot: int, pos: int | None = None) -> Floats:
        """The direction of a slot's typical fillers, of one part of speech or all."""
        rows, weights = self.typical_fillers(row, slot, pos)
        return unit_rows(weights @ self.space.vectors(rows))

    def centroid_near(self, row: int, slot: int, word: int) -> Floats:
        """The direction of those typical fillers that are like `word`, apart from itself."""
        rows, weights = self.typical_fillers(row, slot, int(self.space.vocabulary.pos[word]))
        vectors = self.space.vectors(rows)
        likeness = np.maximum(vectors @ self.space.vector(word), 0) * (rows != word)
        direction = (weights * likeness) @ vectors
        return np.asarray(direction / (np.linalg.norm(direction) + 0.5))

    def _typical_fillers(self, row: int, slot: int, pos: int | None) -> tuple[Ints, Floats]:
        rows, counts = self.fillers(row, slot)
        if pos is not None:
            wanted = self.space.vocabulary.pos[rows] == pos
            rows, counts = rows[wanted], counts[wanted]
        expected = (
            counts.sum() * self.frequency[rows] / self.pos_totals[self.space.vocabulary.pos[rows]]
        )
        weights = np.log1p(counts) * np.log1p(counts / (expected + 0.5))
        best = np.argsort(-weights, kind="stable")[:_CENTROID_FILLERS]
        return rows[best], weights[best].astype(np.float32)
