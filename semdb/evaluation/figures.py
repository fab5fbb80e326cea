"""Scores of items to figures with intervals."""

from collections.abc import Hashable, Sequence

import numpy as np

from semdb.arrays import encode
from semdb.evaluation.metrics import bootstrap_interval, spearman
from semdb.evaluation.results import Figure


def percentage(
    subset: str,
    method: str,
    measure: str,
    values: Sequence[float],
    groups: Sequence[Hashable],
    coverage: float | None = None,
) -> Figure:
    """The mean of values between 0 and 1. Items of one group are resampled together."""
    scores = 100 * np.array(values, dtype=float)
    low, high = bootstrap_interval(lambda chosen: float(scores[chosen].mean()), encode(groups)[1])
    value = round(float(scores.mean()), 1)
    return Figure(
        subset,
        method,
        measure,
        value,
        round(low, 1),
        round(high, 1),
        len(values),
        _percent(coverage),
    )


def correlation(
    subset: str,
    method: str,
    scores: Sequence[float | None],
    ratings: Sequence[float],
    groups: Sequence[Hashable],
) -> Figure:
    """Spearman's rho. An item without a score gets the lowest one."""
    ours = np.array([-1e30 if score is None else score for score in scores])
    theirs = np.array(ratings)
    interval = bootstrap_interval(
        lambda chosen: spearman(ours[chosen], theirs[chosen]), encode(groups)[1]
    )
    coverage = sum(score is not None for score in scores) / len(scores)
    value, low, high = (round(x, 3) for x in (spearman(ours, theirs), *interval))
    return Figure(subset, method, "rho", value, low, high, len(scores), _percent(coverage))


def _percent(share: float | None) -> float | None:
    return None if share is None else round(100 * share, 1)
