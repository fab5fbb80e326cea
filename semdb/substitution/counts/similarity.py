"""Features of how similar each candidate is to the target, whatever the sentence."""

from collections.abc import Sequence

import numpy as np

from semdb.arrays import Floats, Ints
from semdb.preferences.chance import log_ratio
from semdb.preferences.table import Preferences, slots_and_fillers
from semdb.spaces.columns import adjacent_slot
from semdb.spaces.space import AlignedSpace
from semdb.substitution.registry import Features

# Chosen by hand.
_TYPICAL_CONTEXTS = 300
_CROWD = 10  # neighbors


def similarity_features(preferences: Preferences, topic: AlignedSpace, rows: Ints) -> Features:
    space, target = preferences.space, int(rows[0])
    cosine, in_topic = space.similarities(target, rows), topic.vectors(rows)
    topical = in_topic @ in_topic[0]
    # Per million words of the part of speech, so that it means the same in any corpus.
    frequency = np.log(preferences.share_of_pos(rows) * 1e6) / 5
    typical = preferences.typical_contexts(target, _TYPICAL_CONTEXTS)
    shared = preferences.count_table(rows, *slots_and_fillers(typical)) > 0
    crowding = [space.stored_neighbors(row)[1][:_CROWD].sum() / _CROWD for row in rows.tolist()]
    return {
        "cosine": cosine,
        "cosine_squared": cosine**2,
        "cosine_root": np.sqrt(np.maximum(cosine, 0)),
        "topical": topical,
        "topical_squared": topical**2,
        # Words in a tight set, such as colors or weekdays, are similar without being synonyms.
        "crowding": np.array(crowding),
        "frequency": frequency,
        "frequency_squared": frequency**2,
        "more_frequent": np.maximum(frequency - frequency[0], 0),
        "thin": 1 / np.sqrt(preferences.frequency[rows]),
        "shared_contexts": shared.sum(axis=1) / max(len(typical), 1),
        "same_relations": _same_relations(preferences, rows),
        "side_by_side": _beside(preferences, rows, 1),
        "one_apart": _beside(preferences, rows, 2),
    }


def _same_relations(preferences: Preferences, rows: Ints) -> Floats:
    """The Bhattacharyya coefficient of how the words' triples are spread over the slots."""
    slots = preferences.columns.dependency_slots
    totals = np.array([preferences.slot_totals(row)[slots] for row in rows.tolist()])
    triples = totals.sum(axis=1, keepdims=True, dtype=np.float64).astype(np.float32)
    shares = totals.compress(totals[0] > 0, axis=1) / np.maximum(triples, 1)
    return np.asarray(np.sqrt(shares) @ np.sqrt(shares[0]))


def _beside(preferences: Preferences, rows: Ints, distance: int) -> Floats:
    """Words that stand next to the target, as in "bright blue", do not stand for it."""
    index, frequency = preferences.columns.slot_index, preferences.frequency[rows]
    sides = (index[adjacent_slot(offset)] for offset in (-distance, distance))
    before, after = (preferences.counts(int(rows[0]), side, rows) for side in sides)
    return log_ratio(before + after, frequency * frequency[0] / preferences.pos_totals.sum())


def spelling_features(lemmas: Sequence[str]) -> Features:
    target = lemmas[0]
    return {
        "phrasal": np.array([" " in lemma for lemma in lemmas]),
        # "Unhappy" for "happy", or the other way round.
        "prefixed": np.array([w.endswith(target) or target.endswith(w) for w in lemmas]),
        "same_start": np.array([lemma[:4] == target[:4] for lemma in lemmas]),
    }
