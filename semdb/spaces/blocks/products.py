"""A sparse matrix on disk times a dense one in memory.

The dense one is worked on in panels of a few columns, so that the part of it that belongs to one
block stays in the processor's cache. Each sum is taken in one order, however the blocks are cut.
"""

from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np
from scipy import sparse

from semdb.arrays import Floats, Ints
from semdb.kernels import kernel
from semdb.spaces.blocks.spill import BlockMatrix, with_rows
from semdb.spaces.blocks.workers import Workers, in_batches

PANEL, CACHED_ROWS = 64, 4096  # chosen by hand, for a panel's part of 1 MiB
_CACHE_LINE = 64


def zero_panels(count: int, height: int) -> Floats:
    """They start on a cache line, which makes the products a quarter quicker."""
    size = 4 * count * height * PANEL
    raw = np.zeros(size + _CACHE_LINE, dtype=np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + size].view(np.float32).reshape(count, height, PANEL)


def for_products(blocks: Iterable[sparse.csr_array], workers: Workers) -> BlockMatrix:
    """The matrix in the blocks that multiply best: stored by column, and as full as they may be."""

    def share(block: sparse.csr_array) -> float:
        return float(max(block.nnz / workers.cells, block.shape[0] / CACHED_ROWS))

    joined = (sparse.vstack(batch, "csr").tocsc() for batch in in_batches(blocks, share, 1))
    return BlockMatrix(joined, workers.folder)


def multiply_transposed(matrix: BlockMatrix, dense: Floats, out: Floats, workers: Workers) -> None:
    """out = matrixᵀ @ dense. `out` is a stack of panels."""

    def work(rows: slice, cells: tuple[Ints, Ints, Floats], panel: int) -> None:
        part = zero_panels(1, rows.stop - rows.start)[0]
        part[:] = dense[rows, panel * PANEL : (panel + 1) * PANEL]
        _add_rows_to_columns(*cells, part, out[panel])

    out.fill(0)
    for rows, cells in _cells(matrix):
        workers.each(partial(work, rows, cells), range(len(out)))


def multiply(matrix: BlockMatrix, panels: Floats, out: Floats, workers: Workers) -> None:
    """out = matrix @ the panels side by side."""

    def work(rows: slice, cells: tuple[Ints, Ints, Floats], panel: int) -> None:
        part = zero_panels(1, rows.stop - rows.start)[0]
        _add_columns_to_rows(*cells, part, panels[panel])
        out[rows, panel * PANEL : (panel + 1) * PANEL] = part

    for rows, cells in _cells(matrix):
        workers.each(partial(work, rows, cells), range(len(panels)))


def _cells(matrix: BlockMatrix) -> Iterator[tuple[slice, tuple[Ints, Ints, Floats]]]:
    for rows, block in with_rows(matrix):
        # Unsigned indexes spare numba a test for negative ones.
        yield rows, (block.indptr.astype(np.uint32), block.indices.astype(np.uint16), block.data)


@kernel(fastmath={"contract"}, nogil=True)
def _add_rows_to_columns(
    starts: Ints, rows: Ints, values: Floats, by_row: Floats, by_column: Floats
) -> None:
    for column in range(len(starts) - 1):
        for cell in range(starts[column], starts[column + 1]):
            row, value = rows[cell], values[cell]
            for k in range(PANEL):
                by_column[column, k] += value * by_row[row, k]


@kernel(fastmath={"contract"}, nogil=True)
def _add_columns_to_rows(
    starts: Ints, rows: Ints, values: Floats, by_row: Floats, by_column: Floats
) -> None:
    for column in range(len(starts) - 1):
        for cell in range(starts[column], starts[column + 1]):
            row, value = rows[cell], values[cell]
            for k in range(PANEL):
                by_row[row, k] += value * by_column[column, k]
