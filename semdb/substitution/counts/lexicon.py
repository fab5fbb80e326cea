"""Features from the word relations that the user has loaded, such as WordNet's."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from semdb.arrays import Floats
from semdb.store.connection import Store
from semdb.store.lexicon import Relation, relations_of
from semdb.substitution.registry import RELATIONS, Features


class Lexicon:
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
        own, fit = self.links(lemmas[0], pos), (fit - fit.mean()) / (fit.std() + 1)
        strength = {relation: np.zeros(len(lemmas)) for relation in RELATIONS}
        by_sense: dict[int, set[int]] = defaultdict(set)
        for index, lemma in enumerate(lemmas):
            for link in own.get(lemma.casefold(), []):
                strength[link.relation][index] += (link.sense * link.other_sense) ** -0.5
                if link.relation != "antonym":
                    by_sense[link.sense].add(index)
        # A word gains if the other words of a sense that it shares with the target fit too.
        best = np.full(len(lemmas), np.nan)
        for members in map(list, by_sense.values()):
            of_others = (fit[members].sum() - fit[members]) / (len(members) + 1)
            best[members] = np.fmax(best[members], of_others)
        others = [self.links(lemma, pos).keys() for lemma in lemmas]
        common = np.array([len(own.keys() & linked) for linked in others])
        sizes = np.array([len(linked) for linked in others])
        return {
            **{f"lexicon.{name}": np.sign(sums) for name, sums in strength.items()},
            **{f"lexicon.{name}_strength": np.sqrt(sums) for name, sums in strength.items()},
            "lexicon.sense_fit": np.nan_to_num(best),
            "lexicon.common_links": np.log1p(common),
            "lexicon.common_share": np.sqrt(common / (np.sqrt(len(own) * sizes) + 1)),
            "lexicon.links": np.log1p(sizes) / 4,
        }
