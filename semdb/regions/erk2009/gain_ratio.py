"""How much each dimension tells about the class."""

import numpy as np
from scipy.special import entr

from semdb.arrays import Floats, Ints

BINS = 20  # as in TiMBL


def gain_ratios(points: Floats, labels: Ints) -> Floats:
    """Information gain over the entropy of the values, for each column. Labels count from 0."""
    bins = _bins(points)
    columns, classes = points.shape[1], int(labels.max()) + 1
    cells = (np.arange(columns) * BINS + bins) * classes + labels[:, None]
    joint = np.bincount(cells.ravel(), minlength=columns * BINS * classes) / len(points)
    joint = joint.reshape(columns, BINS, classes)
    of_values = entr(joint.sum(axis=2)).sum(axis=1)
    gain = of_values + entr(joint.sum(axis=1)).sum(axis=1) - entr(joint).sum(axis=(1, 2))
    varies = bins.any(axis=0)
    return np.asarray(np.where(varies, np.maximum(gain, 0) / np.where(varies, of_values, 1), 0))


def _bins(points: Floats) -> Ints:
    """As in TiMBL, each bin takes an equal number of a column's distinct values.

    Where they don't divide evenly, the first bins take one more.
    """
    columns = np.ascontiguousarray(points.T)
    order = np.argsort(columns, axis=1)
    ascending = np.take_along_axis(columns, order, axis=1)
    rank = np.cumsum(
        np.diff(ascending, axis=1, prepend=ascending[:, :1]) > 0, axis=1, dtype=np.int32
    )
    size, larger = np.divmod(rank[:, -1:] + 1, BINS)
    in_larger = rank < larger * (size + 1)
    bins = np.empty_like(rank)
    np.put_along_axis(
        bins,
        order,
        np.where(in_larger, rank // (size + 1), (rank - larger) // np.maximum(size, 1)),
        axis=1,
    )
    return bins.T
