"""Clouds of vectors seen in two dimensions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

from semdb.arrays import Floats
from semdb.errors import missing_extra

_OUTLINED_SHARES = (0.85, 0.5)
_GRID = 70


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


def outlines(points: Floats) -> list[Floats]:
    """Polygons around the areas of highest density that hold given shares of the points."""
    try:
        from contourpy import contour_generator
    except ImportError:
        raise missing_extra("Drawing", "plot") from None

    if len(points) < 4 or np.linalg.matrix_rank(points - points.mean(axis=0), tol=1e-4) < 2:
        return []
    density = stats.gaussian_kde(points.T)
    # Wide enough that the density falls off inside the grid, so that every line closes.
    margin = 2 * points.std(axis=0)
    x, y = np.meshgrid(
        *np.linspace(points.min(axis=0) - margin, points.max(axis=0) + margin, _GRID).T
    )
    contours = contour_generator(x, y, density([x.ravel(), y.ravel()]).reshape(x.shape))
    levels = np.quantile(density(points.T), 1 - np.array(_OUTLINED_SHARES))
    return [np.asarray(line) for level in levels for line in contours.lines(level)]
