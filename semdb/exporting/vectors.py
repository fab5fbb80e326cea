"""Vectors in word2vec's two formats, and as NumPy arrays."""

from collections.abc import Iterator
from itertools import compress
from typing import IO

import numpy as np

from semdb.arrays import Floats
from semdb.exporting.destination import binary_output, text_output
from semdb.exporting.formats import VectorFormat, format_of
from semdb.exporting.requests import (
    VectorsExport,
)
from semdb.exporting.vocabulary import commonest_readings, key, selected_words
from semdb.progress import Progress
from semdb.spaces.space import Space
from semdb.store.words import Entry

_ROWS_AT_ONCE = 1000


def export_vectors(space: Space, request: VectorsExport, progress: Progress) -> int:
    store, format = space.store, request.format or format_of(request.output, VectorFormat)
    entries = selected_words(store, space.stored, request.pos, request.min_count, progress)
    writer = _VectorWriter(space, entries, progress, plain_keys=request.plain_keys)
    if format == "text":
        with text_output(request.output, store) as text:
            writer.write_text(text)
    else:
        with binary_output(request.output, store) as file:
            (writer.write_npz if format == "npz" else writer.write_binary)(file)
    return len(writer.entries)


class _VectorWriter:
    """Most frequent words first, as gensim's `limit` and `restrict_vocab` expect."""

    def __init__(
        self,
        space: Space,
        entries: list[Entry],
        progress: Progress,
        *,
        plain_keys: bool,
    ) -> None:
        self._space, self._width, self._progress = space, space.stored.dimensions, progress
        # A word with no frequent context has only zeros, and its cosines would be NaN.
        has_values = np.concatenate([block.any(axis=1) for block in self._blocks(entries)])
        entries = list(compress(entries, has_values))
        self.entries = commonest_readings(entries) if plain_keys else entries
        self._keys = [key(entry, plain=plain_keys) for entry in self.entries]
        self._header = f"{len(self.entries)} {self._width}\n"

    def write_text(self, file: IO[str]) -> None:
        file.write(self._header)
        numbers = " %.6g" * self._width + "\n"
        for name, vector in zip(self._keys, self._vectors(), strict=True):
            file.write(name + numbers % tuple(vector.tolist()))

    def write_binary(self, file: IO[bytes]) -> None:
        file.write(self._header.encode())
        for name, vector in zip(self._keys, self._vectors(), strict=True):
            file.write(b"%s %s\n" % (name.encode(), vector.astype("<f4").tobytes()))

    def write_npz(self, file: IO[bytes]) -> None:
        row = np.dtype((np.float32, (self._width,)))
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
        for block in self._blocks(self.entries):
            yield from block
            self._progress.advance(len(block))

    def _blocks(self, entries: list[Entry]) -> Iterator[Floats]:
        rows = self._space.rows([entry.id for entry in entries])
        return map(self._space.read, np.array_split(rows, len(rows) // _ROWS_AT_ONCE + 1))
