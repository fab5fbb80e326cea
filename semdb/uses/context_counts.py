"""How often the corpus shows some words in the contexts of a use."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from semdb.arrays import Floats, Ints
from semdb.preferences.chance import densities, log_ratio
from semdb.preferences.table import Context, Preferences


class ContextCounts(NamedTuple):
    """How often each word was seen in one context, and with fillers similar to its own."""

    context: Context
    fillers: Ints  # the filler, then its neighbors
    similarity: Floats  # of each of them to the filler
    relative_frequency: Floats  # of each of them, against the filler's
    counts: Floats  # a row for each word, a column for each filler
    expected: Floats  # the same by chance

    def pmi(self) -> Floats:
        """How far above chance each word was seen with the filler itself."""
        return log_ratio(self.counts[:, 0], self.expected[:, 0])

    def densities(self) -> tuple[Floats, Floats]:
        return densities(self.counts, self.expected, self.similarity**2, self.relative_frequency)


def count_contexts(
    preferences: Preferences, contexts: Sequence[Context], rows: Ints
) -> Iterator[ContextCounts]:
    if not contexts:
        return
    similar = [_with_neighbors(preferences, context.filler) for context in contexts]
    sizes = [len(fillers) for fillers, _ in similar]
    slot_indexes = np.repeat([context.slot_index for context in contexts], sizes)
    table = preferences.count_table(rows, slot_indexes, np.concatenate([f for f, _ in similar]))
    parts = np.split(table, np.cumsum(sizes)[:-1], axis=1)
    share, pos = preferences.share_of_pos(rows), preferences.pos[rows[0]]
    for context, (fillers, similarity), counts in zip(contexts, similar, parts, strict=True):
        frequency = preferences.frequency.take(fillers, mode="clip")  # a function word has no row
        relative = frequency / frequency[0]
        total = preferences.context_total(context.slot_index, context.filler, pos)
        expected = np.outer(share * total, relative)
        yield ContextCounts(context, fillers, similarity, relative, counts, expected)


def _with_neighbors(preferences: Preferences, filler: int) -> tuple[Ints, Floats]:
    if not preferences.columns.is_word(filler):
        return np.array([filler]), np.ones(1)
    rows, scores = preferences.space.stored_neighbors(filler)
    return np.append(filler, rows), np.append(1, scores)
