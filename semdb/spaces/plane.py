"""Projecting groups of vectors onto two dimensions, for a plot."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from semdb.arrays import Floats

_CENTER_WEIGHT = 3  # against that of the points; chosen by hand


class Plane(NamedTuple):
    origin: Floats
    axes: Floats

    def places(self, vectors: Floats) -> Floats:
        return ((vectors - self.origin) @ self.axes).astype(np.float64)


def plane_of(groups: Sequence[Floats]) -> Plane:
    """The principal components of the groups' centers and their points together."""
    centers = np.array([group.mean(axis=0) for group in groups])
    origin = centers.mean(axis=0)
    points = np.vstack(groups) - origin
    apart = _CENTER_WEIGHT * (centers - origin) / len(centers) ** 0.5
    spread = np.vstack([apart, points / len(points) ** 0.5])
    axes = np.linalg.svd(spread, full_matrices=False)[2][:2]
    return Plane(origin, (axes * np.sign(axes.sum(axis=1, keepdims=True))).T)
