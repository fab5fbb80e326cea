"""Everything that the store says about some candidates in one sentence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from semdb.arrays import Floats, Ints
from semdb.preferences.table import Preferences
from semdb.spaces.space import AlignedSpace
from semdb.store.lexicon import has_lexicon
from semdb.store.words import Entry
from semdb.substitution.candidates import Candidates
from semdb.substitution.context_fit import Features, context_features, topic_features
from semdb.substitution.contrast import Contrast
from semdb.substitution.lexicon_links import LexiconLinks
from semdb.substitution.similarity import Likeness
from semdb.uses.context_counts import ContextCounts
from semdb.uses.use import Use

_REMEMBERED_TARGETS = 2000


@dataclass(frozen=True)
class Evidence:
    """Every array has the target first, and then the candidates."""

    use: Use
    candidates: Sequence[Entry]
    rows: Ints
    features: Features
    by_context: list[tuple[ContextCounts, Features]]


class FeatureExtractor:
    """The sources of evidence, each with what it remembers from earlier sentences."""

    def __init__(self, preferences: Preferences, topic: AlignedSpace, *, use_lexicon: bool) -> None:
        self.preferences, self.space = preferences, preferences.space
        self.topic = topic
        self.likeness = Likeness(preferences, self.topic)
        self.contrast = Contrast(preferences)
        self._known_pairs: Callable[[int], dict[int, Floats]] = lru_cache(_REMEMBERED_TARGETS)(
            lambda _: {}
        )
        self._pair_names: list[str] = []
        self.lexicon = (
            LexiconLinks(self.space.store)
            if use_lexicon and has_lexicon(self.space.store)
            else None
        )
        self.candidates = Candidates(preferences, self.topic, self.lexicon)

    def evidence(self, use: Use, candidates: Sequence[Entry]) -> Evidence:
        words = [use.word, *candidates]
        rows = self.space.rows([entry.id for entry in words])
        lemmas = [entry.lemma for entry in words]
        features = self._pair_features(rows, lemmas)
        features["in_sentence"] = np.isin(rows, use.nearby).astype(float)
        features |= topic_features(self.topic, self.preferences.frequency, use, rows)
        by_context = context_features(self.preferences, use, rows)
        for _, share in by_context:
            for name, values in share.items():
                features[name] = features.get(name, 0) + values
        if self.lexicon:
            fit = sum(
                (v for name, v in features.items() if name.endswith(".near_pmi")),
                np.zeros(len(rows)),
            )
            features |= self.lexicon.features(
                lemmas, use.word.pos, (fit - fit.mean()) / (fit.std() + 1)
            )
        return Evidence(use, candidates, rows, features, by_context)

    def _pair_features(self, rows: Ints, lemmas: Sequence[str]) -> Features:
        """The features that hold in any sentence, worked out once for each pair of words."""
        known = self._known_pairs(int(rows[0]))
        if new := [index for index, row in enumerate(rows.tolist()) if row not in known]:
            chosen = rows[[0, *new]]
            features = self.likeness.features(chosen) | self.contrast.features(chosen)
            features |= _spelling_features([lemmas[index] for index in (0, *new)])
            self._pair_names = list(features)
            known |= zip(chosen.tolist(), np.column_stack(list(features.values())), strict=True)
        columns = np.array([known[row] for row in rows.tolist()]).T
        return dict(zip(self._pair_names, columns, strict=True))


def _spelling_features(lemmas: Sequence[str]) -> Features:
    target = lemmas[0]
    return {
        "phrasal": np.array([" " in lemma for lemma in lemmas], dtype=float),
        # "Unhappy" for "happy", or the other way round.
        "prefixed": np.array(
            [lemma.endswith(target) or target.endswith(lemma) for lemma in lemmas], dtype=float
        ),
        "same_start": np.array([lemma[:4] == target[:4] for lemma in lemmas], dtype=float),
    }
