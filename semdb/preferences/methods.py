"""The 2008 paper's models and baselines, on a stored space."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from semdb.arrays import Floats, Ints
from semdb.preferences.requests import PAPER_POWER, PAPER_THRESHOLD, MeaningRequest
from semdb.preferences.structured import (
    Meaning,
    PreferenceVectors,
    in_context,
    non_negative,
    selectional_preference,
)
from semdb.preferences.table import Context, Preferences
from semdb.spaces.similarity import similarities
from semdb.spaces.space import AlignedSpace, Space
from semdb.store.lookup import find_word
from semdb.store.slots import DIRECTIONS


@dataclass(frozen=True)
class PaperMethod:
    name: str = "selpref"
    threshold: float = PAPER_THRESHOLD  # θ of selpref-cut
    power: float = PAPER_POWER  # n of selpref-pow

    def __str__(self) -> str:
        parameter = {"selpref-cut": f", θ={self.threshold:g}", "selpref-pow": f", n={self.power:g}"}
        return self.name + parameter.get(self.name, "")


class StructuredSpace:
    """Vectors from any space, with the stored preferences. Words are rows of the default space."""

    def __init__(self, space: Space, preferences: Preferences) -> None:
        self.space, self.preferences = space, preferences
        self._aligned = AlignedSpace(space, preferences.space)

    def vectors(self, rows: Ints | list[int]) -> Floats:
        """Zeros for words that this space lacks."""
        found = self._aligned.vectors(rows)
        return non_negative(found) if self.space.settings.dimensions else found

    def preference(self, row: int, slot_index: int, method: PaperMethod) -> Floats:
        fillers, counts = self.preferences.fillers(row, slot_index)
        return selectional_preference(
            self.vectors(fillers),
            counts,
            threshold=method.threshold if method.name == "selpref-cut" else 0,
            power=method.power if method.name == "selpref-pow" else 1,
        )

    def meaning(self, request: MeaningRequest) -> Meaning:
        word = find_word(self.space.store, request.word, request.pos)
        self.space.row(word)  # raises if this space lacks it
        row = self.preferences.space.row(word)
        method = PaperMethod(request.method, request.threshold, request.power)
        filled = np.flatnonzero(self.preferences.slot_totals(row)).tolist()
        slots = self.preferences.columns.slots

        def preferences(direction: str) -> PreferenceVectors:
            index = {slots[i].relation: i for i in filled if slots[i].direction == direction}
            return PreferenceVectors(index, lambda name: self.preference(row, index[name], method))

        return Meaning(word.lemma, self.vectors([row])[0], *map(preferences, DIRECTIONS))

    def vector_in_context(self, row: int, links: Sequence[Context], method: PaperMethod) -> Floats:
        """The word's vector, given its dependencies."""
        vector = self.vectors([row])[0]
        if method.name == "target-only":
            return np.asarray(vector)
        if method.name == "product":
            return in_context(vector, list(self.vectors([link.filler for link in links])))
        inverse = self.preferences.columns.inverse
        expectations = [self.preference(c.filler, inverse(c.slot_index), method) for c in links]
        if method.name == "selpref-only" and any(e.any() for e in expectations):
            vector = np.ones_like(vector)
        return in_context(vector, expectations)

    def scores(
        self, row: int, links: Sequence[Context], candidates: Ints, method: PaperMethod
    ) -> Floats:
        """How close each candidate, out of context, is to the word in context."""
        vector = self.vector_in_context(row, links, method)
        measure = self.space.settings.similarity
        return np.asarray(similarities(vector[None], self.vectors(candidates), measure)[0])
