"""The pipeline of every space: contexts, weighting, reduction, neighbors."""

from dataclasses import asdict, dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse

from semdb.arrays import Floats, Ints
from semdb.errors import NotBuiltError
from semdb.progress import Progress
from semdb.spaces.catalog import MIN_WORDS, too_small
from semdb.spaces.contexts import keep_frequent_contexts
from semdb.spaces.counts import Counts
from semdb.spaces.neighbors import all_neighbors
from semdb.spaces.reduction import reduce
from semdb.spaces.settings import STORED_NEIGHBORS, SpaceSettings
from semdb.spaces.weighting import weigh
from semdb.store import vectors
from semdb.store.connection import Store
from semdb.store.state import CorpusState

# Without its singular values, an SVD that keeps every dimension leaves all words unrelated.
_DIMENSIONS_PER_ROOT_OF_WORDS = 2.5


@dataclass(frozen=True)
class BuiltSpace:
    name: str
    settings: SpaceSettings
    counts: Counts
    vectors: Floats | sparse.csr_array
    neighbors: list[tuple[int, Ints, Floats]]


def weight_matrix(counts: Counts, settings: SpaceSettings) -> sparse.csr_array:
    matrix = counts.matrix(settings)
    if len(counts.lemmas) < MIN_WORDS or not matrix.nnz:
        raise NotBuiltError(too_small(counts.tokens))
    kept = keep_frequent_contexts(matrix, settings.max_contexts)
    return weigh(kept, settings.weighting, matrix.sum(axis=1, dtype=np.float64))


def compute_vectors(
    settings: SpaceSettings, counts: Counts, progress: Progress, name: str = "space"
) -> Floats | sparse.csr_array:
    progress.stage(f"{name}: counting contexts")
    weights, words = weight_matrix(counts, settings), len(counts.lemmas)
    if not settings.dimensions:
        return weights
    progress.stage(f"{name}: reducing")
    dimensions = min(
        settings.dimensions, words // 3, int(_DIMENSIONS_PER_ROOT_OF_WORDS * words**0.5)
    )
    # Neighbors come from the vectors as they are stored, so that both give the same scores.
    return reduce(weights, counts.vocabulary.frequency, dimensions).astype(np.float16)


def compute_space(
    name: str, settings: SpaceSettings, counts: Counts, progress: Progress
) -> BuiltSpace:
    result, words = compute_vectors(settings, counts, progress, name), len(counts.lemmas)
    progress.stage(f"{name}: finding neighbors", words)
    group = counts.vocabulary.pos if settings.same_pos else np.zeros(words, dtype=np.int64)
    neighbors = []
    for found in all_neighbors(result, group, STORED_NEIGHBORS, settings.similarity):
        neighbors.append(found)
        progress.advance(1)
    return BuiltSpace(name, settings, counts, result, neighbors)


def write_space(store: Store, space: BuiltSpace, built_at: CorpusState) -> None:
    vocabulary, matrix = space.counts.vocabulary, space.vectors
    word_ids = vocabulary.word_id
    space_id = vectors.add_space(
        store,
        space.name,
        asdict(space.settings),
        vocabulary,
        dimensions=matrix.shape[1],
        min_count=space.counts.min_count,
        built_at=built_at,
    )
    if isinstance(matrix, np.ndarray):
        vectors.write_dense(store, space_id, word_ids, matrix)
    else:
        rows = ((matrix.data[a:b], matrix.indices[a:b]) for a, b in pairwise(matrix.indptr))
        vectors.write_sparse(store, space_id, word_ids, rows)
    lists = ((int(word_ids[row]), word_ids[near], scores) for row, near, scores in space.neighbors)
    vectors.write_neighbors(store, space_id, lists)
