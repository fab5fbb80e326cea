"""Computing all the features of a list of candidates in one sentence."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from semdb.arrays import Floats, Ints
from semdb.preferences.table import Preferences
from semdb.spaces.space import AlignedSpace
from semdb.store.words import Entry
from semdb.substitution.counts.context import context_features, topic_features
from semdb.substitution.counts.contrast import Contrast
from semdb.substitution.counts.lexicon import Lexicon
from semdb.substitution.counts.similarity import similarity_features, spelling_features
from semdb.substitution.registry import Features, feature_groups, mismatch
from semdb.uses.context_counts import ContextCounts
from semdb.uses.use import Use


class CandidateFeatures(NamedTuple):
    """Every array has the target first, and then the candidates."""

    use: Use
    candidates: Sequence[Entry]
    rows: Ints
    features: Features
    by_context: list[tuple[ContextCounts, Features]]  # each one's share of the context features


class FeatureExtractor:
    def __init__(self, preferences: Preferences, topic: AlignedSpace, lexicon: Lexicon | None):
        self.preferences, self.topic, self.lexicon = preferences, topic, lexicon
        self.contrast = Contrast(preferences)
        # For each recent target, the values of `_pair_features` by the candidate's row.
        self._known_pairs: Callable[[int], dict[int, Floats]] = lru_cache(2000)(lambda _: {})
        self._pair_names: list[str] = []

    def extract(self, use: Use, candidates: Sequence[Entry]) -> CandidateFeatures:
        words = [use.word, *candidates]
        rows, lemmas = self.preferences.space.rows_of(words), [word.lemma for word in words]
        features = self._pair_features(rows, lemmas)
        features["in_sentence"] = np.isin(rows, use.nearby).astype(float)
        features |= topic_features(self.preferences, self.topic, use, rows)
        by_context = context_features(self.preferences, use, rows)
        for _, share in by_context:
            features |= {name: features.get(name, 0) + values for name, values in share.items()}
        if self.lexicon:
            densities = (values for name, values in features.items() if name.endswith(".near_pmi"))
            features |= self.lexicon.features(lemmas, use.word.pos, sum(densities, 0.0 * rows))
        groups = feature_groups(lexicon=bool(self.lexicon))
        if faults := mismatch(features, groups, of_sentence=True):
            raise RuntimeError(f"The computed features are not the registered ones ({faults}).")
        return CandidateFeatures(use, candidates, rows, features, by_context)

    def _pair_features(self, rows: Ints, lemmas: Sequence[str]) -> Features:
        """The features that hold in any sentence, worked out once for each pair of words."""
        known = self._known_pairs(int(rows[0]))
        if new := [index for index, row in enumerate(rows.tolist()) if row not in known]:
            chosen = rows[[0, *new]]
            features = similarity_features(self.preferences, self.topic, chosen)
            features |= self.contrast.features(chosen)
            features |= spelling_features([lemmas[index] for index in (0, *new)])
            self._pair_names = list(features)
            known |= zip(chosen.tolist(), np.column_stack(list(features.values())), strict=True)
        columns = np.array([known[row] for row in rows.tolist()]).T
        return dict(zip(self._pair_names, columns, strict=True))
