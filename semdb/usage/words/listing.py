"""The answer to `words`: frequencies, and how evenly each word is spread."""

import numpy as np

from semdb.arrays import Floats, Ints
from semdb.results.words import ListedWord, WordList
from semdb.store import document_words
from semdb.store.lookup import check_pos
from semdb.store.subcorpora import Subcorpus
from semdb.store.word_arrays import highest, matching


def list_words(subcorpus: Subcorpus, pattern: str | None, pos: str | None, top: int) -> WordList:
    check_pos(pos)
    frequency = subcorpus.frequency * matching(subcorpus.store, pattern, [pos] if pos else [])
    listed = highest(subcorpus.store, frequency, top)
    ids = np.array([word.id for word in listed], dtype=np.int64)
    spread, dispersion = _spread(subcorpus, ids)
    return WordList(
        int(np.count_nonzero(frequency)),
        subcorpus.tokens,
        len(subcorpus.document_ids),
        subcorpus.where,
        [
            ListedWord(word.lemma, word.pos, count, subcorpus.per_million(count), n, round(even, 3))
            for word, count, n, even in zip(
                listed, frequency[ids].tolist(), spread.tolist(), dispersion.tolist(), strict=True
            )
        ],
    )


def _spread(subcorpus: Subcorpus, ids: Ints) -> tuple[Ints, Floats]:
    """Each word's number of documents, and one minus Gries's (2008) deviation of proportions."""
    column = np.full(len(subcorpus.frequency), -1)
    column[ids] = np.arange(len(ids))
    cells, counts = [np.empty(0, dtype=np.int64)], [np.empty(0, dtype=np.int64)]
    for counted in document_words.read(subcorpus.store, subcorpus.document_ids):
        wanted = np.flatnonzero(column[counted.word] >= 0)
        cells.append(counted.document[wanted] * len(ids) + column[counted.word[wanted]])
        counts.append(counted.times[wanted].astype(np.int64))
    distinct, cell = np.unique(np.concatenate(cells), return_inverse=True)
    document, word = np.divmod(distinct, max(len(ids), 1))
    observed = np.bincount(cell, np.concatenate(counts)) / subcorpus.frequency[ids[word]]
    expected = document_words.document_sizes(subcorpus.store)[document] / subcorpus.tokens
    overlap = np.bincount(word, np.minimum(observed, expected), len(ids))
    return np.bincount(word, minlength=len(ids)), np.asarray(overlap, dtype=np.float64)
