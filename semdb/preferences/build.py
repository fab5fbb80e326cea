"""Storing every word's preferences, beside the default space whose rows they refer to."""

from dataclasses import asdict
from itertools import pairwise

import numpy as np

from semdb.parsing.words import PARTS_OF_SPEECH
from semdb.preferences.table import MODEL_NAME
from semdb.spaces.columns import ADJACENT_TOKENS
from semdb.spaces.counts import Counts
from semdb.store.connection import Store
from semdb.store.fillers import write_fillers
from semdb.store.models import write_model


def write_preferences(store: Store, counts: Counts) -> None:
    matrix, columns = counts.typed(ADJACENT_TOKENS)
    matrix.sort_indices()
    rows = zip(counts.vocabulary.word_id.tolist(), pairwise(matrix.indptr.tolist()), strict=True)
    write_fillers(store, ((word, matrix.indices[a:b], matrix.data[a:b]) for word, (a, b) in rows))

    # A word's totals can be read off its own row, but a function word has none.
    totals = np.zeros(
        (len(PARTS_OF_SPEECH), 2 * ADJACENT_TOKENS, len(columns.spellings)), dtype=np.int64
    )
    for pos in range(len(totals)):
        part = matrix[counts.vocabulary.pos == pos]
        slot, filler = np.divmod(part.indices, columns.width)
        spelled = filler >= columns.word_count
        cells = slot[spelled], filler[spelled] - columns.word_count
        np.add.at(totals[pos], cells, part.data[spelled].astype(np.int64))
    write_model(store, MODEL_NAME, {"columns": asdict(columns), "spelling_totals": totals.tolist()})
