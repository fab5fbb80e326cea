"""Scores for rankings and ratings, and their uncertainty."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from scipy import stats

from semdb.arrays import Floats, Ints

_RESAMPLES = 1000


def generalised_average_precision(ranked: Sequence[str], gold: Mapping[str, float]) -> float:
    """Kishida's (2005) GAP: average precision where gold items count by their weight."""

    def summed_precision(weights: Sequence[float]) -> float:
        running = np.cumsum(weights) / np.arange(1, len(weights) + 1)
        return float(running[np.array(weights) > 0].sum())

    ideal = summed_precision(sorted(gold.values(), reverse=True))
    return summed_precision([gold.get(word, 0) for word in ranked]) / ideal


def out_of_ten(ranked: Sequence[str], gold: Mapping[str, float]) -> float:
    """The share of the gold weight that the first ten hold."""
    return sum(gold.get(word, 0) for word in ranked[:10]) / sum(gold.values())


def spearman(first: Floats, second: Floats) -> float:
    """Spearman's rho; 0 where one side is constant, and so ranks nothing."""
    if len(first) < 2 or np.ptp(first) == 0 or np.ptp(second) == 0:
        return 0.0
    return float(np.corrcoef(stats.rankdata(first), stats.rankdata(second))[0, 1])


def bootstrap_interval(statistic: Callable[[Ints], float], groups: Ints) -> tuple[float, float]:
    """A 95% interval for `statistic(indexes)`, resampling whole groups of related items."""
    members = [np.flatnonzero(groups == group) for group in np.unique(groups)]
    draws = np.random.default_rng(0).integers(len(members), size=(_RESAMPLES, len(members)))
    values = [statistic(np.concatenate([members[i] for i in draw])) for draw in draws.tolist()]
    low, high = np.percentile(values, [2.5, 97.5])
    return float(low), float(high)
