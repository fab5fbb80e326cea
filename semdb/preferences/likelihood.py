"""Dunning's (1993) log-likelihood, with the sign of the difference."""

from collections.abc import Sequence

import numpy as np

from semdb.arrays import Ints
from semdb.spaces.weighting import log_likelihood


def signed_log_likelihood(tables: Sequence[tuple[int, int, int]] | Ints, total: int) -> list[float]:
    """G² for each (count, row total, column total); negative where the count is under chance."""
    both, row, column = np.array(tables, dtype=np.float64).reshape(-1, 3).T
    # One token can fill a slot twice, through conjuncts; the table's cells must still add up.
    both = np.minimum(both, np.minimum(row, column))
    scores = np.sign(both * total - row * column) * log_likelihood(both, row, column, total)
    return list(scores.tolist())
