"""Reducing sparse weights to dense vectors, by truncated SVD."""

from collections.abc import Iterable, Iterator

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from semdb.arrays import Floats, Ints, unit_rows
from semdb.progress import Progress
from semdb.spaces.blocks.products import (
    PANEL,
    for_products,
    multiply,
    multiply_transposed,
    zero_panels,
)
from semdb.spaces.blocks.spill import BlockMatrix, with_rows
from semdb.spaces.blocks.workers import Workers, spans

_PASSES, _OVERSAMPLING, _EXTRA_SAMPLES = 5, 1.15, 10  # chosen by hand
_ROWS_AT_ONCE = 2048
_SEED = 0
# In uses of words. Chosen on CoInCo, LS07's trial part, and neighbors' links in WordNet.
_SMALL_TO_LARGE = (200_000, 8_000_000)
# Without its singular values, an SVD that keeps every dimension leaves all words unrelated.
_DIMENSIONS_PER_ROOT_OF_WORDS, _WORDS_PER_DIMENSION = 2.5, 3  # chosen by hand
# A squared singular value below this share of the largest is rounding error.
_NOISE = 3e-6  # chosen by hand


def reduce(
    weights: Iterable[sparse.csr_array],
    frequency: Ints,
    dimensions: int,
    workers: Workers,
    progress: Progress,
    *,
    is_typed: bool = False,
) -> Floats:
    """Unit vectors from the leading left singular vectors. Advances `progress` by 1 in all.

    A large corpus does best when frequent rows count by the square of their log frequency, and the
    singular values are left out. With the sparse typed contexts of a small one, that gives each
    frequent word a dimension to itself, and so no true neighbors.
    """
    smallness = is_typed * float(
        np.interp(np.log(frequency.sum()), np.log(_SMALL_TO_LARGE), (1, 0))
    )
    matrix = for_products(_scaled(weights, frequency, 2 - smallness), workers)
    vectors = left_singular_vectors(matrix, dimensions, workers, progress, power=smallness / 2)
    for rows in spans(len(vectors), _ROWS_AT_ONCE):
        # Rounded as they will be stored, so that neighbors and vectors give the same scores.
        vectors[rows] = unit_rows(vectors[rows]).astype(np.float16)
    return vectors


def _scaled(
    weights: Iterable[sparse.csr_array], frequency: Ints, power: float
) -> Iterator[sparse.csr_array]:
    """So that the dimensions describe well-known words, and not the noise of rare ones."""
    importance = (np.log1p(frequency) / np.log1p(frequency.max())) ** power
    for rows, block in with_rows(weights):
        lengths = np.sqrt(block.power(2).sum(axis=1))
        scale = (importance[rows] / np.where(lengths > 0, lengths, 1)).astype(np.float32)
        block.data *= np.repeat(scale, np.diff(block.indptr))
        yield block


def usable_dimensions(wanted: int, words: int) -> int:
    most = min(words // _WORDS_PER_DIMENSION, int(_DIMENSIONS_PER_ROOT_OF_WORDS * words**0.5))
    return min(wanted, most)


def working_width(dimensions: int) -> int:
    """How many floats the SVD holds for each row and each column of the matrix."""
    return -(-_sampled(dimensions) // PANEL) * PANEL


def _sampled(dimensions: int) -> int:
    return int(dimensions * _OVERSAMPLING) + _EXTRA_SAMPLES


def left_singular_vectors(
    matrix: BlockMatrix, count: int, workers: Workers, progress: Progress, power: float = 0
) -> Floats:
    """Times the singular values to `power`. Randomised subspace iteration on M Mᵀ, in place.

    scikit-learn's version needs all of M in memory and several dense matrices beside it, and
    multiplies on one core.
    """
    height, width = matrix.shape[0], working_width(count)
    basis = np.zeros((height, width), dtype=np.float32)
    projected = zero_panels(width // PANEL, matrix.shape[1])
    random, sampled = np.random.default_rng(_SEED), min(_sampled(count), *matrix.shape)
    for rows in spans(height, _ROWS_AT_ONCE):
        basis[rows, :sampled] = random.standard_normal(basis[rows, :sampled].shape, np.float32)

    # Our own threads share out fixed blocks, so that their number changes no rounding.
    with threadpool_limits(1):
        for number in range(_PASSES):
            if number:
                values, axes = _principal_axes(basis, workers)
                kept = values > values[0] * _NOISE**2
                _transform(basis, axes[:, kept] / np.sqrt(values[kept]), workers)
            multiply_transposed(matrix, basis, projected, workers)
            multiply(matrix, projected, basis, workers)
            progress.advance(1 / _PASSES)
        values, axes = _principal_axes(projected.transpose(1, 0, 2), workers)
        kept = np.flatnonzero(values > values[0] * _NOISE)[:count]
        # A singular vector's sign is arbitrary, and would differ between machines.
        signs = np.copysign(1, basis.sum(axis=0, dtype=np.float64) @ axes[:, kept])
        _transform(basis, axes[:, kept] * signs / values[kept] ** (1 - power / 2), workers)
    return basis[:, : len(kept)]


def _principal_axes(tall: Floats, workers: Workers) -> tuple[Floats, Floats]:
    """The eigenvalues and eigenvectors of tallᵀ tall, largest first. Far quicker than a QR."""

    def products(rows: slice) -> Floats:
        block = tall[rows].astype(np.float64, order="C").reshape(rows.stop - rows.start, -1)
        return block.T @ block

    values, axes = np.linalg.eigh(sum(workers.map(products, spans(len(tall), _ROWS_AT_ONCE))))
    return values[::-1], axes[:, ::-1]


def _transform(tall: Floats, by: Floats, workers: Workers) -> None:
    """Multiply in place, leaving zeros in the columns that `by` lacks."""
    by = by.astype(np.float32)

    def work(rows: slice) -> None:
        tall[rows, : by.shape[1]] = tall[rows] @ by
        tall[rows, by.shape[1] :] = 0

    workers.each(work, spans(len(tall), _ROWS_AT_ONCE))
