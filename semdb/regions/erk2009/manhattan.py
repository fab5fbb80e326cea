"""Manhattan distances. scikit-learn's are not vectorised, and take most of an experiment's time."""

import numpy as np

from semdb.arrays import Floats
from semdb.kernels import kernel

_BLOCK = 128


@kernel(fastmath=True, nogil=True)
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
