"""A trend as a line chart."""

from itertools import groupby
from pathlib import Path

from semdb.comparison.results import Trend
from semdb.pictures import picture


def draw_trend(trend: Trend, path: Path) -> None:
    with picture(path, figsize=(8, 4.5), layout="constrained") as figure:
        axes = figure.add_subplot()
        for (word, pos), group in groupby(trend.points, key=lambda point: (point.word, point.pos)):
            points = list(group)
            rates = [point.per_million for point in points]
            axes.plot([point.start for point in points], rates, "o-", label=f"{word} ({pos})")
        axes.set(xlabel=f"{trend.field}, in steps of {trend.step}", ylabel="per million tokens")
        axes.set_title(trend.where or "")
        axes.set_ylim(bottom=0)
        axes.ticklabel_format(useOffset=False)
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(frameon=False)
