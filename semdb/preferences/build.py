"""Storing every word's preferences, beside the default space whose rows they refer to."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import pairwise

import numpy as np

from semdb.arrays import Ints
from semdb.parsing.words import PARTS_OF_SPEECH
from semdb.preferences.plausibility import SHARPNESS
from semdb.spaces.blocks.spill import with_rows
from semdb.spaces.columns import ADJACENT_TOKENS
from semdb.spaces.counts import Counts
from semdb.store.connection import Store
from semdb.store.fillers import write_fillers
from semdb.store.models import PREFERENCES, write_model


def write_preferences(store: Store, counts: Counts) -> None:
    write_fillers(store, _fillers(counts))
    columns, totals = asdict(counts.typed()[1]), _spelling_totals(counts).tolist()
    write_model(store, PREFERENCES, {"columns": columns, "spelling_totals": totals})
    SHARPNESS.copy_into(store)


def _fillers(counts: Counts) -> Iterator[tuple[int, Ints, Ints]]:
    for rows, block in with_rows(counts.typed()[0]):
        word_ids = counts.vocabulary.word_id[rows].tolist()
        for word_id, (start, stop) in zip(word_ids, pairwise(block.indptr.tolist()), strict=True):
            yield word_id, block.indices[start:stop], block.data[start:stop]


def _spelling_totals(counts: Counts) -> Ints:
    """A word's totals can be read off its own row, but a function word has none."""
    matrix, columns = counts.typed()
    shape = len(PARTS_OF_SPEECH), 2 * ADJACENT_TOKENS, len(columns.spellings)
    totals = np.zeros(shape, dtype=np.int64)
    for rows, block in with_rows(matrix):
        cells = block.tocoo(copy=False)
        slot_index, filler = columns.split(cells.col)
        spelled = np.flatnonzero(~columns.is_word(filler))
        pos = counts.vocabulary.pos[rows][cells.row[spelled]]
        places = pos, slot_index[spelled], filler[spelled] - columns.word_count
        np.add.at(totals, places, cells.data[spelled].astype(np.int64))
    return totals
