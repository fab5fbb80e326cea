"""Training a word's region on its contexts, and a use's membership in it.

The paper's token of *run* carries *run*'s own vector, and so falls outside every other word's
region. Here a use's contexts are tested against a boundary that each word learns from its own
contexts and those of other words, and the use's word is tested for similarity. Weights that are
the same for all words join these parts.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from semdb.arrays import Floats, Ints, logistic
from semdb.errors import NotBuiltError
from semdb.parsing.words import PRONOUN
from semdb.preferences.table import Context, Preferences
from semdb.regions.context.measures import (
    MEASURES,
    DescribedContexts,
    PooledCounts,
    describe_contexts,
)
from semdb.spaces.space import AlignedSpace, Space
from semdb.store.models import ShippedModel
from semdb.uses.use import UseContexts

# A weight for each of `ContextRegion.parts`, written by benchmarks/fit_regions.py.
PART_WEIGHTS = ShippedModel("context regions", Path(__file__).with_name("weights.json"))

_MEASURES_OF_KIND = {
    "centered": ("slot", "to_center"),
    "distributed": ("slot", "same_filler", "near_fillers", "near_types"),
    "combined": MEASURES,
}
# The two groups of contexts. Each has a regression of its own: a row of the region's weights.
_DEPENDENCIES, _ADJACENT = range(2)
# Chosen by hand. The power keeps a few very frequent words from standing for all others.
_OWN_CONTEXTS, _OTHER_CONTEXTS = 150, 400
_FREQUENCY_POWER = 0.75
_INVERSE_PENALTY = 0.1


class ContextModel:
    """Trains and restores the regions of one kind, and remembers what they share."""

    def __init__(self, preferences: Preferences, topic: Space, kind: str) -> None:
        self.preferences, self.space = preferences, preferences.space
        self.topic = AlignedSpace(topic, self.space)
        self.part_weights: dict[str, float] = PART_WEIGHTS.read(self.space.store)
        self.describe = lru_cache(8)(partial(describe_contexts, preferences))
        self._used = [MEASURES.index(name) for name in _MEASURES_OF_KIND[kind]]
        self._other_words = cache(self._sample_other_words)

    def train(self, rows: list[int]) -> "ContextRegion":
        """`rows` are the region's word, and then those that widen it."""
        from sklearn.linear_model import LogisticRegression  # noqa: PLC0415 (slow to load)

        pos = int(self.preferences.pos[rows[0]])
        outside, slot_chance = self._other_words(pos)
        counts = PooledCounts(self.preferences, rows, slot_chance)
        drawn = _spread(np.array(rows), self.preferences.frequency[rows], _OWN_CONTEXTS)
        weights = np.zeros((len(outside), len(MEASURES) + 1))
        model = LogisticRegression(
            C=_INVERSE_PENALTY, class_weight="balanced", solver="newton-cholesky"
        )
        for group, own in enumerate(self._sample_contexts(drawn, pos, seed=0)):
            if len(own.filler) and len(outside[group].filler):
                points = [counts.measure(own, leave_out=True), counts.measure(outside[group])]
                inside = np.repeat([1, 0], [len(part) for part in points])
                model.fit(np.vstack(points)[:, self._used], inside)
                weights[group, [*self._used, -1]] = *model.coef_[0], model.intercept_[0]
        return ContextRegion(self, counts, weights)

    def restore(self, rows: list[int], arrays: Mapping[str, Any]) -> "ContextRegion":
        slot_chance = np.zeros(len(self.preferences.columns.slots))
        slot_chance[arrays["slots"]] = arrays["slot_chance"]
        counts = PooledCounts(self.preferences, rows, slot_chance)
        return ContextRegion(self, counts, arrays["weights"])

    def _sample_other_words(self, pos: int) -> tuple[list[DescribedContexts], Floats]:
        """Contexts of any words of this part of speech, and how often one use has each slot."""
        frequency = self.preferences.frequency
        rows = np.flatnonzero(self.preferences.pos == pos)
        drawn = _spread(rows, frequency[rows] ** _FREQUENCY_POWER, _OTHER_CONTEXTS)
        rates = [self.preferences.slot_totals(row) / frequency[row] for row in drawn.tolist()]
        return self._sample_contexts(drawn, pos, seed=1), np.mean(rates, axis=0)

    def _sample_contexts(self, rows: Ints, pos: int, seed: int) -> list[DescribedContexts]:
        """For each group: a context for each entry of `rows`, drawn from those of that word."""
        preferences, samples = self.preferences, []
        for slots in (preferences.columns.dependency_slots, preferences.columns.adjacent_slots):
            random, contexts = np.random.default_rng(seed), []
            for row, count in zip(*np.unique(rows, return_counts=True), strict=True):
                contexts += preferences.draw_contexts(int(row), slots, count, random)
            samples.append(describe_contexts(preferences, contexts, pos))
        return samples


class ContextRegion:
    def __init__(self, model: ContextModel, counts: PooledCounts, weights: Floats) -> None:
        self._model, self._counts, self._weights = model, counts, weights

    def arrays(self) -> dict[str, Any]:
        chance = self._counts.slot_chance
        seen = np.flatnonzero(chance)
        return {"weights": self._weights, "slots": seen, "slot_chance": chance[seen]}

    def membership(self, uses: Sequence[UseContexts]) -> Floats:
        parts, weights = self.parts(uses), self._model.part_weights
        if unmatched := ", ".join(sorted(parts.keys() ^ weights.keys())):
            raise NotBuiltError(f"The regions' weights differ in {unmatched}. Run `semdb build`.")
        return logistic(np.column_stack(list(parts.values())) @ [weights[name] for name in parts])

    def membership_of_contexts(self, contexts: Sequence[Context]) -> Floats:
        """By each dependency alone, whatever word stands in it."""
        return logistic(np.add(*self._summed_odds(_DEPENDENCIES, [[c] for c in contexts])))

    def parts(self, uses: Sequence[UseContexts]) -> dict[str, Floats]:
        """What membership is made from, with a value for each use."""
        space, topic, own = self._model.space, self._model.topic, self._counts.rows
        dependencies, pronouns = self._summed_odds(_DEPENDENCIES, [use.links for use in uses])
        words, function_words = self._summed_odds(_ADJACENT, [use.adjacent for use in uses])
        targets = np.array([use.row for use in uses])

        def cosines(within: Space | AlignedSpace, rows: Ints) -> Floats:
            """Of each word to the nearest of the region's own."""
            return np.asarray((within.vectors(rows) @ within.vectors(own).T).max(axis=1))

        sentence = [cosines(topic, use.nearby).sum() / (len(use.nearby) + 1) for use in uses]
        return {
            "dependencies": dependencies,
            "pronouns": pronouns,
            "adjacent words": words,
            "adjacent function words": function_words,
            "topic of the sentence": np.array(sentence),
            "similarity": np.sqrt(np.maximum(cosines(space, targets), 0)),
            "topical similarity": np.sqrt(np.maximum(cosines(topic, targets), 0)),
            "constant": np.ones(len(uses)),
        }

    def _summed_odds(self, group: int, lists: Sequence[Sequence[Context]]) -> list[Floats]:
        """For each list of contexts: the log odds of content words, and of the rest."""
        pos, weights = self._model.preferences.pos, self._weights[group]
        flat = tuple(context for contexts in lists for context in contexts)
        contexts = self._model.describe(flat, int(pos[self._counts.rows[0]]))
        odds = self._counts.measure(contexts) @ weights[:-1] + weights[-1]
        owner = np.repeat(np.arange(len(lists)), list(map(len, lists)))
        is_word = self._model.preferences.columns.is_word(contexts.filler)
        content = is_word & (pos.take(contexts.filler, mode="clip") != PRONOUN)
        # A use's contexts are not independent, so they add up to less than their sum.
        return [
            np.bincount(owner[chosen], odds[chosen], len(lists))
            / np.sqrt(np.maximum(np.bincount(owner[chosen], minlength=len(lists)), 1))
            for chosen in (content, ~content)
        ]


def _spread(rows: Ints, weights: Floats, count: int) -> Ints:
    """`count` of the rows at even steps through their weights."""
    running = np.cumsum(weights)
    return np.asarray(rows[running.searchsorted((np.arange(count) + 0.5) / count * running[-1])])
