"""Outlines around points in a plane."""

import numpy as np
from scipy import stats

from semdb.arrays import Floats
from semdb.errors import missing_extra

_OUTLINED_SHARES = (0.85, 0.5)
_GRID = 70  # points along each side


def outlines(points: Floats) -> list[Floats]:
    """Polygons around the areas of highest density that hold given shares of the points."""
    try:
        from contourpy import contour_generator  # noqa: PLC0415 (an extra)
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
