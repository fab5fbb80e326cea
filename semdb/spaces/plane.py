"""Clouds of vectors seen in two dimensions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from semdb.arrays import Floats


class Plane(NamedTuple):
    origin: Floats
    axes: Floats

    def places(self, vectors: Floats) -> Floats:
        return ((vectors - self.origin) @ self.axes).astype(np.float64)


def plane_of(clouds: Sequence[Floats]) -> Plane:
    """A plane that parts the clouds' centers, and spreads their points."""
    centers = np.array([cloud.mean(axis=0) for cloud in clouds])
    origin = centers.mean(axis=0)
    points = np.vstack(clouds) - origin
    spread = np.vstack([3 * (centers - origin) / len(centers) ** 0.5, points / len(points) ** 0.5])
    axes = np.linalg.svd(spread, full_matrices=False)[2][:2]
    return Plane(origin, (axes * np.sign(axes.sum(axis=1, keepdims=True))).T)
