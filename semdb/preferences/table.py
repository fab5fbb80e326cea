"""The stored preferences: how often each filler stood in each slot of a word.

Words and fillers are rows of the default space. A `slot_index` is an index of `Columns.slots`.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from semdb.arrays import Floats, Ints, unit_rows
from semdb.parsing.words import PARTS_OF_SPEECH, PRONOUN
from semdb.preferences.chance import PRIOR_COUNT
from semdb.spaces.columns import Columns
from semdb.spaces.similarity import best_first
from semdb.spaces.space import Space
from semdb.store.fillers import read_fillers
from semdb.store.models import PREFERENCES, read_model
from semdb.store.slots import Slot

_REMEMBERED_WORDS = 20_000
# Both chosen by hand. The second keeps a centroid of few similar fillers short.
_CENTROID_FILLERS = 200
_CENTROID_SHRINKAGE = 0.5


class Context(NamedTuple):
    """A slot of a word, and what fills it."""

    slot_index: int
    filler: int
    text: str = ""  # the filler as it is written, where that is known

    def unspelled(self) -> "Context":
        return Context(self.slot_index, self.filler)


def slots_and_fillers(contexts: Sequence[Context]) -> Ints:
    """Two rows: the contexts' slot indexes, and their fillers."""
    return np.array([(c.slot_index, c.filler) for c in contexts], dtype=np.int64).reshape(-1, 2).T


class _WordCounts(NamedTuple):
    columns: Ints  # sorted, and ending in one that matches nothing
    counts: Floats
    slot_totals: Floats

    def at(self, columns: Ints) -> Floats:
        index = self.columns.searchsorted(columns)
        return np.asarray(self.counts[index] * (self.columns[index] == columns))

    def between(self, first: int, stop: int) -> tuple[Ints, Floats]:
        part = slice(*self.columns.searchsorted([first, stop]))
        return self.columns[part], self.counts[part]


class Preferences:
    """Reads each word's counts when they are first needed, and remembers them."""

    def __init__(self, space: Space) -> None:
        self.space = space
        stored = read_model(space.store, PREFERENCES)
        slots = [Slot(*slot) for slot in stored["columns"].pop("slots")]
        self.columns = Columns(slots, **stored["columns"])
        self._spelling_totals = np.array(stored["spelling_totals"])
        self.frequency = space.vocabulary.frequency.astype(np.float64)
        self.pos = space.vocabulary.pos
        self.pos_totals = np.bincount(self.pos, self.frequency, len(PARTS_OF_SPEECH))
        self._counts_of = lru_cache(_REMEMBERED_WORDS)(self._read_counts)
        self.context_total = lru_cache(10 * _REMEMBERED_WORDS)(self._context_total)
        self.typical_fillers = lru_cache(_REMEMBERED_WORDS)(self._typical_fillers)
        self.typical_contexts = lru_cache(1024)(self._typical_contexts)
        self.centroid = lru_cache(_REMEMBERED_WORDS)(self._centroid)

    def share_of_pos(self, rows: Ints) -> Floats:
        """Each word's share of the tokens that have the first word's part of speech."""
        return np.asarray(self.frequency[rows] / self.pos_totals[self.pos[rows[0]]])

    def rarity(self, rows: Ints) -> Floats:
        """Like an inverse document frequency, but against the commonest word."""
        return np.asarray(np.log(self.frequency[0] / self.frequency[rows] + 1))

    def is_content_word(self, filler: int) -> bool:
        return bool(self.columns.is_word(filler) and self.pos[filler] != PRONOUN)

    def _read_counts(self, row: int) -> _WordCounts:
        columns, counts = read_fillers(self.space.store, int(self.space.vocabulary.word_id[row]))
        totals = np.bincount(self.columns.split(columns)[0], counts, len(self.columns.slots))
        return _WordCounts(
            np.append(columns, self.columns.size),
            np.append(counts, 0).astype(np.float32),
            totals.astype(np.float32),
        )

    def slot_totals(self, row: int) -> Floats:
        """How often each of the word's slots was filled."""
        return self._counts_of(row).slot_totals

    def counts(self, row: int, slot_indexes: Ints | int, fillers: Ints) -> Floats:
        """How often the word had each filler in each slot. The two arrays are broadcast."""
        return self._counts_of(row).at(self.columns.column(slot_indexes, fillers))

    def count_table(self, rows: Ints, slot_indexes: Ints, fillers: Ints) -> Floats:
        """`counts` for several words, with a row for each."""
        columns = self.columns.column(slot_indexes, fillers)
        order = np.argsort(columns)  # searching in order is quicker
        wanted = columns[order]
        counts = np.empty((len(rows), len(columns)), dtype=np.float32)
        found = np.empty((len(rows), len(columns)), dtype=np.int64)
        for number, row in enumerate(rows.tolist()):
            own = self._counts_of(row)
            index = own.columns.searchsorted(wanted)
            found[number], counts[number] = own.columns[index], own.counts[index]
        counts[:, order] = counts * (found == wanted)
        return counts

    def fillers(self, row: int, slot_index: int) -> tuple[Ints, Floats]:
        """The words seen in a slot, and their counts."""
        first = self.columns.column(slot_index, 0)
        columns, counts = self._counts_of(row).between(first, first + self.columns.word_count)
        return columns - first, counts

    def _seen(self, row: int, slots: slice) -> tuple[Ints, Floats]:
        bounds = self.columns.column(slots.start, 0), self.columns.column(slots.stop, 0)
        return self._counts_of(row).between(*bounds)

    def _contexts(self, columns: Ints) -> list[Context]:
        return [Context(*self.columns.split(column)) for column in columns.tolist()]

    def _typical_contexts(self, row: int, count: int) -> list[Context]:
        """The word's dependencies with the highest Dice coefficients, best first."""
        columns, counts = self._seen(row, self.columns.dependency_slots)
        dice = counts / (self.frequency[self.columns.split(columns)[1]] + self.frequency[row])
        return self._contexts(columns[best_first(dice, count)])

    def draw_contexts(
        self, row: int, slots: slice, count: int, random: "np.random.Generator"
    ) -> list[Context]:
        """Contexts in these slots, each as likely as its count. Empty if the word has none."""
        columns, counts = self._seen(row, slots)
        if not len(columns):
            return []
        running = np.cumsum(counts, dtype=np.float64)
        return self._contexts(columns[running.searchsorted(random.random(count) * running[-1])])

    def _context_total(self, slot_index: int, filler: int, pos: int) -> float:
        """How often any word of this part of speech had the filler in the slot."""
        if not self.columns.is_word(filler):
            return float(self._spelling_totals[pos, slot_index, filler - self.columns.word_count])
        rows, counts = self.fillers(filler, self.columns.inverse(slot_index))
        return float(counts[self.pos[rows] == pos].sum())

    def _centroid(self, row: int, slot_index: int, pos: int | None = None) -> Floats:
        """The direction of a slot's typical fillers, of one part of speech or all."""
        rows, weights = self.typical_fillers(row, slot_index, pos)
        return unit_rows(weights @ self.space.vectors(rows))

    def expected(self, context: Context, pos: int) -> Floats:
        """The direction of the words that typically have this context: its inverse preference."""
        return self.centroid(context.filler, self.columns.inverse(context.slot_index), pos)

    def expected_near(self, context: Context, row: int) -> Floats:
        """Like `expected`, but each word counts by its similarity to `row`, which is left out."""
        inverse, pos = self.columns.inverse(context.slot_index), int(self.pos[row])
        rows, weights = self.typical_fillers(context.filler, inverse, pos)
        vectors = self.space.vectors(rows)
        similarity = np.maximum(vectors @ self.space.vector(row), 0) * (rows != row)
        direction = (weights * similarity) @ vectors
        return np.asarray(direction / (np.linalg.norm(direction) + _CENTROID_SHRINKAGE))

    def _typical_fillers(self, row: int, slot_index: int, pos: int | None) -> tuple[Ints, Floats]:
        """The fillers that are both frequent in the slot and above chance, with their weights."""
        rows, counts = self.fillers(row, slot_index)
        if pos is not None:
            wanted = self.pos[rows] == pos
            rows, counts = rows[wanted], counts[wanted]
        expected = counts.sum() * self.frequency[rows] / self.pos_totals[self.pos[rows]]
        weights = np.log1p(counts) * np.log1p(counts / (expected + PRIOR_COUNT))
        best = np.argsort(-weights, kind="stable")[:_CENTROID_FILLERS]
        return rows[best], weights[best].astype(np.float32)
