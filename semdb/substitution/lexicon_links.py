"""Features from the lexicon."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from semdb.arrays import Floats
from semdb.store.connection import Store
from semdb.store.lexicon import Relation, relations_of
from semdb.substitution.context_fit import Features

RELATIONS = ("synonym", "similar", "related", "hypernym", "hyponym", "antonym")


class LexiconLinks:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.links = lru_cache(20_000)(self._links)

    def _links(self, word: str, pos: str) -> dict[str, list[Relation]]:
        """A word's relations, by the other word."""
        by_other = defaultdict(list)
        for relation in relations_of(self._store, word, pos):
            by_other[relation.other].append(relation)
        return dict(by_other)

    def features(self, lemmas: Sequence[str], pos: str, fit: Floats) -> Features:
        """`lemmas[0]` is the target. `fit` is a rough score of each word in the sentence."""
        own = self.links(lemmas[0], pos)
        links = [own.get(lemma.casefold(), []) for lemma in lemmas]
        names = [*RELATIONS, *(f"{relation}_strength" for relation in RELATIONS), "sense_fit"]
        features = {name: np.zeros(len(lemmas)) for name in names}
        members: dict[int, set[int]] = defaultdict(set)
        for index, relations in enumerate(links):
            for link in relations:
                features[link.relation][index] = 1
                features[f"{link.relation}_strength"][index] += (
                    link.sense * link.other_sense
                ) ** -0.5
                if link.relation != "antonym":
                    members[link.sense].add(index)
        # A word gains if the other words of a sense that it shares with the target fit too.
        best: dict[int, float] = {}
        for indexes in members.values():
            total = fit[list(indexes)].sum()
            for index in indexes:
                best[index] = max(
                    best.get(index, -np.inf), (total - fit[index]) / (len(indexes) + 1)
                )
        features["sense_fit"][list(best)] = list(best.values())
        for relation in RELATIONS:
            features[f"{relation}_strength"] = np.sqrt(features[f"{relation}_strength"])
        others = [self.links(lemma, pos).keys() for lemma in lemmas]
        common = np.array([len(own.keys() & linked) for linked in others])
        sizes = np.array([len(linked) for linked in others])
        features["common_links"] = np.log1p(common)
        features["common_share"] = np.sqrt(common / (np.sqrt(len(own) * sizes) + 1))
        features["links"] = np.log1p(sizes) / 4
        return {f"lexicon.{name}": values for name, values in features.items()}
