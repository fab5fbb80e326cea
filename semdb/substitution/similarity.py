"""Features of how alike the target and each candidate are, whatever the sentence."""

from functools import lru_cache

import numpy as np

from semdb.arrays import Floats, Ints
from semdb.preferences.chance import log_ratio
from semdb.preferences.table import Preferences, slots_and_fillers
from semdb.spaces.columns import adjacent_slot
from semdb.spaces.space import AlignedSpace
from semdb.substitution.context_fit import Features

_TYPICAL_CONTEXTS = 300


class Likeness:
    def __init__(self, preferences: Preferences, topic: AlignedSpace) -> None:
        self._preferences, self._space = preferences, preferences.space
        self._topic = topic
        self._crowding = lru_cache(100_000)(self._crowding_of)

    def features(self, rows: Ints) -> Features:
        """`rows[0]` is the target."""
        preferences, target = self._preferences, int(rows[0])
        cosine = self._space.similarities(target, rows)
        in_topic = self._topic.vectors(rows)
        topical = in_topic @ in_topic[0]
        # Per million words of the part of speech, so that it means the same in any corpus.
        total = preferences.pos_totals[self._space.vocabulary.pos[target]]
        frequency = np.log(preferences.frequency[rows] / total * 1e6) / 5
        typical = preferences.typical_contexts(target, _TYPICAL_CONTEXTS)
        return {
            "cosine": cosine,
            "cosine_squared": cosine**2,
            "cosine_root": np.sqrt(np.maximum(cosine, 0)),
            "topical": topical,
            "topical_squared": topical**2,
            "crowding": np.array([self._crowding(row) for row in rows.tolist()]),
            "frequency": frequency,
            "frequency_squared": frequency**2,
            "more_frequent": np.maximum(frequency - frequency[0], 0),
            "thin": 1 / np.sqrt(preferences.frequency[rows]),
            "shared_contexts": (preferences.count_table(rows, *slots_and_fillers(typical)) > 0).sum(
                axis=1
            )
            / max(len(typical), 1),
            "same_relations": self._same_relations(rows),
            "side_by_side": self._beside(rows, 1),
            "one_apart": self._beside(rows, 2),
        }

    def _same_relations(self, rows: Ints) -> Floats:
        """The Bhattacharyya coefficient of how the words' triples are spread over the slots."""
        counts = [self._preferences.counts_of(row) for row in rows.tolist()]
        first = self._preferences.columns.first_dependency // self._preferences.columns.width
        slots = first + np.flatnonzero(counts[0].slot_totals[first:])
        shares = np.array(
            [
                own.slot_totals[slots]
                / max(float(own.slot_totals[first:].sum(dtype=np.float64)), 1)
                for own in counts
            ]
        )
        return np.asarray(np.sqrt(shares) @ np.sqrt(shares[0]))

    def _beside(self, rows: Ints, distance: int) -> Floats:
        """Words that stand next to the target, as in "bright blue", do not stand for it."""
        columns, frequency = self._preferences.columns, self._preferences.frequency
        own = self._preferences.counts_of(int(rows[0]))
        before, after = (
            own.at(columns.slot_index[adjacent_slot(o)] * columns.width + rows)
            for o in (-distance, distance)
        )
        return log_ratio(
            before + after,
            frequency[rows] * frequency[rows[0]] / self._preferences.pos_totals.sum(),
        )

    def _crowding_of(self, row: int) -> float:
        """Words in a tight set, such as colors or weekdays, are alike without being synonyms."""
        return float(self._space.stored_neighbors(row)[1][:10].sum() / 10)
