"""Every word's nearest neighbors, exactly."""

import threading
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from semdb.arrays import Floats, Ints
from semdb.kernels import kernel
from semdb.progress import Progress
from semdb.spaces.blocks.workers import Workers, spans
from semdb.spaces.settings import Similarity
from semdb.spaces.similarity import LEAST_SCORE, similarities

_TILE_ROWS, _TILE_FLOATS = 2048, 1_500_000  # chosen by hand, to bound a thread's memory


class Neighbors(NamedTuple):
    """A list for each row, nearest first. One that is short ends in rows of -1."""

    rows: Ints
    scores: Floats


def all_neighbors(
    vectors: Floats,
    group: Ints,
    count: int,
    measure: Similarity,
    workers: Workers,
    progress: Progress,
) -> Neighbors:
    """Each row's nearest within its group. Advances `progress` by 1 in all.

    Similarity is symmetric, so each tile of scores serves both its rows and its columns.
    """
    shape = len(vectors), count
    best = Neighbors(np.full(shape, -1, np.int32), np.full(shape, LEAST_SCORE, np.float32))
    lock = threading.Lock()

    def compare(tile: tuple[Ints, Ints]) -> int:
        first, second = tile
        scores = similarities(vectors[first], vectors[second], measure)
        with lock:
            _keep_best(scores, first, second, *best)
        return scores.size

    step = min(_TILE_ROWS, _TILE_FLOATS // vectors.shape[1])
    tiles: list[tuple[Ints, Ints]] = []
    for number in np.unique(group):
        rows = np.flatnonzero(group == number)
        tiles += combinations_with_replacement([rows[span] for span in spans(len(rows), step)], 2)
    total = sum(len(first) * len(second) for first, second in tiles)
    with threadpool_limits(1):
        for done in workers.map(compare, tiles):
            progress.advance(done / total)
    return best


@kernel(nogil=True)
def _keep_best(
    scores: Floats, first: Ints, second: Ints, best_rows: Ints, best_scores: Floats
) -> None:
    floors = best_scores[:, -1][second]
    for i, row in enumerate(first):
        floor = best_scores[row, -1]
        # A tile on the diagonal holds each pair twice.
        for j in range(i + 1 if first[0] == second[0] else 0, len(second)):
            score = scores[i, j]
            if score >= floor:
                floor = _insert(best_rows, best_scores, row, second[j], score)
            if score >= floors[j]:
                floors[j] = _insert(best_rows, best_scores, second[j], row, score)


@kernel(nogil=True)
def _insert(rows: Ints, scores: Floats, own: int, other: int, score: np.float32) -> np.float32:
    """Of equal scores the earlier row comes first, whichever arrives first. Returns the floor."""
    place = length = rows.shape[1]
    while place and (
        score > scores[own, place - 1]
        or (score == scores[own, place - 1] and not 0 <= rows[own, place - 1] < other)
    ):
        place -= 1
        if place + 1 < length:
            rows[own, place + 1], scores[own, place + 1] = rows[own, place], scores[own, place]
    if place < length:
        rows[own, place], scores[own, place] = other, score
    return np.float32(scores[own, -1])
