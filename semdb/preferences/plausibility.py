"""How plausible a filler is in a slot, whether or not the corpus showed it there."""

from collections.abc import Iterator, Sequence

import numpy as np

from semdb.arrays import Floats
from semdb.errors import SemdbError
from semdb.preferences.headings import heading
from semdb.preferences.requests import PreferRequest
from semdb.preferences.results import Filler, Preference
from semdb.preferences.slots import find_slot
from semdb.preferences.table import Preferences
from semdb.questions.batches import attempt
from semdb.spaces.catalog import lag_notes
from semdb.spaces.similarity import best_first
from semdb.store import words
from semdb.store.lookup import find_word, readings
from semdb.store.slots import Slot
from semdb.store.words import Entry

# How much likeness to the seen fillers counts against sheer frequency. See docs/methods.md.
SHARPNESS = 8.0

_SLOTS_AT_ONCE = 64


def filler_probabilities(
    counts: Floats, frequency: Floats, likeness: Floats, sharpness: float = SHARPNESS
) -> Floats:
    """P(filler | slot) for every word, smoothed after Witten and Bell.

    The share kept for new fillers goes to words by their frequency and their likeness to the
    slot's centroid.
    """
    prior = frequency * np.exp(sharpness * likeness)
    novelty = np.count_nonzero(counts)
    return np.asarray((counts + novelty * prior / prior.sum()) / (counts.sum() + novelty))


def prefer_all(
    preferences: Preferences, requests: Sequence[PreferRequest]
) -> Iterator[Preference | SemdbError]:
    """An answer weighs every word's vector, so several slots share one pass over them."""
    space, index = preferences.space, preferences.columns.slot_index
    for start in range(0, len(requests), _SLOTS_AT_ONCE):
        block = requests[start : start + _SLOTS_AT_ONCE]
        found = [attempt(find_slot, preferences, request) for request in block]
        slots = list({pair: None for pair in found if not isinstance(pair, SemdbError)})
        centroids = [preferences.centroid(space.row(word), index[slot]) for word, slot in slots]
        similarities = np.array(centroids) @ space.all_vectors().T if slots else ()
        by_slot = dict(zip(slots, similarities, strict=True))
        for request, pair in zip(block, found, strict=True):
            yield attempt(_answer, preferences, pair, by_slot, request)


def _answer(
    preferences: Preferences,
    asked: tuple[Entry, Slot],
    similarities: dict[tuple[Entry, Slot], Floats],
    request: PreferRequest,
) -> Preference:
    (word, slot), space = asked, preferences.space
    filler_text, top = request.filler, request.top
    seen, seen_counts = preferences.fillers(space.row(word), preferences.columns.slot_index[slot])
    counts = np.zeros(len(preferences.frequency))
    counts[seen] = seen_counts
    probability = filler_probabilities(counts, preferences.frequency, similarities[asked])

    def described(rows: list[int]) -> list[Filler]:
        ids = space.vocabulary.word_id[rows].tolist()
        entries = words.by_id(space.store, ids)
        return [
            Filler(entries[i].lemma, entries[i].pos, int(counts[r]), float(f"{probability[r]:.4g}"))
            for i, r in zip(ids, rows, strict=True)
            if i in entries
        ]

    if filler_text is None:
        fillers, similar = described(best_first(probability, top).tolist()), []
    else:
        filler = space.row(_filler(preferences, filler_text, probability))
        others = seen[seen != filler]
        fillers = described([filler])
        similar = described(
            others[best_first(space.similarities(filler, others), min(top, 5))].tolist()
        )
    return Preference(
        word.lemma,
        word.pos,
        *slot,
        heading(slot, word.lemma),
        int(seen_counts.sum()),
        fillers,
        score=None if filler_text is None else fillers[0].score,
        similar=similar,
        notes=lag_notes(space.store, space.stored),
    )


def _filler(preferences: Preferences, text: str, probability: Floats) -> Entry:
    """The reading of the filler that suits the slot best."""
    space = preferences.space
    found = readings(space.store, text) or [find_word(space.store, text)]  # that raises
    rows = space.rows([entry.id for entry in found])
    return found[int(np.argmax(np.where(rows >= 0, probability[rows], -1)))]
