"""Where things go in the pictures, in SVG's coordinates. The templates draw them."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, zip_longest
from typing import Any, NamedTuple

from semdb.comparison.results import Trend, TrendPoint
from semdb.regions.results import Point, RegionMap
from semdb.words.results import WordMap

# The font is the reader's, so text is measured by a generous average, in ems.
_LETTER, _LINE = 0.52, 1.2
_LABELS_EACH = 6


class Label(NamedTuple):
    x: float
    y: float
    item: Any
    color: int


class _Sheet:
    """Keeps labels inside the picture, and off each other."""

    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self._taken: list[tuple[float, float, float, float]] = []

    def place(self, text: str, size: float, spots: Iterable[Point]) -> Point | None:
        """The first of the spots that has room for the text's center."""
        across, up = len(text) * size * _LETTER / 2 + 3, size * _LINE / 2
        for x, y in spots:
            x = min(max(x, across), self._width - across)
            if up <= y <= self._height - up and all(
                abs(x - x2) >= across + across2 or abs(y - y2) >= up + up2
                for x2, y2, across2, up2 in self._taken
            ):
                self._taken.append((x, y, across, up))
                return round(x, 1), round(y, 1)
        return None


def _fitted(
    points: Sequence[Point], width: int, height: int, margin: Point
) -> Callable[..., Point]:
    """A function that stretches these points over the picture."""
    xs, ys = zip(*points, strict=True)
    left, across, top, down = min(xs), max(xs) - min(xs), max(ys), max(ys) - min(ys)
    return lambda x, y: (
        round(margin[0] + (x - left) / (across or 1) * (width - 2 * margin[0]), 1),
        round(margin[1] + (top - y) / (down or 1) * (height - 2 * margin[1]), 1),
    )


def _around(x: float, y: float) -> Iterable[Point]:
    """A spiral out from a point."""
    return ((x + 1.5 * n * math.sin(n), y - n * math.cos(n)) for n in range(90))


def word_labels(chart: WordMap, width: int, height: int) -> list[Label]:
    """The first word is the one asked about, and is set larger."""
    fit = _fitted([(word.x, word.y) for word in chart.words], width, height, (36, 16))
    sheet = _Sheet(width, height)
    return [
        Label(*spot, word, word.group)
        for index, word in enumerate(chart.words)
        if (spot := sheet.place(word.word, 15 if index else 24, _around(*fit(word.x, word.y))))
    ]


class RegionLayout(NamedTuple):
    outlines: list[tuple[str, int]]  # the points of a polygon, and its color
    dots: list[Label]
    names: list[Label]
    phrases: list[Label]
    use: Point
    use_label: Point


def region_layout(chart: RegionMap, width: int, height: int) -> RegionLayout:
    regions, use = list(enumerate(chart.regions)), chart.use or (0, 0)
    rings = [(ring, color) for color, region in regions for ring in region.outlines]
    # Stray contexts are left off the edge, since they would squeeze all else.
    extent = [point for ring, _ in rings for point in ring]
    extent += [(c.x, c.y) for _, r in regions if not r.outlines for c in r.contexts]
    fit, sheet = _fitted([use, *extent], width, height, (14, 22)), _Sheet(width, height)
    dots = [
        [
            dot
            for dot in (Label(*fit(c.x, c.y), c, color) for c in region.contexts)
            if 4 < dot.x < width - 4 and 4 < dot.y < height - 4
        ]
        for color, region in regions
    ]

    x, y = use = fit(*use)
    sheet.place("x", 20, [use])
    use_label = sheet.place("your sentence", 17, [(x, y - 24), (x, y + 24)]) or use
    names = []
    for (color, region), own in zip(regions, dots, strict=True):
        middle = [sorted(dot[axis] for dot in own)[len(own) // 2] for axis in (0, 1) if own]
        if own and (spot := sheet.place(region.word, 24, _around(*middle))):
            names.append(Label(*spot, region, color))
    phrases: list[Label] = []
    # "Rush to hospital" says more about a word than "Davis rush" does.
    telling = (sorted(own, key=lambda d: d.item.filler_pos in ("propn", "pron")) for own in dots)
    for turn in zip_longest(*telling):
        for dot in filter(None, turn):
            if sum(label.color == dot.color for label in phrases) < _LABELS_EACH and (
                spot := sheet.place(dot.item.phrase, 14, [(dot.x, dot.y - 9), (dot.x, dot.y + 9)])
            ):
                phrases.append(Label(*spot, dot.item, dot.color))
    outlines = [(_polygon(fit(*point) for point in ring), color) for ring, color in rings]
    return RegionLayout(outlines, [d for own in dots for d in own], names, phrases, use, use_label)


class TrendLayout(NamedTuple):
    lines: list[tuple[str, list[Label]]]  # a polyline, and its points
    x_ticks: list[tuple[float, float]]  # a place, and its value
    y_ticks: list[tuple[float, float]]


def trend_layout(trend: Trend, width: int, height: int) -> TrendLayout:
    first, last = min(p.start for p in trend.points), max(p.start for p in trend.points)
    rates = _ticks(0, max(p.per_million for p in trend.points) or 1, 3)
    fit = _fitted([(first, 0), (last, rates[-1])], width, height, (44, 26))

    def line(color: int, points: Iterable[TrendPoint]) -> tuple[str, list[Label]]:
        dots = [Label(*fit(point.start, point.per_million), point, color) for point in points]
        return _polygon((dot.x, dot.y) for dot in dots), dots

    by_word = groupby(trend.points, lambda point: (point.word, point.pos))
    starts = _ticks(first, last, width // 90) if last > first else [first]
    return TrendLayout(
        [line(color, points) for color, (_, points) in enumerate(by_word)],
        [(fit(value, 0)[0], value) for value in starts if first <= value <= last],
        [(fit(first, value)[1], value) for value in rates],
    )


def _ticks(low: float, high: float, count: int) -> list[float]:
    """About `count` round steps that cover the range."""
    unit = 10 ** math.floor(math.log10((high - low) / count))
    step = next(unit * n for n in (1, 2, 5, 10) if (high - low) / (unit * n) <= count + 1)
    return [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _polygon(points: Iterable[Point]) -> str:
    return " ".join(f"{x},{y}" for x, y in points)
