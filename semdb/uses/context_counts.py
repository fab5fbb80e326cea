"""How often the corpus shows some words in the contexts of a use."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from semdb.arrays import Floats, Ints
from semdb.preferences.table import Context, Preferences


class ContextCounts(NamedTuple):
    """How often each word was seen in one context, and with fillers like the context's own."""

    context: Context
    fillers: Ints  # the filler, then its neighbors
    likeness: Floats
    counts: Floats  # a row for each word, a column for each filler
    expected: Floats  # for each word, the count with the filler itself by chance


def count_contexts(
    preferences: Preferences, contexts: Sequence[Context], rows: Ints
) -> list[ContextCounts]:
    if not contexts:
        return []
    pos = int(preferences.space.vocabulary.pos[rows[0]])
    alike = [_with_neighbors(preferences, context.filler) for context in contexts]
    sizes = [len(fillers) for fillers, _ in alike]
    slot_indexes = np.repeat([context.slot_index for context in contexts], sizes)
    counts = preferences.count_table(rows, slot_indexes, np.concatenate([f for f, _ in alike]))
    parts = np.split(counts, np.cumsum(sizes)[:-1], axis=1)
    share = preferences.frequency[rows] / preferences.pos_totals[pos]
    return [
        ContextCounts(
            c,
            fillers,
            likeness,
            part,
            share * preferences.context_total(c.slot_index, c.filler, pos),
        )
        for c, (fillers, likeness), part in zip(contexts, alike, parts, strict=True)
    ]


def _with_neighbors(preferences: Preferences, filler: int) -> tuple[Ints, Floats]:
    if filler >= preferences.columns.word_count:
        return np.array([filler]), np.ones(1)
    rows, scores = preferences.space.stored_neighbors(filler)
    return np.append(filler, rows), np.append(1, scores)
