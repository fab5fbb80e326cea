"""Weighting the counts of words (rows) in contexts (columns)."""

import numpy as np
from scipy import sparse
from scipy.special import xlogy

from semdb.arrays import Floats
from semdb.spaces.blocks.workers import spans
from semdb.spaces.settings import Weighting

# Raising context counts to this power keeps rare contexts from getting the highest PMI.
CONTEXT_SMOOTHING = 0.75  # Levy, Goldberg and Dagan (2015)
_CELLS_AT_ONCE = 50_000


def weigh(
    counts: sparse.csr_array,
    weighting: Weighting,
    word_totals: Floats,
    context_totals: Floats,
    total: float,
) -> sparse.csr_array:
    """`counts` is a part of a matrix. The totals are those of its rows and columns in the whole."""
    if weighting in ("ppmi", "tempered-ppmi"):
        smoothed = context_totals**CONTEXT_SMOOTHING
        context_totals = smoothed * (context_totals.sum() / smoothed.sum())
    weights = counts.astype(np.float32, copy=True)
    rows = counts.tocoo(copy=False).row
    for cells in spans(counts.nnz, _CELLS_AT_ONCE):
        word, context = word_totals[rows[cells]], context_totals[counts.indices[cells]]
        weights.data[cells] = _cell_weights(weighting, counts.data[cells], word, context, total)
    weights.eliminate_zeros()
    return weights


def _cell_weights(
    weighting: Weighting, both: Floats, word: Floats, context: Floats, total: float
) -> Floats:
    ratio: Floats = both / word * (total / context)
    if weighting == "raw":
        return both
    if weighting == "ratio":
        return ratio
    if weighting == "ppmi":
        return np.log(np.maximum(ratio, 1))
    if weighting == "tempered-ppmi":
        return np.asarray(np.sqrt(np.log(np.maximum(ratio, 1)) * np.log1p(both)))
    return np.where(ratio > 1, log_likelihood(both, word, context, total), 0)


def log_likelihood(both: Floats, first: Floats, second: Floats, total: float) -> Floats:
    """Dunning's G² of the two-by-two table with these margins."""

    def entropy_terms(*cells: Floats | float) -> Floats:
        return np.asarray(sum(xlogy(np.maximum(cell, 0), np.maximum(cell, 0)) for cell in cells))

    both = np.asarray(both, dtype=np.float64)
    table = entropy_terms(both, first - both, second - both, total - first - second + both, total)
    return 2 * (table - entropy_terms(first, total - first, second, total - second))
