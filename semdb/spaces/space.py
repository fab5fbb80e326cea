"""A stored space, whose vectors are read as they are needed."""

import mmap
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np

from semdb.arrays import Floats, Ints, Mask
from semdb.parsing.words import PARTS_OF_SPEECH
from semdb.spaces.catalog import lag_notes, no_vector_error
from semdb.spaces.settings import SpaceSettings
from semdb.spaces.similarity import nearest_others, similarities
from semdb.store import vectors, words
from semdb.store.connection import Store
from semdb.store.lookup import readings
from semdb.store.spaces import StoredSpace, stored_neighbors
from semdb.store.words import Entry

_ROWS_AT_ONCE = 2048


class Space:
    """Words are addressed by row: their rank in the vocabulary."""

    def __init__(self, store: Store, stored: StoredSpace) -> None:
        self.store, self.stored = store, stored
        self.settings = SpaceSettings(**stored.settings)
        self.vocabulary = vectors.read_vocabulary(store, stored)
        self._row_of_id = self.vocabulary.row_of_id()
        # Untouched pages cost no memory. numpy would ask for huge ones, which a few rows fill.
        pages = mmap.mmap(-1, 4 * stored.size * stored.dimensions, access=mmap.ACCESS_COPY)
        self._matrix = np.frombuffer(pages, np.float32).reshape(stored.size, stored.dimensions)
        self._loaded = np.zeros(stored.size, dtype=bool)
        self._neighbors: dict[int, tuple[Ints, Floats]] = {}
        self._entries: dict[int, Entry | None] = {}
        self.reading = lru_cache(100_000)(self._reading)

    @cached_property
    def lag_notes(self) -> list[str]:
        return lag_notes(self.store, self.stored)

    def rows(self, word_ids: Ints | list[int]) -> Ints:
        """Each word's row, or -1."""
        return self._row_of_id.take(np.asarray(word_ids, dtype=np.int64), mode="clip")

    def rows_of(self, entries: Iterable[Entry]) -> Ints:
        return self.rows([entry.id for entry in entries])

    def row(self, word: Entry) -> int:
        if (row := int(self.rows_of([word])[0])) < 0:
            raise no_vector_error(self.store, self.stored, word)
        return row

    def has(self, word: Entry) -> bool:
        return bool(self.rows_of([word])[0] >= 0)

    def entries(self, rows: Sequence[int]) -> list[Entry]:
        """The rows' words, but for those that have left the corpus since the build."""
        ids = self.vocabulary.word_id[list(rows)].tolist()
        if missing := [word_id for word_id in ids if word_id not in self._entries]:
            self._entries |= dict.fromkeys(missing) | words.by_id(self.store, missing)
        return [entry for word_id in ids if (entry := self._entries[word_id])]

    def _reading(self, text: str, pos: str | None = None) -> Entry | None:
        """The likeliest word with a vector that `text` stands for."""
        return next(filter(self.has, readings(self.store, text, pos)), None)

    def rows_with_pos(self, pos: str) -> Ints:
        return np.flatnonzero(self.vocabulary.pos == PARTS_OF_SPEECH.index(pos))

    def vectors(self, rows: Ints | list[int]) -> Floats:
        """Vectors of a reduced space have length one."""
        rows = np.asarray(rows, dtype=np.int64)
        if not self._loaded[rows].all():
            self._load(np.unique(rows[~self._loaded[rows]]))
        return self._matrix[rows]

    def all_vectors(self) -> Floats:
        """The whole matrix, not a copy."""
        if not self._loaded.all():
            self._load(np.flatnonzero(~self._loaded))
        return self._matrix

    def _load(self, rows: Ints) -> None:
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            block = rows[start : start + _ROWS_AT_ONCE]
            self._matrix[block] = self.read(block)
        self._loaded[rows] = True

    def read(self, rows: Ints) -> Floats:
        """Like `vectors`, but straight from the store, for a caller that keeps or streams them."""
        matrix, done = np.empty((len(rows), self.stored.dimensions), dtype=np.float32), 0
        for stored in vectors.read_vectors(self.store, self.stored, self.vocabulary.word_id[rows]):
            block = matrix[done : done + len(stored)]
            block[:] = stored
            if self.settings.dimensions:
                block /= np.sqrt(np.einsum("ij,ij->i", block, block)).clip(1e-30)[:, None]
            done += len(block)
        return matrix

    def vector(self, row: int) -> Floats:
        return np.asarray(self.vectors([row])[0])

    def similarities(self, row: int, others: Ints | list[int]) -> Floats:
        if self.settings.dimensions:
            return self.vectors(others) @ self.vector(row)
        scores = similarities(self.vectors([row]), self.vectors(others), self.settings.similarity)
        return np.asarray(scores[0])

    def stored_neighbors(self, row: int) -> tuple[Ints, Floats]:
        """The rows and scores of the nearest words that the build kept."""
        if row not in self._neighbors:
            own_id = int(self.vocabulary.word_id[row])
            nearest = stored_neighbors(self.store, self.stored.id, own_id) or []
            scores = np.array([score for _, score in nearest], dtype=np.float32)
            self._neighbors[row] = self.rows([word_id for word_id, _ in nearest]), scores
        return self._neighbors[row]

    def search_neighbors(self, row: int, count: int) -> tuple[Ints, Floats]:
        """Any number of nearest words, found afresh."""
        pos = self.vocabulary.pos
        others = np.flatnonzero(pos == pos[row]) if self.settings.same_pos else np.arange(len(pos))
        scores = self.similarities(row, others)
        nearest = nearest_others(scores, int(np.searchsorted(others, row)), count)
        return others[nearest], scores[nearest]


class AlignedSpace:
    """A space whose words are addressed by their rows in another."""

    def __init__(self, space: Space, numbering: Space) -> None:
        self.space = space
        self._own_row = space.rows(numbering.vocabulary.word_id)

    def has(self, rows: Ints | Sequence[int]) -> Mask:
        return self._own_row[np.asarray(rows, dtype=np.int64)] >= 0

    def vectors(self, rows: Ints | Sequence[int]) -> Floats:
        """Zeros for words that this space lacks."""
        return self._aligned(rows, self.space.vectors)

    def read(self, rows: Ints) -> Floats:
        return self._aligned(rows, self.space.read)

    def _aligned(self, rows: Ints | Sequence[int], source: Callable[[Ints], Floats]) -> Floats:
        own = self._own_row[np.asarray(rows, dtype=np.int64)]
        found = source(np.maximum(own, 0))
        found[own < 0] = 0
        return found
