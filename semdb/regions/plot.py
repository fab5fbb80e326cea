"""A map of regions as a picture file."""

import textwrap
from collections import Counter
from itertools import zip_longest
from pathlib import Path
from typing import Any

from semdb.pictures import picture
from semdb.regions.results import Point, RegionMap

# Okabe and Ito's colors, which colorblind readers can tell apart.
_COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b8860b", "#56b4e9")
_MARKERS = "os^DvP"
_LABELS_EACH = 14


def draw_regions(chart: RegionMap, sentence: str | None, path: Path) -> None:
    with picture(path, figsize=(10, 7.5)) as figure:
        axes = figure.add_axes((0.02, 0.02, 0.96, 0.9))
        axes.set_axis_off()
        for region, color, marker in zip(chart.regions, _COLORS, _MARKERS, strict=False):
            for ring in region.outlines:
                axes.fill(*zip(*ring, strict=True), fc=(color, 0.09), ec=(color, 0.6), lw=0.7)
            x, y = [c.x for c in region.contexts], [c.y for c in region.contexts]
            axes.scatter(x, y, 14, color, marker=marker, alpha=0.55, lw=0, label=region.word)
        figure.legend(
            loc="upper center",
            ncols=len(chart.regions),
            frameon=False,
            fontsize=13,
            markerscale=2.5,
        )
        taken = [_mark_use(axes, chart.use, sentence)] if chart.use and sentence else []
        _label_contexts(axes, chart, taken)


def _mark_use(axes: Any, place: Point, sentence: str) -> Any:
    """Returns the box that the star and its label take."""
    axes.scatter(*place, s=260, color="black", marker="*", edgecolors="white", zorder=5)
    frame = {"facecolor": "white", "edgecolor": "black", "boxstyle": "round"}
    text = textwrap.shorten(sentence, 50, placeholder="...")
    box = _write(axes, text, place, 12, weight="bold", bbox=frame, zorder=6)[1]
    box.y0 -= 12
    return box


def _label_contexts(axes: Any, chart: RegionMap, taken: list[Any]) -> None:
    """The regions take turns to write a label, unless it would cover an earlier one."""
    written: Counter[str] = Counter()
    for turn in zip_longest(*(region.contexts for region in chart.regions)):
        for context, color in zip(turn, _COLORS, strict=False):
            if context is None or written[color] >= _LABELS_EACH:
                continue
            note, box = _write(axes, context.phrase, (context.x, context.y), 3, color=color)
            if box.count_overlaps(taken):
                note.remove()
            else:
                taken.append(box)
                written[color] += 1


def _write(axes: Any, text: str, place: Point, lift: int, **style: Any) -> tuple[Any, Any]:
    axes.autoscale_view()
    note = axes.annotate(
        text, place, xytext=(0, lift), textcoords="offset points", ha="center", **style
    )
    return note, note.get_window_extent().padded(lift)
