"""The words whose contexts differ most between two subcorpora, whatever their frequency.

Distances between vectors are larger for rare words even when nothing has changed. So each word
gets as many uses on one side as on the other, and is scored against what chance would give.
"""

from typing import NamedTuple

import numpy as np

from semdb.arrays import Floats, Ints, Mask, distinct_rows
from semdb.comparison.results import ChangedWord
from semdb.preferences.headings import phrase, reads_as_phrase
from semdb.store import postings, triples, words
from semdb.store.connection import Store
from semdb.store.sentences import SentenceFinder, stable_random_key
from semdb.store.slots import NO_SLOT_ID
from semdb.store.subcorpora import Subcorpus
from semdb.store.word_arrays import highest, matching
from semdb.store.words import Entry

MIN_USES = 20
_MAX_USES = 1000
_MAX_WORDS = 4000
# Recurring contexts that show no change, added to each word's, so that luck with a few can't lead.
_PRIOR = 30
_CONTEXTS_NAMED = 3


class _Contexts(NamedTuple):
    """In how many documents of each side a word was seen in a context. Sorted by word."""

    word: Ints
    slot: Ints
    filler: Ints
    in_a: Ints
    in_b: Ints


def changed_words(
    finder: SentenceFinder, a: Subcorpus, b: Subcorpus, among: Mask, top: int
) -> list[ChangedWord]:
    both = np.minimum(a.frequency, b.frequency) * among
    ids = [word.id for word in highest(a.store, both * (both >= MIN_USES), _MAX_WORDS)]
    if not ids:
        return []
    quota = np.zeros(len(both))
    quota[ids] = np.minimum(both[ids], _MAX_USES)
    contexts = _count(finder, a, b, quota)
    scores = np.round(change_scores(contexts.word, contexts.in_a, contexts.in_b), 4)
    return [
        ChangedWord(
            word.lemma,
            word.pos,
            int(a.frequency[word.id]),
            int(b.frequency[word.id]),
            float(scores[word.id]),
            _distinctive_contexts(a.store, word, contexts, contexts.in_a, contexts.in_b),
            _distinctive_contexts(a.store, word, contexts, contexts.in_b, contexts.in_a),
        )
        for word in highest(a.store, scores, top)
    ]


def change_scores(word: Ints, in_a: Ints, in_b: Ints) -> Floats:
    """By word: one minus how far its contexts mix the two sides, as a share of chance's mixing."""
    seen = in_a + in_b
    total, from_a = np.bincount(word, seen), np.bincount(word, in_a)
    mixed = np.bincount(word, in_a * in_b / seen)
    # The chance that two observations, drawn from all the word's, come from a and then b.
    apart = from_a * (total - from_a) / np.maximum(total * (total - 1), 1)
    expected = apart * np.bincount(word, seen - 1)
    return np.asarray((expected - mixed) / (expected + _PRIOR / 4))


def _count(finder: SentenceFinder, a: Subcorpus, b: Subcorpus, quota: Floats) -> _Contexts:
    is_pronoun = matching(a.store, None, ["pron"])
    is_tested, observations = quota > 0, []
    for side, subcorpus in enumerate((a, b)):
        rate = quota / np.maximum(subcorpus.frequency, 1)
        for uses in postings.all_postings(a.store, subcorpus.ranges):
            uses = uses.only(is_tested[uses.word] & (uses.slot_id != NO_SLOT_ID))
            drawn = stable_random_key(finder.places(uses.position)) < rate[uses.word]
            uses = uses.only(drawn & ~is_pronoun[uses.filler])
            document = 2 * finder.document_ids(uses.position) + side
            observations.append(
                np.array([uses.word, uses.slot_id, uses.filler, document], np.int32)
            )
    # A phrase that one document repeats is one piece of evidence.
    columns = np.hstack(observations)
    word, slot, filler, document = columns[:, distinct_rows(*columns)[0]]
    examples, kind = distinct_rows(word, slot, filler)
    in_b = np.bincount(kind, document % 2).astype(np.int64)
    return _Contexts(
        word[examples], slot[examples], filler[examples], np.bincount(kind) - in_b, in_b
    )


def _distinctive_contexts(
    store: Store, word: Entry, contexts: _Contexts, own: Ints, other: Ints
) -> list[str]:
    rows = np.arange(*np.searchsorted(contexts.word, [word.id, word.id + 1]))
    lead = (own[rows] - other[rows]) / np.sqrt(own[rows] + other[rows])
    rows, lead = rows[lead > 1], lead[lead > 1]
    slots = triples.slots(store, contexts.slot[rows].tolist())
    fillers = words.by_id(store, contexts.filler[rows].tolist())
    phrases = sorted(
        (-score, phrase(slots[contexts.slot[row]], word.lemma, fillers[contexts.filler[row]].lemma))
        for row, score in zip(rows, lead, strict=True)
        if reads_as_phrase(slots[contexts.slot[row]])
    )
    return list(dict.fromkeys(text for _, text in phrases))[:_CONTEXTS_NAMED]
