"""A picture of regions: tokens in a plane, and an outline around each word's."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

from semdb.arrays import Floats
from semdb.errors import UsageError, missing_extra

MAX_WORDS = 6
# Okabe and Ito's colors, which colorblind readers can tell apart.
_COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b8860b", "#56b4e9")
_MARKERS = "os^DvP"
_LABELS_EACH = 14
_OUTLINED_SHARES = (0.85, 0.5)


class Cloud(NamedTuple):
    """Labelled token vectors, the most typical first."""

    name: str
    labels: Sequence[str]
    vectors: Floats


def check_picture_path(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".svg"):
        raise UsageError(
            f"The picture is PNG or SVG, so its name must end in .png or .svg, unlike {path}."
        )


def project(clouds: Sequence[Floats]) -> tuple[Floats, Floats]:
    """The origin and axes of a plane that parts the clouds' centers, and spreads the tokens."""
    centers = np.array([cloud.mean(axis=0) for cloud in clouds])
    origin = centers.mean(axis=0)
    tokens = np.vstack(clouds) - origin
    spread = np.vstack([3 * (centers - origin) / len(centers) ** 0.5, tokens / len(tokens) ** 0.5])
    axes = np.linalg.svd(spread, full_matrices=False)[2][:2]
    return origin, (axes * np.sign(axes.sum(axis=1, keepdims=True))).T


def draw_regions(clouds: Sequence[Cloud], sentence: Cloud | None, path: Path) -> None:
    try:
        from matplotlib import rc_context
        from matplotlib.figure import Figure
    except ImportError:
        raise missing_extra("Drawing", "plot") from None

    origin, plane = project([cloud.vectors for cloud in clouds])
    places = [(cloud.vectors - origin) @ plane for cloud in clouds]
    with rc_context({"text.parse_math": False, "svg.fonttype": "none", "font.size": 10}):
        figure = Figure(figsize=(10, 7.5), dpi=120)
        axes = figure.add_axes((0.02, 0.02, 0.96, 0.9))
        axes.set_axis_off()
        for cloud, points, color, marker in zip(clouds, places, _COLORS, _MARKERS, strict=False):
            _outline(axes, points, color)
            axes.scatter(
                points[:, 0],
                points[:, 1],
                s=14,
                color=color,
                marker=marker,
                alpha=0.55,
                linewidths=0,
                label=cloud.name,
            )
        labels: list[tuple[str, Floats, dict[str, Any], int]] = [
            (cloud.labels[rank], points[rank], {"color": color}, number)
            for rank in range(max(map(len, places)))
            for number, (cloud, points, color) in enumerate(
                zip(clouds, places, _COLORS, strict=False)
            )
            if rank < len(points)
        ]
        if sentence:
            point = ((sentence.vectors - origin) @ plane)[0]
            axes.scatter(
                point[0], point[1], s=260, color="black", marker="*", edgecolors="white", zorder=5
            )
            box = {"facecolor": "white", "edgecolor": "black", "boxstyle": "round"}
            labels.insert(
                0, (sentence.name, point, {"weight": "bold", "bbox": box, "zorder": 6}, -1)
            )
        figure.legend(
            loc="upper center", ncols=len(clouds), frameon=False, fontsize=13, markerscale=2.5
        )
        _label(axes, labels)
        figure.savefig(path)


def _outline(axes: Any, points: Floats, color: str) -> None:
    """Shade the areas of highest density that hold given shares of the tokens."""
    if len(points) < 4 or np.linalg.matrix_rank(points - points.mean(axis=0), tol=1e-4) < 2:
        return
    density = stats.gaussian_kde(points.T)
    margin = 1.2 * points.std(axis=0)
    grid = np.meshgrid(
        *np.linspace(points.min(axis=0) - margin, points.max(axis=0) + margin, 120).T
    )
    heights = density(np.reshape(grid, (2, -1))).reshape(grid[0].shape)
    for level in np.quantile(density(points.T), 1 - np.array(_OUTLINED_SHARES)):
        axes.contourf(*grid, heights, [level, np.inf], colors=[color], alpha=0.09)
        axes.contour(*grid, heights, [level], colors=[color], linewidths=0.7, alpha=0.6)


def _label(axes: Any, labels: Sequence[tuple[str, Floats, dict[str, Any], int]]) -> None:
    """Write each (text, point, style, cloud) unless it would cover an earlier one."""
    axes.autoscale_view()
    taken: list[Any] = []
    written = dict.fromkeys((cloud for *_, cloud in labels), 0)
    for text, point, style, cloud in labels:
        if written[cloud] >= _LABELS_EACH:
            continue
        lift = 12 if cloud < 0 else 3
        note = axes.annotate(
            text, point, xytext=(0, lift), textcoords="offset points", ha="center", **style
        )
        box = note.get_window_extent().padded(lift)
        if cloud < 0:
            box.y0 -= lift  # to keep the star clear too
        if any(box.overlaps(other) for other in taken):
            note.remove()
        else:
            taken.append(box)
            written[cloud] += 1
