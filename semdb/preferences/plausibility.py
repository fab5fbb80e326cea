"""How plausible a filler is in a slot, whether or not the corpus showed it there."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from semdb.arrays import Floats, Ints
from semdb.errors import SemdbError
from semdb.preferences.headings import heading
from semdb.preferences.requests import PreferRequest
from semdb.preferences.results import Filler, Preference
from semdb.preferences.slots import find_slot
from semdb.preferences.table import Preferences
from semdb.questions.batches import attempt
from semdb.spaces.similarity import best_first
from semdb.spaces.space import Space
from semdb.store.lookup import find_word, readings
from semdb.store.models import ShippedModel
from semdb.store.slots import Slot
from semdb.store.words import Entry

# How much similarity to the seen fillers outweighs frequency, from benchmarks/fit_sharpness.py.
SHARPNESS = ShippedModel("plausibility", Path(__file__).with_name("weights.json"))

_MOST_SIMILAR = 5  # seen fillers that are shown beside the one asked about
_SLOTS_AT_ONCE = 64


def filler_probabilities(
    counts: Floats, frequency: Floats, similarity: Floats, sharpness: float
) -> Floats:
    """P(filler | slot) for every word, smoothed after Witten and Bell.

    The share kept for new fillers goes to words by their frequency and their similarity to the
    slot's centroid.
    """
    prior = frequency * np.exp(sharpness * similarity)
    novelty = np.count_nonzero(counts)
    return np.asarray((counts + novelty * prior / prior.sum()) / (counts.sum() + novelty))


def prefer_all(
    preferences: Preferences, requests: Sequence[PreferRequest]
) -> Iterator[Preference | SemdbError]:
    """An answer weighs every word's vector, so several slots share one pass over them."""
    space, index = preferences.space, preferences.columns.slot_index
    sharpness = SHARPNESS.read(space.store)["sharpness"]
    for start in range(0, len(requests), _SLOTS_AT_ONCE):
        block = requests[start : start + _SLOTS_AT_ONCE]
        found = [attempt(find_slot, preferences, request) for request in block]
        slots = list({pair: None for pair in found if not isinstance(pair, SemdbError)})
        centroids = [preferences.centroid(space.row(word), index[slot]) for word, slot in slots]
        similarities = np.array(centroids) @ space.all_vectors().T if slots else ()
        by_slot = dict(zip(slots, similarities, strict=True))
        for request, pair in zip(block, found, strict=True):
            yield attempt(_answer, preferences, pair, by_slot, sharpness, request)


def _answer(
    preferences: Preferences,
    asked: tuple[Entry, Slot],
    similarities: dict[tuple[Entry, Slot], Floats],
    sharpness: float,
    request: PreferRequest,
) -> Preference:
    (word, slot), space = asked, preferences.space
    seen, seen_counts = preferences.fillers(space.row(word), preferences.columns.slot_index[slot])
    counts = np.zeros(len(preferences.frequency))
    counts[seen] = seen_counts
    shares = filler_probabilities(counts, preferences.frequency, similarities[asked], sharpness)

    def described(rows: Ints) -> list[Filler]:
        found = ((entry, space.row(entry)) for entry in space.entries(rows.tolist()))
        return [Filler(*e.word, int(counts[row]), float(f"{shares[row]:.4g}")) for e, row in found]

    if request.filler is None:
        fillers, score, similar = described(best_first(shares, request.top)), None, []
    else:
        filler = space.row(_filler(space, request.filler, shares))
        fillers, others = described(np.array([filler])), seen[seen != filler]
        nearest = best_first(space.similarities(filler, others), min(request.top, _MOST_SIMILAR))
        score, similar = fillers[0].score, described(others[nearest])
    title, total, notes = heading(slot, word.lemma), int(seen_counts.sum()), list(space.lag_notes)
    return Preference(*word.word, *slot, title, total, fillers, score, similar, notes)


def _filler(space: Space, text: str, probability: Floats) -> Entry:
    """The reading of the filler that suits the slot best."""
    found = readings(space.store, text) or [find_word(space.store, text)]  # that raises
    rows = space.rows_of(found)
    return found[int(np.argmax(np.where(rows >= 0, probability[rows], -1)))]
