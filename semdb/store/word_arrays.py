"""Arrays that are indexed by word id."""

from collections.abc import Sequence

import numpy as np

from semdb.arrays import Floats, Ints, Mask
from semdb.store import words
from semdb.store.connection import Store
from semdb.store.words import Entry


def matching(store: Store, pattern: str | None, parts_of_speech: Sequence[str]) -> Mask:
    """Which words fit the pattern, if there is one, and have one of any parts of speech given."""
    everything = pattern is None and not parts_of_speech
    found = np.full(words.last_id(store) + 1, everything)
    if not everything:
        found[words.ids_matching(store, pattern, parts_of_speech)] = True
    return found


def highest(store: Store, scores: Ints | Floats, count: int) -> list[Entry]:
    """The words with the highest scores above zero. Ties go by spelling."""
    ids = np.flatnonzero(scores > 0)
    if 0 < count < len(ids):
        ids = ids[scores[ids] >= np.partition(scores[ids], -count)[-count]]
    entries = words.by_id(store, ids.tolist() if count else []).values()
    return sorted(entries, key=lambda word: (-scores[word.id], word.lemma, word.pos))[:count]
