"""Manhattan distances. scikit-learn's are not vectorised, and take most of an experiment's time."""

import numba
import numpy as np

from semdb.arrays import Floats

_BLOCK = 128


@numba.njit(cache=True, fastmath=True, nogil=True)
def manhattan_distances(first: Floats, second: Floats) -> Floats:
    """Each row of `first` against each row of `second`. Both are contiguous and of one type."""
    distances = np.empty((len(first), len(second)), dtype=first.dtype)
    for start in range(0, len(second), _BLOCK):  # so that the block stays in the cache
        for i in range(len(first)):
            for j in range(start, min(start + _BLOCK, len(second))):
                total = first[i, 0] - first[i, 0]
                for k in range(first.shape[1]):
                    total += abs(first[i, k] - second[j, k])
                distances[i, j] = total
    return distances
