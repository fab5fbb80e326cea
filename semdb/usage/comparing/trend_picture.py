"""A trend as a line chart."""

from itertools import groupby
from pathlib import Path

from semdb.errors import missing_extra
from semdb.results.comparisons import Trend


def draw_trend(trend: Trend, path: Path) -> None:
    try:
        from matplotlib import rc_context
        from matplotlib.figure import Figure
    except ImportError:
        raise missing_extra("Drawing", "plot") from None

    with rc_context({"text.parse_math": False, "svg.fonttype": "none"}):
        figure = Figure(figsize=(8, 4.5), dpi=120, layout="constrained")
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
        figure.savefig(path)
