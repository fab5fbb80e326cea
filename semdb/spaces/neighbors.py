"""Every word's nearest neighbors, exactly."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

from semdb.arrays import Floats, Ints, unit_rows
from semdb.spaces.settings import Similarity
from semdb.spaces.similarity import nearest_others, similarities

_SCORES_AT_ONCE = 40_000_000


def all_neighbors(
    vectors: Any, group: Ints, count: int, measure: Similarity
) -> Iterator[tuple[int, Ints, Floats]]:
    """(row, its nearest rows within its group, their scores) for every row, dense or sparse."""
    for number in np.unique(group):
        rows = np.flatnonzero(group == number)
        members = vectors[rows].toarray() if sparse.issparse(vectors) else vectors[rows]
        members = members.astype(np.float32, copy=False)
        members = unit_rows(members) if measure == "cosine" else members
        step = max(1, _SCORES_AT_ONCE // len(rows))
        for start in range(0, len(rows), step):
            block = members[start : start + step]
            scores = (
                block @ members.T if measure == "cosine" else similarities(block, members, measure)
            )
            for index, row_scores in enumerate(scores, start):
                nearest = nearest_others(row_scores, index, count)
                yield int(rows[index]), rows[nearest], row_scores[nearest]
