"""Substitutes for one use of a word, best first, by the corpus's counts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Protocol

import numpy as np

from semdb.arrays import Floats, softmax
from semdb.messages import with_article
from semdb.preferences.table import Preferences
from semdb.spaces.similarity import best_first
from semdb.spaces.space import AlignedSpace
from semdb.store.lexicon import has_lexicon
from semdb.store.words import Entry
from semdb.substitution.counts.candidates import Candidates
from semdb.substitution.counts.explanations import explain
from semdb.substitution.counts.extractor import FeatureExtractor
from semdb.substitution.counts.lexicon import Lexicon
from semdb.substitution.requests import RankRequest
from semdb.substitution.results import Ranking, Reason
from semdb.substitution.rewriting import Rewriter
from semdb.substitution.weights import counts_kind, load_weights, weighted_sum
from semdb.substitution.writing import substitute
from semdb.uses.describing import caveats, describe
from semdb.uses.use import Use

# Slow methods see only this many of the generated candidates. Chosen by hand.
SHORTLIST = 25
# These fit nearly any context, and say too little to be a writer's first choice.
LIGHT_VERBS = frozenset(["be", "have", "do", "go", "get"])


@dataclass(frozen=True)
class Scored:
    candidates: Sequence[Entry]
    scores: Floats
    reasons: Callable[[int], list[Reason]] = lambda _: []


class Scorer(Protocol):
    def __call__(self, use: Use, candidates: Sequence[Entry], *, generated: bool) -> Scored: ...


class CountsRanker:
    def __init__(self, preferences: Preferences, topic: AlignedSpace, *, use_lexicon: bool = True):
        self._preferences, self.space = preferences, preferences.space
        store = self.space.store
        self.has_lexicon = use_lexicon and has_lexicon(store)
        lexicon = Lexicon(store) if self.has_lexicon else None
        self.candidates = Candidates(preferences, topic, lexicon).generate
        self.extractor = FeatureExtractor(preferences, topic, lexicon)
        self.features = self.extractor.extract
        self.weights = cache(partial(load_weights, store))
        self._rewriter = Rewriter(store)

    def rank(
        self, use: Use, scorer: Scorer, request: RankRequest, text: str | None = None
    ) -> Ranking:
        """Given candidates all come back as spelled, those without a vector last.

        `text` is the sentence as it was typed.
        """
        word, form, given = use.word, use.target.form.text, request.candidates or ()
        generated = request.candidates is None
        entry_of = {name: self.space.reading(name, word.pos) for name in given}
        known = sorted(set(filter(None, entry_of.values())), key=self.space.row)
        listed = self.candidates(use, request.top) if generated else known
        scored = scorer(use, listed, generated=generated) if listed else Scored([], np.empty(0))

        substitutes, written = [], partial(substitute, self._rewriter, use.target, text)
        for index in best_first(scored.scores, request.top if generated else len(known)).tolist():
            entry, score = scored.candidates[index], scored.scores[index]
            reasons = scored.reasons(index) if request.explain else []
            for name in [name for name in given if entry_of[name] == entry] or [entry.lemma]:
                substitutes.append(written(name, entry.lemma, entry, score, reasons))
        notes = caveats(self.space, use)
        if unknown := [name for name in given if entry_of[name] not in scored.candidates]:
            substitutes += [written(name, name, None, None, []) for name in unknown]
            pos = with_article(word.pos)
            notes.append(f"Too rare or unknown as {pos}, so not scored: {', '.join(unknown)}.")
        contexts = [describe(self._preferences, link, form) for link in use.links]
        return Ranking(word.lemma, word.pos, form, request.method, contexts, substitutes, notes)

    def score(self, use: Use, candidates: Sequence[Entry], *, generated: bool) -> Scored:
        """A softmax over weighted sums of the candidates' features."""
        weights = self.weights(counts_kind(generated=generated, lexicon=self.has_lexicon))
        found = self.features(use, candidates)
        odds = weighted_sum(found.features, weights, use.word.pos)[1:]
        if generated and use.word.pos == "verb":
            odds = _with_light_verbs_held_back(odds, candidates)
        reasons = partial(explain, self.extractor, found, weights)
        return Scored(candidates, softmax(odds), reasons)

    def shortlist(self, use: Use, candidates: Sequence[Entry], count: int) -> list[Entry]:
        """The best of the generated candidates by this ranker."""
        if not candidates:
            return []
        scores = self.score(use, candidates, generated=True).scores
        return [candidates[index] for index in np.sort(best_first(scores, count))]


def _with_light_verbs_held_back(odds: Floats, candidates: Sequence[Entry]) -> Floats:
    """They come after the three best of the other verbs."""
    light = np.array([entry.lemma in LIGHT_VERBS for entry in candidates])
    leaders = np.sort(odds[~light])[-3:]
    return np.where(light, np.minimum(odds, leaders[0] - 0.01), odds) if len(leaders) else odds
