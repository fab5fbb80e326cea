"""Neighbors within a subcorpus that has no space of its own.

A word's strongest contexts lead, through the index, to the other words that have them. The
likeliest of those are then compared with it on all their contexts.
"""

from typing import NamedTuple

import numpy as np

from semdb.arrays import Floats, Ints, unit_rows
from semdb.store.postings import split_context_keys
from semdb.store.slots import inverse_slot_id
from semdb.store.subcorpora import Subcorpus
from semdb.store.word_arrays import highest
from semdb.store.words import Entry

_LEADS = 30
_SPARE_CONTENDERS = 10
_UBIQUITOUS = 100_000
_MIN_FREQUENCY = 3


class _Vector(NamedTuple):
    contexts: Ints  # sorted; slot and filler in one number
    weights: Floats


def neighbors_by_counts(subcorpus: Subcorpus, word: Entry, top: int) -> list[tuple[int, float]]:
    """(word id, cosine), nearest first."""
    if not top:
        return []
    own = _vector(subcorpus, word.id)
    scored = [
        (_cosine(own, _vector(subcorpus, other.id)), other)
        for other in _contenders(subcorpus, word, own, max(top, 10) + _SPARE_CONTENDERS)
    ]
    scored.sort(key=lambda pair: (-pair[0], pair[1].lemma))
    return [(other.id, score) for score, other in scored[:top] if score > 0]


def counted_similarity(subcorpus: Subcorpus, a: Entry, b: Entry) -> float:
    return _cosine(_vector(subcorpus, a.id), _vector(subcorpus, b.id))


def _cosine(a: _Vector, b: _Vector) -> float:
    _, in_a, in_b = np.intersect1d(a.contexts, b.contexts, assume_unique=True, return_indices=True)
    return round(float(a.weights[in_a] @ b.weights[in_b]), 9)


def _vector(subcorpus: Subcorpus, word_id: int) -> _Vector:
    contexts, counts = np.unique(subcorpus.postings(word_id).context_keys(), return_counts=True)
    _, fillers = split_context_keys(contexts)
    return _Vector(contexts, unit_rows(_weights(subcorpus, word_id, fillers, counts)))


def _weights(subcorpus: Subcorpus, word_id: int, others: Ints, counts: Ints) -> Floats:
    """Tempered PPMI, as in the default space, but against the two words' frequencies."""
    expected = subcorpus.frequency[others] * (subcorpus.frequency[word_id] / subcorpus.tokens)
    return np.asarray(np.sqrt(np.log(np.maximum(counts / expected, 1)) * np.log1p(counts)))


def _contenders(subcorpus: Subcorpus, word: Entry, own: _Vector, count: int) -> list[Entry]:
    frequency = subcorpus.frequency
    slot_ids, fillers = split_context_keys(own.contexts)
    # A filler that goes with few words leads nowhere, however strong its tie. One that goes
    # with all leads everywhere, and is slow to read.
    promise = own.weights * np.minimum(np.log(frequency[fillers]), 4)
    promise /= 1 + frequency[fillers] / _UBIQUITOUS
    shared = np.zeros(len(frequency))
    for filler in _best_words(subcorpus, np.bincount(fillers, promise**4), _LEADS):
        uses = subcorpus.postings(filler.id)
        for context in np.flatnonzero(fillers == filler.id):
            others, counts = np.unique(
                uses.filler[uses.slot_id == inverse_slot_id(slot_ids[context])], return_counts=True
            )
            shared[others] += own.weights[context] * _weights(subcorpus, filler.id, others, counts)
    shared[word.id] = 0
    shared[frequency < _MIN_FREQUENCY] = 0
    # A frequent word shares much with every word, since its vector is long.
    likely = _best_words(subcorpus, shared / (frequency + word.frequency) ** 0.35, 10 * count)
    return [other for other in likely if other.pos == word.pos][:count]


def _best_words(subcorpus: Subcorpus, scores: Floats | Ints, count: int) -> list[Entry]:
    return highest(subcorpus.store, np.asarray(np.round(scores, 9)), count)
