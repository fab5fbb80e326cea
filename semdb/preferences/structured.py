"""The structured vector space of Erk and Padó (2008): a word as (v, R, R⁻¹)."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from semdb.arrays import Floats, unit_rows
from semdb.errors import WordError


def selectional_preference(
    fillers: Floats, counts: Floats, *, threshold: float = 0, power: float = 1
) -> Floats:
    """The centroid of the fillers seen over `threshold` times, with its components to a power.

    The result is scaled so that its largest component is 1. That changes no cosine, and lets any
    power be taken without overflow.
    """
    frequent = counts > threshold
    centroid = counts[frequent].astype(np.float64) @ fillers[frequent]
    return np.asarray((centroid / (centroid.max(initial=0) or 1)) ** power)


def in_context(vector: Floats, expectations: Sequence[Floats]) -> Floats:
    """The component-wise product with the mean of what the contexts expect."""
    informative = [unit_rows(e.astype(np.float64)) for e in expectations if e.any()]
    return vector * np.mean(informative, axis=0) if informative else vector


def non_negative(vectors: Floats) -> Floats:
    """Signed vectors as their positive parts and then their negative parts.

    A product is meant to keep what two vectors share. On SVD dimensions it would also turn two
    negative components positive.
    """
    return np.concatenate([np.maximum(vectors, 0), np.maximum(-vectors, 0)], axis=-1)


class PreferenceVectors(Mapping[str, Floats]):
    """A vector for each relation, computed when it is asked for."""

    def __init__(self, relations: Iterable[str], compute: Callable[[str], Floats]) -> None:
        self._relations, self._compute = tuple(relations), compute

    def __getitem__(self, relation: str) -> Floats:
        if relation not in self._relations:
            raise KeyError(relation)
        return self._compute(relation)

    def __iter__(self) -> Iterator[str]:
        return iter(self._relations)

    def __len__(self) -> int:
        return len(self._relations)


@dataclass(frozen=True)
class Meaning:
    word: str
    vector: Floats
    preferences: Mapping[str, Floats]  # R: what the word expects of its dependents
    inverse_preferences: Mapping[str, Floats]  # R⁻¹: what it expects of its heads

    def combine(self, relation: str, dependent: "Meaning") -> tuple["Meaning", "Meaning"]:
        """This word and its dependent, each in the other's context, with the relation used up."""
        for word, open_relations in (
            (self, self.preferences),
            (dependent, dependent.inverse_preferences),
        ):
            if relation not in open_relations:
                raise WordError(f"{word.word!r} has no unused preference for {relation!r}.")
        head = replace(
            self,
            vector=in_context(self.vector, [dependent.inverse_preferences[relation]]),
            preferences=_without(self.preferences, relation),
        )
        return head, replace(
            dependent,
            vector=in_context(dependent.vector, [self.preferences[relation]]),
            inverse_preferences=_without(dependent.inverse_preferences, relation),
        )


def _without(vectors: Mapping[str, Floats], used: str) -> PreferenceVectors:
    return PreferenceVectors((name for name in vectors if name != used), vectors.__getitem__)
