"""A stored space, whose vectors are read as they are needed."""

from collections.abc import Sequence

import numpy as np

from semdb.arrays import Floats, Ints, Mask, unit_rows
from semdb.parsing.words import PARTS_OF_SPEECH
from semdb.spaces.catalog import no_vector_error
from semdb.spaces.settings import SpaceSettings
from semdb.spaces.similarity import nearest_others, similarities
from semdb.store import vectors
from semdb.store.connection import Store
from semdb.store.spaces import StoredSpace, stored_neighbors
from semdb.store.words import Entry


class Space:
    """Words are addressed by row: their rank in the vocabulary."""

    def __init__(self, store: Store, stored: StoredSpace) -> None:
        self.store, self.stored = store, stored
        self.settings = SpaceSettings(**stored.settings)
        self.vocabulary = vectors.read_vocabulary(store, stored)
        self._row_of_id = self.vocabulary.row_of_id()
        # Untouched pages of zeros cost no memory.
        self._matrix = np.zeros((stored.size, stored.dimensions), dtype=np.float32)
        self._loaded = np.zeros(stored.size, dtype=bool)
        self._neighbors: dict[int, tuple[Ints, Floats]] = {}

    def rows(self, word_ids: Ints | list[int]) -> Ints:
        """Each word's row, or -1."""
        return self._row_of_id.take(np.asarray(word_ids, dtype=np.int64), mode="clip")

    def row(self, word: Entry) -> int:
        if (row := int(self.rows([word.id])[0])) < 0:
            raise no_vector_error(self.store, self.stored, word)
        return row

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
        done = 0
        for stored in vectors.read_vectors(self.store, self.stored, self.vocabulary.word_id[rows]):
            block = stored.astype(np.float32)
            scaled = unit_rows(block) if self.settings.dimensions else block
            self._matrix[rows[done : done + len(block)]] = scaled
            done += len(block)
        self._loaded[rows] = True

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
            nearest = (
                stored_neighbors(self.store, self.stored.id, int(self.vocabulary.word_id[row]))
                or []
            )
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
        own = self._own_row[np.asarray(rows, dtype=np.int64)]
        found = self.space.vectors(np.maximum(own, 0))
        found[own < 0] = 0
        return found
