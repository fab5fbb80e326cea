"""Features of how alike the target and each candidate are, whatever the sentence."""

from functools import lru_cache

import numpy as np

from semdb.arrays import Floats, Ints
from semdb.preferences.table import Preferences
from semdb.spaces.columns import ADJACENT_TOKENS, CONTRAST, adjacent_slot
from semdb.spaces.space import Space
from semdb.store.slots import DIRECTIONS, Slot
from semdb.substitution.context_fit import Features, log_ratio

_TYPICAL_CONTEXTS = 300


class Likeness:
    def __init__(self, preferences: Preferences, topic: Space, topic_rows: Ints) -> None:
        self._preferences, self._space = preferences, preferences.space
        self._topic, self._topic_rows = topic, topic_rows
        self._typical = lru_cache(1024)(self._typical_contexts)
        self._crowding = lru_cache(100_000)(self._crowding_of)

    def features(self, rows: Ints) -> Features:
        """`rows[0]` is the target."""
        preferences, target = self._preferences, int(rows[0])
        cosine = self._space.similarities(target, rows)
        in_topic = np.maximum(self._topic_rows[rows], 0)
        topical = self._topic.similarities(int(in_topic[0]), in_topic)
        # Per million words of the part of speech, so that it means the same in any corpus.
        total = preferences.pos_totals[self._space.vocabulary.pos[target]]
        frequency = np.log(preferences.frequency[rows] / total * 1e6) / 5
        crowding = np.array([self._crowding(row) for row in rows.tolist()])
        typical = self._typical(target)
        shared = preferences.counts_at(rows, typical)
        rate = shared / preferences.frequency[rows, None]
        profile = np.sqrt(
            [preferences.counts_of(row).slot_totals[2 * ADJACENT_TOKENS :] for row in rows.tolist()]
        )
        profile /= np.linalg.norm(profile, axis=1, keepdims=True) + 1e-6
        forward, backward = self.coordinations(rows)
        chance = preferences.frequency[rows] / total * (self._coordinated(target) + 1)
        return {
            "cosine": cosine,
            "cosine_squared": cosine**2,
            "cosine_root": np.sqrt(np.maximum(cosine, 0)),
            "topical": topical,
            "topical_squared": topical**2,
            "both": cosine * topical,
            "crowding": crowding,
            "frequency": frequency,
            "frequency_squared": frequency**2,
            "more_frequent": np.maximum(frequency - frequency[0], 0),
            "frequency_cosine": frequency * cosine,
            "thin": 1 / np.sqrt(preferences.frequency[rows]),
            "shared_contexts": (shared > 0).sum(axis=1) / max(len(typical), 1),
            "shared_mass": np.log(
                (np.minimum(rate, rate[0]).sum(axis=1) + 1e-3) / (rate[0].sum() + 1e-3)
            ),
            "same_relations": profile @ profile[0],
            "coordinated": log_ratio(forward + backward, chance),
            "coordinated_count": np.log1p(forward + backward),
            "coordinated_both_ways": np.log1p(np.minimum(forward, backward)),
            "coordination_share": np.sqrt((forward + backward) / (self._coordinated(target) + 10)),
            **self._patterns(rows),
        }

    def coordinations(self, rows: Ints) -> tuple[Floats, Floats]:
        """Counts of "target and/or word", and of "word and/or target"."""
        first, second = (
            self._with_target(rows, Slot("conj", direction)) for direction in DIRECTIONS
        )
        return first, second

    def _patterns(self, rows: Ints) -> Features:
        one, two = (sum(self._with_target(rows, adjacent_slot(o)) for o in (-d, d)) for d in (1, 2))
        frequency = self._preferences.frequency
        chance = frequency[rows] * frequency[rows[0]] / frequency.sum()
        contrasted = self.contrasts(rows)
        return {
            "side_by_side": log_ratio(np.asarray(one), chance),
            "one_apart": log_ratio(np.asarray(two), chance),
            "contrasted": np.log1p(contrasted),
            "contrast_share": np.log1p(
                1000 * contrasted / (np.minimum(frequency[rows], frequency[rows[0]]) + 100)
            ),
        }

    def contrasts(self, rows: Ints) -> Floats:
        """Counts of "target or word" and "word or target"."""
        return self._with_target(rows, CONTRAST)

    def _with_target(self, rows: Ints, slot: Slot) -> Floats:
        columns = self._preferences.columns
        if slot not in columns.slot_index:
            return np.zeros(len(rows))
        return self._preferences.counts_of(int(rows[0])).at(
            columns.slot_index[slot] * columns.width + rows
        )

    def _coordinated(self, row: int) -> float:
        index, totals = (
            self._preferences.columns.slot_index,
            self._preferences.counts_of(row).slot_totals,
        )
        return float(
            sum(totals[index[s]] for s in (Slot("conj", d) for d in DIRECTIONS) if s in index)
        )

    def _crowding_of(self, row: int) -> float:
        """Words in a tight set, such as colors or weekdays, are alike without being synonyms."""
        return float(self._space.stored_neighbors(row)[1][:10].sum() / 10)

    def _typical_contexts(self, row: int) -> Ints:
        own, columns = self._preferences.counts_of(row), self._preferences.columns
        slot, filler = np.divmod(own.columns[:-1], columns.width)
        links = np.flatnonzero(slot >= 2 * ADJACENT_TOKENS)
        dice = own.counts[links] / (
            self._preferences.frequency[filler[links]] + self._preferences.frequency[row]
        )
        return np.sort(own.columns[links[np.argsort(-dice, kind="stable")[:_TYPICAL_CONTEXTS]]])
