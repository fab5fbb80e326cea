"""From token vectors to groups: many small ones by k-means, joined while two are similar."""

from typing import NamedTuple

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD

from semdb.arrays import Floats, Ints, unit_rows

# Chosen by hand: on LS07's trial part and CoInCo, and by reading the groups of a few words.
_DIMENSIONS = 20
_FIRST_GROUPS = 12
_MOST_GROUPS = 8
_USES_PER_GROUP = 8
_JOINING_COSINE = 0.15
_SMALLEST_SHARE = 0.03


class Groups(NamedTuple):
    label: Ints  # for each use; the largest group is 0
    centrality: Floats  # how much nearer the use is to its own group than to the next


def group_uses(
    tokens: Floats, count: int | None = None, *, learn_from: int | None = None
) -> Groups:
    """`count` groups, or as many as the uses call for. Only the first `learn_from` shape them."""
    learning = slice(learn_from)
    if (distinct := _distinct(tokens[learning])) < 2:
        return Groups(np.zeros(len(tokens), dtype=np.int64), np.zeros(len(tokens)))
    reduction = TruncatedSVD(min(_DIMENSIONS, distinct, tokens.shape[1]), random_state=0)
    reduced = reduction.fit(tokens[learning]).transform(tokens)
    # A use whose context says little joins a group, but hardly moves it.
    points, weight = unit_rows(reduced), np.linalg.norm(reduced[learning], axis=1) + 1e-6
    first = max(min(_FIRST_GROUPS, len(weight) // _USES_PER_GROUP), count or 2)
    first = min(first, _distinct(points[learning]))
    model = KMeans(first, n_init=8, random_state=0)
    label = model.fit_predict(points[learning], sample_weight=weight)
    members: list[Ints] = [np.flatnonzero(label == number) for number in np.unique(label)]
    centers = _joined(points[learning] * weight[:, None], members, count)

    similarity = points @ centers.T
    label = similarity.argmax(axis=1)
    margin = np.ptp(np.sort(similarity, axis=1)[:, -2:], axis=1)
    by_size = np.argsort(-np.bincount(label[learning], minlength=len(centers)), kind="stable")
    return Groups(np.argsort(by_size)[label], margin * np.linalg.norm(reduced, axis=1))


def _distinct(rows: Floats) -> int:
    return len({row.tobytes() for row in rows.round(4) + 0.0})  # which makes -0.0 plain zero


def _joined(points: Floats, members: list[Ints], count: int | None) -> Floats:
    """The centers of the groups that remain."""
    while True:
        centers = unit_rows(np.array([points[group].sum(axis=0) for group in members]))
        similarity = centers @ centers.T - 3 * np.eye(len(members))
        one, other = divmod(int(similarity.argmax()), len(members))
        sizes = np.array([len(group) for group in members])
        if len(members) <= (count or 2):
            return centers
        if not count and len(members) <= _MOST_GROUPS and similarity[one, other] < _JOINING_COSINE:
            if sizes.min() >= _SMALLEST_SHARE * len(points):
                return centers
            one = int(sizes.argmin())
            other = int(similarity[one].argmax())
        members[one] = np.concatenate([members[one], members[other]])
        del members[other]
