"""Vectors in word2vec's two formats, and as NumPy arrays."""

from collections.abc import Iterator
from typing import IO

import numpy as np

from semdb.arrays import Floats, unit_rows
from semdb.exporting.vocabulary import commonest_readings, key
from semdb.progress import Progress
from semdb.store.connection import Store
from semdb.store.spaces import StoredSpace
from semdb.store.vectors import read_vectors
from semdb.store.words import Entry


class VectorExport:
    """Most frequent words first, as gensim's `limit` and `restrict_vocab` expect."""

    def __init__(
        self,
        store: Store,
        space: StoredSpace,
        entries: list[Entry],
        progress: Progress,
        *,
        plain_keys: bool,
    ) -> None:
        self._store, self._space, self._progress = store, space, progress
        self.entries = commonest_readings(entries) if plain_keys else entries
        self._keys = [key(entry, plain=plain_keys) for entry in self.entries]
        self._header = f"{len(self.entries)} {space.dimensions}\n"

    def write_text(self, file: IO[str]) -> None:
        file.write(self._header)
        numbers = " %.6g" * self._space.dimensions + "\n"
        for name, vector in zip(self._keys, self._vectors(), strict=True):
            file.write(name + numbers % tuple(vector.tolist()))

    def write_binary(self, file: IO[bytes]) -> None:
        file.write(self._header.encode())
        for name, vector in zip(self._keys, self._vectors(), strict=True):
            file.write(b"%s %s\n" % (name.encode(), vector.astype("<f4").tobytes()))

    def write_npz(self, file: IO[bytes]) -> None:
        row = np.dtype((np.float32, (self._space.dimensions,)))
        _, lemmas, parts_of_speech, frequencies = zip(*self.entries, strict=True)
        np.savez(
            file,
            vectors=np.fromiter(self._vectors(), row, len(self.entries)),
            keys=self._keys,
            words=lemmas,
            pos=parts_of_speech,
            frequency=frequencies,
        )

    def _vectors(self) -> Iterator[Floats]:
        self._progress.stage("Writing vectors", len(self.entries))
        word_ids = np.array([entry.id for entry in self.entries])
        for stored in read_vectors(self._store, self._space, word_ids):
            block = stored.astype(np.float32)
            yield from unit_rows(block) if self._space.settings["dimensions"] else block
            self._progress.advance(len(block))
