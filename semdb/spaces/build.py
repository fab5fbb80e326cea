"""The pipeline of every space: contexts, weighting, reduction, neighbors."""

from dataclasses import asdict, dataclass, replace

import numpy as np

from semdb.arrays import Floats
from semdb.progress import Progress
from semdb.spaces.blocks.spill import with_rows
from semdb.spaces.catalog import MIN_WORDS, too_small
from semdb.spaces.contexts import LENGTH_UNIT
from semdb.spaces.counts import Counts
from semdb.spaces.matrices import Weights, weight_matrix
from semdb.spaces.neighbors import Neighbors, all_neighbors
from semdb.spaces.reduction import reduce, usable_dimensions
from semdb.spaces.settings import STORED_NEIGHBORS, SpaceSettings
from semdb.store import vectors
from semdb.store.connection import Store
from semdb.store.spaces import Cut, Origin


@dataclass(frozen=True)
class BuiltSpace:
    name: str
    settings: SpaceSettings
    counts: Counts
    vectors: Floats
    neighbors: Neighbors


def after_cut(settings: SpaceSettings, cut: Cut | None) -> SpaceSettings:
    return replace(settings, max_contexts=cut.max_contexts) if cut else settings


def weights_of(counts: Counts, settings: SpaceSettings) -> Weights:
    if len(counts.lemmas) < MIN_WORDS or not (matrix := counts.matrix(settings)).nnz:
        raise too_small(counts.tokens, settings.where)
    unit = LENGTH_UNIT if (settings.contexts, settings.path_value) == ("path", "length") else 1
    return weight_matrix(matrix, settings.weighting, settings.max_contexts, unit, counts.workers)


def compute_vectors(
    settings: SpaceSettings, counts: Counts, progress: Progress, name: str
) -> Floats:
    progress.stage(f"{name}: counting contexts")
    weights, words = weights_of(counts, settings), len(counts.lemmas)
    if settings.dimensions:
        progress.stage(f"{name}: reducing", 1)
        dimensions = usable_dimensions(settings.dimensions, words)
        frequency, is_typed = counts.vocabulary.frequency, settings.contexts == "typed"
        return reduce(
            weights.blocks, frequency, dimensions, counts.workers, progress, is_typed=is_typed
        )
    unreduced = np.zeros((words, len(weights.contexts)), dtype=np.float32)
    for rows, block in with_rows(weights.blocks):
        block.toarray(out=unreduced[rows])
    return unreduced


def compute_space(
    name: str, settings: SpaceSettings, cut: Cut | None, counts: Counts, progress: Progress
) -> BuiltSpace:
    matrix = compute_vectors(after_cut(settings, cut), counts, progress, name)
    if not matrix.shape[1]:  # no word prefers any context
        raise too_small(counts.tokens, settings.where)
    progress.stage(f"{name}: finding neighbors", 1)
    group = counts.vocabulary.pos if settings.same_pos else np.zeros(len(matrix), dtype=np.int64)
    neighbors = all_neighbors(
        matrix, group, STORED_NEIGHBORS, settings.similarity, counts.workers, progress
    )
    return BuiltSpace(name, settings, counts, matrix, neighbors)


def write_space(store: Store, space: BuiltSpace, origin: Origin) -> None:
    vocabulary = space.counts.vocabulary
    word_ids = vocabulary.word_id
    space_id = vectors.add_space(
        store,
        space.name,
        asdict(space.settings),
        vocabulary,
        dimensions=space.vectors.shape[1],
        min_count=space.counts.min_count,
        origin=origin,
    )
    dense = bool(space.settings.dimensions)
    vectors.write_vectors(store, space_id, word_ids, space.vectors, dense=dense)
    lists = (
        (word_id, word_ids[rows[rows >= 0]], scores[rows >= 0])
        for word_id, rows, scores in zip(word_ids.tolist(), *space.neighbors, strict=True)
    )
    vectors.write_neighbors(store, space_id, lists)
