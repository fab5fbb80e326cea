"""Spilling data to temporary files. They have no name, so even a killed build leaves none."""

import os
import struct
import tempfile
import threading
import weakref
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
from scipy import sparse

from semdb.errors import StoreError

_PLACE = struct.Struct("qq")  # where a piece starts, and its length
_END = _PLACE.pack(-1, 0)


class SpillFile:
    """Numbered buckets of bytes. Each is a linked list on disk, so memory holds just its head."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder or tempfile.gettempdir()
        self._file = file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        self._heads: dict[int, bytes] = {}
        self._lock = threading.Lock()

        def close() -> None:
            with suppress(OSError):  # a full disk, which `add` has reported
                file.close()

        weakref.finalize(self, close)

    def add(self, bucket: int, piece: bytes) -> None:
        try:
            with self._lock:
                start = self._file.seek(0, os.SEEK_END)
                self._file.writelines([self._heads.get(bucket, _END), piece])
                self._file.flush()
                self._heads[bucket] = _PLACE.pack(start, len(piece))
        except OSError as error:
            raise StoreError(
                f"Counts can't be kept in a temporary file in {self._folder}: {error.strerror}."
                " Free some space and try again."
            ) from error

    def read(self, bucket: int) -> Iterator[bytes]:
        """From the last piece that was added to the first."""
        place = self._heads.get(bucket, _END)
        while place != _END:
            start, length = _PLACE.unpack(place)
            with self._lock:
                self._file.seek(start)
                place, piece = self._file.read(_PLACE.size), self._file.read(length)
            yield piece


class BlockMatrix:
    """A sparse matrix, as blocks of consecutive rows that can be read any number of times."""

    def __init__(self, blocks: Iterable[sparse.sparray], folder: Path | None) -> None:
        self._file = SpillFile(folder)
        self._layouts = []
        self.shape, self.nnz = (0, 0), 0
        for number, block in enumerate(blocks):
            arrays = block.data, block.indices, block.indptr
            for array in reversed(arrays):
                self._file.add(number, array.tobytes())
            self._layouts.append((type(block), block.shape, [array.dtype for array in arrays]))
            self.shape = self.shape[0] + block.shape[0], block.shape[1]
            self.nnz += block.nnz

    def __iter__(self) -> Iterator[sparse.sparray]:
        for number, (kind, shape, types) in enumerate(self._layouts):
            yield kind(tuple(map(np.frombuffer, self._file.read(number), types)), shape)


def with_rows(blocks: Iterable[sparse.sparray]) -> Iterator[tuple[slice, sparse.sparray]]:
    """Each block, with the rows of the whole matrix that it holds."""
    first = 0
    for block in blocks:
        yield slice(first, first + block.shape[0]), block
        first += block.shape[0]
