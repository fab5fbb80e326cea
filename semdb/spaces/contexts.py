"""What counts as a word's context. Each function takes tokens and gives (word, context) pairs.

Tokens come as their row in the vocabulary, or -1 if they have none.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from semdb.arrays import Floats, Ints, join
from semdb.parsing.triples import Triples
from semdb.spaces.settings import PathValue

_PAIRS_AT_ONCE = 10_000_000
# Padó and Lapata's (2007) obliqueness hierarchy.
_RELATION_VALUES = {"nsubj": 5, "obj": 4, "obl": 3, "nmod:poss": 2}


class Pairs(NamedTuple):
    word: Ints
    context: Ints
    value: Floats | float = 1.0


def window_pairs(rows: Ints, span: Ints, width: int) -> Iterator[Pairs]:
    """Words within `width` tokens of each other, in the same numbered span."""
    for distance in range(1, width + 1):
        left, right = rows[:-distance], rows[distance:]
        near = (span[:-distance] == span[distance:]) & (left >= 0) & (right >= 0)
        yield Pairs(left[near], right[near])
        yield Pairs(right[near], left[near])


def adjacent_tokens(tokens: Ints, sentence: Ints, offset: int, boundary: int) -> Ints:
    """For each token, the one `offset` places away, or `boundary` outside its sentence."""
    place = np.arange(len(tokens)) + offset
    inside = (place >= 0) & (place < len(tokens)) & (sentence.take(place, mode="clip") == sentence)
    return np.where(inside, tokens.take(place, mode="clip"), boundary)


def path_pairs(rows: Ints, triples: Triples, length: int, value: PathValue) -> Iterator[Pairs]:
    """Words at the two ends of each path of up to `length` triples, in either direction."""
    ranks = [
        _RELATION_VALUES.get(r, _RELATION_VALUES.get(r.split(":")[0], 1)) for r in triples.relations
    ]
    source = np.concatenate([triples.head, triples.dependent])
    target = np.concatenate([triples.dependent, triples.head])
    rank = np.tile(np.array(ranks, dtype=np.float32)[triples.relation], 2)
    path, highest = [source, target], rank
    for steps in range(1, length + 1):
        if steps > 1:
            shorter, edge = join(path[-1], source)
            fresh = np.all([tokens[shorter] != target[edge] for tokens in path], axis=0)
            shorter, edge = shorter[fresh], edge[fresh]
            path = [*(tokens[shorter] for tokens in path), target[edge]]
            highest = np.maximum(highest[shorter], rank[edge])
        known = (rows[path[0]] >= 0) & (rows[path[-1]] >= 0)
        values = highest[known] if value == "relation" else 1 / steps if value == "length" else 1.0
        yield Pairs(rows[path[0][known]], rows[path[-1][known]], values)


def count_pairs(batches: Iterable[Pairs], shape: tuple[int, int]) -> sparse.csr_array:
    total = sparse.csr_array(shape, dtype=np.float32)
    index_type = sparse.get_index_dtype(maxval=max(shape))
    waiting: list[tuple[Ints, Ints, Floats]] = []

    def flush() -> sparse.csr_array:
        word, context, value = map(np.concatenate, zip(*waiting, strict=True))
        waiting.clear()
        return total + sparse.coo_array((value, (word, context)), shape=shape).tocsr()

    for word, context, value in batches:
        values = np.broadcast_to(np.asarray(value, dtype=np.float32), word.shape)
        waiting.append((word.astype(index_type), context.astype(index_type), values))
        if sum(len(batch[0]) for batch in waiting) > _PAIRS_AT_ONCE:
            total = flush()
    return flush() if waiting else total


def keep_frequent_contexts(counts: sparse.csr_array, limit: int) -> sparse.csr_array:
    """The `limit` columns with the highest totals."""
    used = np.sort(counts.indices)
    used = used[np.diff(used, prepend=-1) != 0]
    column = np.searchsorted(used, counts.indices).astype(counts.indptr.dtype)
    compact = sparse.csr_array((counts.data, column, counts.indptr), (counts.shape[0], len(used)))
    totals = compact.sum(axis=0)
    kept = np.sort(np.argsort(-totals, kind="stable")[:limit])
    return compact[:, kept]
