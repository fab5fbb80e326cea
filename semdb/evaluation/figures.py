"""Turning the scores of single items into figures, with confidence intervals."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from semdb.arrays import Ints, encode
from semdb.evaluation.metrics import bootstrap_interval, spearman
from semdb.evaluation.results import Figure

# The group of each item. Items of one group are related, and so are resampled together.
Groups = Sequence[Hashable]


class Run(NamedTuple):
    """One method on one subset of a benchmark. Makes the figures that carry these two names."""

    subset: str
    method: str

    def figure(self, measure: str, value: float, digits: int = 1) -> Figure:
        return Figure(*self, measure, round(float(value), digits))

    def estimate(
        self, measure: str, statistic: Callable[[Ints], float], groups: Groups, digits: int = 1
    ) -> Figure:
        """With an interval. `statistic` gives the measure for the items at some indexes."""
        low, high = bootstrap_interval(statistic, encode(groups)[1])
        figure = self.figure(measure, statistic(np.arange(len(groups))), digits)
        return replace(figure, low=round(low, digits), high=round(high, digits), items=len(groups))

    def percentage(
        self, measure: str, values: Sequence[float], groups: Groups, coverage: float | None = None
    ) -> Figure:
        """The mean of values between 0 and 1."""
        scores = 100 * np.array(values, dtype=float)
        figure = self.estimate(measure, lambda chosen: float(scores[chosen].mean()), groups)
        return figure if coverage is None else replace(figure, coverage=round(100 * coverage, 1))

    def correlation(
        self, scores: Sequence[float | None], ratings: Sequence[float], groups: Groups
    ) -> Figure:
        """Spearman's rho. An item without a score gets the lowest one."""
        ours = np.array([-1e30 if score is None else score for score in scores])
        theirs = np.array(ratings)
        figure = self.estimate("rho", lambda i: spearman(ours[i], theirs[i]), groups, digits=3)
        coverage = sum(score is not None for score in scores) / len(scores)
        return replace(figure, coverage=round(100 * coverage, 1))
