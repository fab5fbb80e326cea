"""Summing (word, context) pairs into a matrix, and weighting it, a block of rows at a time."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from semdb.arrays import Ints
from semdb.spaces.blocks.products import CACHED_ROWS
from semdb.spaces.blocks.spill import BlockMatrix
from semdb.spaces.blocks.summing import Entries, sum_by_key
from semdb.spaces.blocks.workers import Workers
from semdb.spaces.contexts import Pairs
from semdb.spaces.settings import Weighting
from semdb.spaces.weighting import weigh


class Weights(NamedTuple):
    contexts: Ints  # the columns of the counts that were kept, in order
    blocks: Iterator[sparse.csr_array]


def count_pairs(
    pairs: Iterable[Pairs], expected: Ints, width: int, workers: Workers
) -> BlockMatrix:
    """A matrix with `width` columns. `expected` is about how many pairs each row will get."""
    cells = np.minimum(expected, width).clip(min=workers.cells // CACHED_ROWS + 1)
    block_of_row = (np.cumsum(cells) - cells) // workers.cells
    cuts = np.append(np.flatnonzero(np.diff(block_of_row, prepend=-1)), len(expected))
    entries = (Entries(word * np.int64(width) + context, value) for word, context, value in pairs)

    def blocks() -> Iterator[sparse.csr_array]:
        sums = sum_by_key(entries, cuts * width, workers)
        for (first, stop), (keys, counts) in zip(pairwise(cuts.tolist()), sums, strict=True):
            index_type = sparse.get_index_dtype(maxval=width)
            starts = np.searchsorted(keys, np.arange(first, stop + 1) * width).astype(index_type)
            arrays = counts.astype(np.float32), (keys % width).astype(index_type), starts
            yield sparse.csr_array(arrays, (stop - first, width))

    return BlockMatrix(blocks(), workers.folder)


def frequent_contexts(
    blocks: Iterable[sparse.csr_array], width: int, limit: int, workers: Workers
) -> tuple[Ints, Ints, int]:
    """The `limit` columns with the highest totals, those totals, and the sum of all columns."""

    def entries(block: sparse.csr_array) -> Entries:
        if width > block.nnz:
            return Entries(block.indices, block.data.astype(np.int64))
        sums = np.bincount(block.indices, block.data)  # which leaves far fewer to sort
        return Entries(np.arange(len(sums)), sums.astype(np.int64))

    bounds = np.arange(0, width + workers.cells, workers.cells)
    best = totals = np.empty(0, dtype=np.int64)
    total = 0
    for columns, sums in sum_by_key(map(entries, blocks), bounds, workers):
        total += int(sums.sum())
        contends = sums > (totals.min() if len(best) == limit else 0)
        best, totals = np.append(best, columns[contends]), np.append(totals, sums[contends])
        if len(best) > limit:
            least = np.partition(totals, -limit)[-limit]
            kept = totals > least  # and of those that tie, the earliest
            kept[np.flatnonzero(totals == least)[: limit - kept.sum()]] = True
            best, totals = best[kept], totals[kept]
    return best, totals, total


def weight_matrix(
    counts: BlockMatrix, weighting: Weighting, max_contexts: int, unit: int, workers: Workers
) -> Weights:
    """The weights of the most frequent contexts. `counts` are in `unit`ths."""
    kept, totals, total = frequent_contexts(counts, counts.shape[1], max_contexts, workers)

    def weighted(block: sparse.csr_array) -> sparse.csr_array:
        column = np.searchsorted(kept[:-1].astype(block.indices.dtype), block.indices)
        cells = np.flatnonzero(kept[column] == block.indices)
        starts = np.searchsorted(cells, block.indptr).astype(np.int32)
        arrays = block.data[cells] / unit, column[cells].astype(np.int32), starts
        narrow = sparse.csr_array(arrays, (block.shape[0], len(kept)))
        word_totals = block.astype(np.float64).sum(axis=1)
        return weigh(narrow, weighting, word_totals / unit, totals / unit, total / unit)

    return Weights(kept, workers.map(weighted, counts))
