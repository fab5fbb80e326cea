"""Sparse weights to dense vectors, by truncated SVD."""

from concurrent.futures import ThreadPoolExecutor

import loky
import numpy as np
from scipy import linalg, sparse

from semdb.arrays import Floats, Ints, unit_rows

_PASSES = 4
_OVERSAMPLING = 1.15
_COLUMNS_AT_ONCE = 64
_SEED = 0


def reduce(weights: sparse.csr_array, frequency: Ints, dimensions: int) -> Floats:
    """Unit vectors from the leading left singular vectors, without the singular values.

    Rows count by the square of their log frequency, so that the dimensions describe words that
    the corpus knows well rather than the noise of rare ones.
    """
    lengths = np.sqrt(weights.power(2).sum(axis=1))
    scale = np.log1p(frequency) ** 2 / np.where(lengths > 0, lengths, 1)
    matrix = sparse.diags_array((scale / scale.max()).astype(np.float32)) @ weights
    return unit_rows(left_singular_vectors(matrix.tocsr(), dimensions))


def left_singular_vectors(matrix: sparse.csr_array, count: int) -> Floats:
    """Randomised subspace iteration on M Mᵀ.

    scikit-learn's version holds a dense matrix with a row for every context, which takes
    gigabytes here, and multiplies on one core.
    """
    width = min(int(count * _OVERSAMPLING) + 10, *matrix.shape)
    transposed = matrix.T.tocsr()
    random = np.random.default_rng(_SEED)
    basis: Floats = random.standard_normal((matrix.shape[0], width), dtype=np.float32)
    image = np.empty_like(basis)

    def multiply(start: int) -> None:
        columns = slice(start, start + _COLUMNS_AT_ONCE)
        image[:, columns] = matrix @ (transposed @ np.ascontiguousarray(basis[:, columns]))

    with ThreadPoolExecutor(min(loky.cpu_count(), 8)) as threads:
        for number in range(_PASSES + 1):
            if number:
                basis = linalg.qr(image, mode="economic", check_finite=False)[0]
            list(threads.map(multiply, range(0, width, _COLUMNS_AT_ONCE)))
    values, rotation = linalg.eigh((basis.T @ image).astype(np.float64))
    leading = np.flatnonzero(values > values[-1] * 1e-6)[::-1][:count]
    vectors: Floats = image @ (rotation[:, leading] / values[leading]).astype(np.float32)
    return vectors
