"""The answer to `words`: frequencies, and how evenly each word is spread."""

from collections import Counter

import numpy as np

from semdb.arrays import Floats, Ints
from semdb.messages import counted
from semdb.store import document_words
from semdb.store.subcorpora import Subcorpus
from semdb.store.word_arrays import highest, matching
from semdb.store.words import folded_pattern, forms_where
from semdb.words.requests import WordListRequest
from semdb.words.results import ListedWord, WordList

_UNLISTED_NAMED = 5


def list_words(subcorpus: Subcorpus, request: WordListRequest) -> WordList:
    pattern, pos, top = request.pattern, request.pos, request.top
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
        [*subcorpus.notes, *(_unlisted_notes(subcorpus, pattern) if pattern else ())],
    )


def _unlisted_notes(subcorpus: Subcorpus, pattern: str) -> list[str]:
    """Else the one "because" that was tagged as an adverb would pass for all."""
    store, counts = subcorpus.store, Counter[str]()
    glob = folded_pattern(store, pattern)
    # Nobody takes a dash for one of the words that "*-*" asks for.
    unlisted = "word_id IS NULL AND trim(f.lemma, '-') != '' AND lower(f.lemma) GLOB ?"
    for form in forms_where(store, unlisted, glob):
        here = subcorpus.form_frequency[form.id] if subcorpus.where else form.frequency
        counts[form.word.lemma] += int(here)
    common = sorted(+counts, key=lambda lemma: (-counts[lemma], lemma))[:_UNLISTED_NAMED]
    named = ", ".join(f"{lemma} ({counts[lemma]:,})" for lemma in common)
    size = counted(counts.total(), "use")
    note = f"The list leaves out {size} of function words, numbers and symbols, such as {named}."
    return [note] if common else []


def _spread(subcorpus: Subcorpus, ids: Ints) -> tuple[Ints, Floats]:
    """Each word's number of documents, and one minus Gries's (2008) deviation of proportions."""
    column = np.full(len(subcorpus.frequency), -1)
    column[ids] = np.arange(len(ids))
    cells, counts = [np.empty(0, dtype=np.int64)], [np.empty(0, dtype=np.int64)]
    for part in document_words.read(subcorpus.store, subcorpus.document_ids):
        wanted = np.flatnonzero(column[part.word] >= 0)
        cells.append(part.document[wanted] * len(ids) + column[part.word[wanted]])
        counts.append(part.times[wanted].astype(np.int64))
    distinct, cell = np.unique(np.concatenate(cells), return_inverse=True)
    document, word = np.divmod(distinct, max(len(ids), 1))
    observed = np.bincount(cell, np.concatenate(counts)) / subcorpus.frequency[ids[word]]
    expected = document_words.document_sizes(subcorpus.store)[document] / subcorpus.tokens
    overlap = np.bincount(word, np.minimum(observed, expected), len(ids))
    return np.bincount(word, minlength=len(ids)), np.asarray(overlap, dtype=np.float64)
