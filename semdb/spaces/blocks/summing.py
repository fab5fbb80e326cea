"""Summing whole numbers by key, in bounded memory: an external sort."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from semdb.arrays import Ints
from semdb.spaces.blocks.spill import SpillFile
from semdb.spaces.blocks.workers import Workers, in_batches
from semdb.store.packing import pack, unpack


class Entries(NamedTuple):
    keys: Ints
    values: Ints | None = None  # None counts each key once


def sum_by_key(
    entries: Iterable[Entries], bounds: Ints, workers: Workers
) -> Iterator[tuple[Ints, Ints]]:
    """For each range between two `bounds`: its distinct keys in order, and the sum of each.

    Batches are summed, and cut at the bounds into a bucket for each range. Then each is summed.
    """
    file = SpillFile(workers.folder)

    def batches(parts: Iterable[Entries]) -> Iterator[list[Entries]]:
        return in_batches(parts, lambda part: len(part.keys), workers.cells)

    def write(batch: list[Entries]) -> None:
        keys, values = _summed(batch)
        for bucket, (start, stop) in enumerate(pairwise(np.searchsorted(keys, bounds).tolist())):
            if start < stop:
                steps = np.diff(keys[start:stop], prepend=bounds[bucket])
                file.add(bucket, pack(steps, values[start:stop]))

    def sum_bucket(bucket: int) -> tuple[Ints, Ints]:
        pieces = map(unpack, file.read(bucket))
        total: tuple[Ints, Ints] = np.empty(0, dtype=np.int64), np.empty(0, dtype=np.int64)
        for batch in batches(Entries(bounds[bucket] + np.cumsum(s), n) for s, n in pieces):
            batch.append(Entries(*total))
            total = _summed(batch)
        return total

    workers.each(write, batches(entries))
    return workers.map(sum_bucket, range(len(bounds) - 1))


def _summed(batch: list[Entries]) -> tuple[Ints, Ints]:
    """Empties the batch, to free its memory."""
    keys = np.concatenate([part.keys for part in batch], dtype=np.int64)
    values = None
    if batch[0].values is not None:
        values = np.concatenate([part.values for part in batch])
    batch.clear()
    if values is None:
        keys.sort()  # several times quicker than finding the order
    else:
        order = np.argsort(keys)
        keys, values = keys[order], values[order]
    is_first = np.ones(len(keys), dtype=bool)
    np.not_equal(keys[1:], keys[:-1], out=is_first[1:])
    starts = np.flatnonzero(is_first)
    sums = np.diff(starts, append=len(keys)) if values is None else np.add.reduceat(values, starts)
    return keys[starts], sums
