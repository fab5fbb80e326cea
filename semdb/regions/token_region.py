"""The paper's regions: estimators trained on token vectors."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from semdb.arrays import Floats
from semdb.errors import RareWordError
from semdb.regions.estimators import make_estimator
from semdb.regions.tokens import token_vectors
from semdb.spaces.space import AlignedSpace, Space
from semdb.uses.stored import CorpusUses
from semdb.uses.use import UseContexts

_OWN_TOKENS = 300
_OTHER_WORDS = 60
_TOKENS_OF_EACH_OTHER = 10


class TokenModel:
    """Trains and restores the regions of one space and one way of making token vectors."""

    def __init__(self, default: Space, space: Space, uses: CorpusUses, tokens: str) -> None:
        self._default, self._uses, self._tokens = default, uses, tokens
        self._space = AlignedSpace(space, default)
        self._others = lru_cache(None)(self._other_words_uses)

    def vectors(self, probes: Sequence[UseContexts]) -> Floats:
        words = self._space.vectors([probe.row for probe in probes])
        companions = words.copy()  # a token without any is just its word
        for index, probe in enumerate(probes):
            rows = (
                probe.nearby.tolist()
                if self._tokens == "sentence"
                else [link.filler for link in probe.links]
            )
            if known := [row for row in rows if self._space.has([row])[0]]:
                companions[index] = self._space.vectors(known).mean(axis=0)
        return token_vectors(self._tokens, words, companions)

    def train(self, members: Sequence[int], kind: str) -> "TokenRegion":
        each = max(_OWN_TOKENS // len(members), _TOKENS_OF_EACH_OTHER)
        inside = [probe for row in members for probe in self._sample(row, each)]
        others = self._others(int(self._default.vocabulary.pos[members[0]]))
        outside = [probe for probe in others if probe.row not in members]
        if not (inside and outside):
            raise RareWordError(
                "A region needs uses with dependencies, of its own word and of others."
            )
        labels = np.repeat([1, 0], [len(inside), len(outside)])
        estimator = make_estimator(kind, self._space.vectors(members[:1])[0])
        return TokenRegion(self, members, estimator.fit(self.vectors(inside + outside), labels))

    def restore(
        self, members: Sequence[int], kind: str, arrays: Mapping[str, Any]
    ) -> "TokenRegion":
        return TokenRegion(self, members, make_estimator(kind, None).with_learned(arrays))

    def _sample(self, row: int, count: int) -> list[UseContexts]:
        return self._uses.sample(row, count, with_sentences=self._tokens == "sentence")

    def _other_words_uses(self, pos: int) -> list[UseContexts]:
        rows = np.flatnonzero(self._default.vocabulary.pos == pos)
        chance = np.sqrt(self._default.vocabulary.frequency[rows])
        drawn = np.random.default_rng(0).choice(
            rows, min(_OTHER_WORDS, len(rows)), replace=False, p=chance / chance.sum()
        )
        return [
            probe for row in drawn.tolist() for probe in self._sample(row, _TOKENS_OF_EACH_OTHER)
        ]


class TokenRegion:
    def __init__(self, model: TokenModel, members: Sequence[int], estimator: Any) -> None:
        self._model, self.members, self._estimator = model, list(members), estimator

    def arrays(self) -> dict[str, Any]:
        return dict(self._estimator.learned())

    def membership(self, probes: Sequence[UseContexts]) -> Floats:
        return np.asarray(self._estimator.predict_proba(self._model.vectors(probes))[:, 1])

    def suitability(self, probes: Sequence[UseContexts]) -> Floats:
        """Membership if the region's own word stood in each probe's place."""
        return self.membership([replace(probe, row=self.members[0]) for probe in probes])
