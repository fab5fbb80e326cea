"""Similarity of vectors, and picking the highest scores."""

import numpy as np

from semdb.arrays import Floats, Ints, unit_rows
from semdb.spaces.settings import Similarity

# A word that scores less is no neighbor.
LEAST_SCORE = 1e-4  # chosen by hand
_SAMPLE_STEP = 16  # changes only the speed


def similarities(first: Floats, second: Floats, measure: Similarity = "cosine") -> Floats:
    """Each row of `first` against each row of `second`."""
    if measure == "cosine":
        return unit_rows(first) @ unit_rows(second).T
    # Lin (1998): the share of the two words' weight that lies on contexts that both have.
    shared = first @ (second > 0).T.astype(np.float32) + (first > 0).astype(np.float32) @ second.T
    total = first.sum(axis=1)[:, None] + second.sum(axis=1)
    return np.asarray(shared / np.where(total > 0, total, 1))


def best_first(scores: Floats, count: int) -> Ints:
    """Indexes of the highest scores. Of equal scores, the earlier comes first."""
    contenders = np.arange(len(scores))
    if 0 < count < len(scores):
        contenders = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    best: Ints = contenders[np.argsort(-scores[contenders], kind="stable")[:count]]
    return best


def nearest_others(scores: Floats, own_index: int, count: int) -> Ints:
    """Indexes of the highest positive scores, without the word's own."""
    # The count-th best of a sample is a floor for the count best of all, and far quicker to find.
    sample = scores[::_SAMPLE_STEP]
    floor = np.partition(sample, -count - 1)[-count - 1] if len(sample) > count else 0
    contenders = np.flatnonzero(scores >= max(floor, LEAST_SCORE))
    contenders = contenders[contenders != own_index]
    return np.asarray(contenders[best_first(scores[contenders], count)])
