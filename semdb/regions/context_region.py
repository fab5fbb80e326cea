"""The default region: the contexts that a word could stand in.

The paper's token of *run* carries *run*'s own vector, and so falls outside every other word's
region. Here a token has two parts that are judged apart. Its contexts are tested against a boundary
that each word learns from its own contexts and those of other words. Its word is tested for
likeness. The two are joined by constants that are the same for all words.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from semdb.arrays import Floats, Ints
from semdb.parsing.words import PRONOUN
from semdb.preferences.table import Context, Preferences
from semdb.regions.density import (
    MEASURES,
    MEASURES_OF_KIND,
    Contexts,
    WordDensity,
    describe_contexts,
    sample_contexts,
)
from semdb.spaces.space import AlignedSpace, Space
from semdb.store.models import ShippedModel
from semdb.uses.use import UseContexts

# A weight for each of PARTS, written by benchmarks/fit_regions.py.
PART_WEIGHTS = ShippedModel("context regions", Path(__file__).with_name("weights.json"))
PARTS = (
    "dependencies",
    "pronouns",
    "adjacent words",
    "adjacent function words",
    "topic of the sentence",
    "similarity",
    "topical similarity",
    "constant",
)

_OWN_CONTEXTS = 150
_OTHER_CONTEXTS = 400
_GROUPS = ("links", "adjacent")


class _Background(NamedTuple):
    """Contexts of words of one part of speech at large."""

    samples: list[Contexts]  # for each of _GROUPS
    slot_chance: Floats  # how often one use has each slot


class ContextModel:
    """Trains and restores context regions, and remembers what they share."""

    def __init__(self, preferences: Preferences, topic: Space) -> None:
        self.preferences, self.space = preferences, preferences.space
        self.topic = AlignedSpace(topic, self.space)
        weights = PART_WEIGHTS.read(self.space.store)
        self.part_weights = [weights[part] for part in PARTS]
        self._background = lru_cache(None)(self._sample_background)
        self.contexts = lru_cache(8)(self._contexts)

    def train(self, members: Sequence[int], kind: str) -> "ContextRegion":
        from sklearn.linear_model import LogisticRegression

        preferences, pos = self.preferences, int(self.space.vocabulary.pos[members[0]])
        background, density = self._background(pos), WordDensity(preferences, members)
        rows = _spread(np.array(members), preferences.frequency[list(members)], _OWN_CONTEXTS)
        used = MEASURES_OF_KIND[kind]
        weights = np.zeros((len(_GROUPS), len(MEASURES) + 1))
        for group, others in enumerate(background.samples):
            own = describe_contexts(
                preferences, sample_contexts(preferences, rows, adjacent=bool(group)), pos
            )
            if len(own.slot) and len(others.slot):
                points = [
                    density.measure(own, background.slot_chance, own=True),
                    density.measure(others, background.slot_chance),
                ]
                inside = np.repeat([1, 0], [len(part) for part in points])
                model = LogisticRegression(C=0.1, class_weight="balanced", solver="newton-cholesky")
                model.fit(np.vstack(points)[:, used], inside)
                weights[group, [*used, -1]] = *model.coef_[0], model.intercept_[0]
        return ContextRegion(self, members, weights, background.slot_chance)

    def restore(
        self, members: Sequence[int], kind: str, arrays: Mapping[str, Any]
    ) -> "ContextRegion":
        slot_chance = np.zeros(len(self.preferences.columns.slots))
        slot_chance[arrays["slots"]] = arrays["slot_chance"]
        return ContextRegion(self, members, arrays["weights"], slot_chance)

    def _contexts(self, pairs: tuple[tuple[int, int], ...], pos: int) -> Contexts:
        return describe_contexts(self.preferences, pairs, pos)

    def _sample_background(self, pos: int) -> _Background:
        preferences = self.preferences
        rows = np.flatnonzero(self.space.vocabulary.pos == pos)
        # Flattened, so that a handful of very frequent words do not stand for all others.
        drawn = _spread(rows, preferences.frequency[rows] ** 0.75, _OTHER_CONTEXTS)
        samples = [
            describe_contexts(
                preferences, sample_contexts(preferences, drawn, adjacent=bool(group), seed=1), pos
            )
            for group in range(len(_GROUPS))
        ]
        rates = [
            preferences.counts_of(row).slot_totals / preferences.frequency[row]
            for row in drawn.tolist()
        ]
        return _Background(samples, np.mean(rates, axis=0))


class ContextRegion:
    def __init__(
        self, model: ContextModel, members: Sequence[int], weights: Floats, slot_chance: Floats
    ) -> None:
        self._model, self.members = model, list(members)
        self._weights, self._slot_chance = weights, slot_chance
        self._density = WordDensity(model.preferences, members)

    def arrays(self) -> dict[str, Any]:
        slots = np.flatnonzero(self._slot_chance)
        return {"weights": self._weights, "slots": slots, "slot_chance": self._slot_chance[slots]}

    def membership(self, probes: Sequence[UseContexts]) -> Floats:
        return _logistic(self.parts(probes) @ self._model.part_weights)

    def suitability(self, probes: Sequence[UseContexts]) -> Floats:
        """Membership by the dependencies alone, whatever word stands in them."""
        return _logistic(np.sum(self._summed_odds(0, [probe.links for probe in probes]), axis=0))

    def parts(self, probes: Sequence[UseContexts]) -> Floats:
        """A row for each probe, with a column for each of PARTS."""
        model = self._model
        links, pronouns = self._summed_odds(0, [probe.links for probe in probes])
        words, function_words = self._summed_odds(1, [probe.adjacent for probe in probes])
        rows = np.array([probe.row for probe in probes])
        likeness = (model.space.vectors(rows) @ model.space.vectors(self.members).T).max(axis=1)
        topics = model.topic.vectors(self.members).T
        topical = (model.topic.vectors(rows) @ topics).max(axis=1)
        sentence = [
            (model.topic.vectors(p.nearby) @ topics).max(axis=1).sum() / (len(p.nearby) + 1)
            for p in probes
        ]
        roots = np.sqrt(np.maximum([likeness, topical], 0))
        return np.column_stack(
            [
                links,
                pronouns,
                words,
                function_words,
                sentence,
                *roots,
                np.ones(len(rows)),
            ]
        )

    def _summed_odds(self, group: int, lists: list[Sequence[Context]]) -> list[Floats]:
        """For each list of contexts: the log odds of content words, and of the rest."""
        model = self._model
        pos = model.space.vocabulary.pos
        contexts = model.contexts(
            tuple((c.slot_index, c.filler) for contexts in lists for c in contexts),
            int(pos[self.members[0]]),
        )
        weights = self._weights[group]
        odds = self._density.measure(contexts, self._slot_chance) @ weights[:-1] + weights[-1]
        owner = np.repeat(np.arange(len(lists)), [len(pairs) for pairs in lists])
        content = (contexts.filler < len(pos)) & (pos.take(contexts.filler, mode="clip") != PRONOUN)
        # A use's contexts are not independent, so they add up to less than their sum.
        return [
            np.bincount(owner[chosen], odds[chosen], len(lists))
            / np.sqrt(np.maximum(np.bincount(owner[chosen], minlength=len(lists)), 1))
            for chosen in (content, ~content)
        ]


def _logistic(log_odds: Floats) -> Floats:
    """SciPy's `expit`, whose import would take longer than a whole answer."""
    return np.exp(-np.logaddexp(0, -log_odds))


def _spread(rows: Ints, weights: Floats, count: int) -> Ints:
    """`count` of the rows at even steps through their weights."""
    running = np.cumsum(weights)
    return np.asarray(rows[running.searchsorted((np.arange(count) + 0.5) / count * running[-1])])
