"""Fitting weights so that good substitutes come first in their lists."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import optimize

from semdb.arrays import Floats

_OPEN_CLASSES = ("noun", "verb", "adj", "adv")
# The L2 penalty on a shared weight, and the factor on it for one part of speech. Chosen by hand.
_L2_PENALTY, _POS_FACTOR = 200, 10


class Example(NamedTuple):
    """One list of candidates, with how good each is."""

    features: Mapping[str, Floats]
    gold: Floats  # each one's gold weight
    pos: str


def fit_weights(
    examples: Sequence[Example], start: Mapping[str, float], penalty: float = _L2_PENALTY
) -> Mapping[str, float]:
    """Minimise the cross-entropy between the gold weights and the softmax of the scores, by list.

    The L2 penalties pull the weights, on standardised features, towards `start`.
    """
    names = sorted({name for example in examples for name in example.features})
    groups = [
        (index, _Lists(of_pos, names))
        for index, pos in enumerate((*_OPEN_CLASSES, None), 1)
        if (of_pos := [e for e in examples if (e.pos if e.pos in _OPEN_CLASSES else None) == pos])
    ]
    squares = sum((lists.table**2).sum(axis=0, dtype=np.float64) for _, lists in groups)
    scale = np.sqrt(squares / sum(len(lists.table) for _, lists in groups)) + 1e-3
    keys = [names, *([f"{pos}/{name}" for name in names] for pos in (*_OPEN_CLASSES, "other"))]
    origin = np.array([[start.get(key, 0) for key in row] for row in keys]) * scale
    penalties = np.array([[penalty], *[[_POS_FACTOR * penalty]] * (len(keys) - 1)])

    def loss(flat: Floats) -> tuple[float, Floats]:
        weights = flat.reshape(origin.shape)
        gradient = penalties * (weights - origin)
        value = float((gradient * (weights - origin)).sum() / 2)
        for index, lists in groups:
            part, slope = lists.cross_entropy((weights[0] + weights[index]) / scale)
            value += part
            gradient[[0, index]] += slope / scale
        return value, gradient.ravel()

    result = optimize.minimize(
        loss, origin.ravel(), jac=True, method="L-BFGS-B", options={"maxiter": 300, "ftol": 1e-7}
    )
    fitted = result.x.reshape(origin.shape) / scale
    return dict(start) | {
        key: round(float(value), 4)
        for row, values in zip(keys[:-1], fitted, strict=False)
        for key, value in zip(row, values, strict=True)
    }


class _Lists:
    """Many lists in one table, with a row for each candidate and a column for each feature."""

    def __init__(self, examples: Sequence[Example], names: list[str]) -> None:
        self._sizes = np.array([len(example.gold) for example in examples])
        self._starts = np.cumsum(self._sizes) - self._sizes
        self.table = np.zeros((self._sizes.sum(), len(names)), dtype=np.float32)
        column = {name: index for index, name in enumerate(names)}
        for example, first in zip(examples, self._starts, strict=True):
            values = np.array(list(example.features.values())).T
            columns = [column[name] for name in example.features]
            self.table[first : first + len(values), columns] = values - values.mean(axis=0)
        self._wanted = np.concatenate([example.gold / example.gold.sum() for example in examples])

    def cross_entropy(self, weights: Floats) -> tuple[float, Floats]:
        """The loss and its gradient."""
        scores = (self.table @ weights.astype(np.float32)).astype(np.float64)
        scores -= np.repeat(np.maximum.reduceat(scores, self._starts), self._sizes)
        log_totals = np.log(np.add.reduceat(np.exp(scores), self._starts))
        log_share = scores - np.repeat(log_totals, self._sizes)
        error = np.exp(log_share) - self._wanted
        return float(-self._wanted @ log_share), error.astype(np.float32) @ self.table
