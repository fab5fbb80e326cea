"""Substitutes for one use of a word, best first, and the default way to score them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Protocol

import numpy as np

from semdb.arrays import Floats
from semdb.messages import with_article
from semdb.preferences.table import Preferences
from semdb.pretrained.encoder import Encoder
from semdb.spaces.similarity import best_first
from semdb.spaces.space import AlignedSpace
from semdb.store import state
from semdb.store.lexicon import has_lexicon
from semdb.store.words import Entry
from semdb.substitution.candidates import Candidates
from semdb.substitution.explanations import explain
from semdb.substitution.features.extractor import CandidateFeatures, FeatureExtractor
from semdb.substitution.features.lexicon import Lexicon
from semdb.substitution.features.neural import neural_features
from semdb.substitution.inflection import inflect
from semdb.substitution.requests import RankRequest
from semdb.substitution.results import Ranking, Reason, Substitute
from semdb.substitution.weights import ListKind, load_weights, weighted_sum
from semdb.uses.describing import caveats, describe
from semdb.uses.use import Use

# Slow methods see only this many of the generated candidates. Chosen by hand.
SHORTLIST = 25
# These fit nearly any context, and say too little to be a writer's first choice.
_LIGHT_VERBS = frozenset(["be", "have", "do", "go", "get"])


@dataclass(frozen=True)
class Scored:
    candidates: Sequence[Entry]
    scores: Floats
    reasons: Callable[[int], list[Reason]] = lambda _: []


class Scorer(Protocol):
    def __call__(self, use: Use, candidates: Sequence[Entry], *, generated: bool) -> Scored: ...


class Ranker:
    def __init__(self, preferences: Preferences, topic: AlignedSpace, *, use_lexicon: bool = True):
        self._preferences, self.space = preferences, preferences.space
        store = self.space.store
        self.has_lexicon = use_lexicon and has_lexicon(store)
        lexicon = Lexicon(store) if self.has_lexicon else None
        self.candidates = Candidates(preferences, topic, lexicon).generate
        self._extractor = FeatureExtractor(preferences, topic, lexicon)
        self.weights = cache(partial(load_weights, store))
        english = state.recorded_language(store) == "en"
        self._inflect = lru_cache(100_000)(partial(inflect, store, english=english))

    def rank(self, use: Use, scorer: Scorer, request: RankRequest) -> Ranking:
        """Given candidates all come back as spelled, those without a vector last."""
        word, form, given = use.word, use.target.form.text, request.candidates or ()
        generated = request.candidates is None
        entry_of = {text: self.space.reading(text, word.pos) for text in given}
        known = sorted(set(filter(None, entry_of.values())), key=self.space.row)
        listed = self.candidates(use, request.top) if generated else known
        scored = scorer(use, listed, generated=generated) if listed else Scored([], np.empty(0))

        substitutes = []
        for index in best_first(scored.scores, request.top if generated else len(known)).tolist():
            entry, score = scored.candidates[index], float(f"{scored.scores[index]:.5g}")
            reasons = scored.reasons(index) if request.explain else []
            for name in [text for text in given if entry_of[text] == entry] or [entry.lemma]:
                substitutes.append(Substitute(name, self._form(use, entry), score, reasons))
        notes = caveats(self.space, use)
        if unknown := [text for text in given if entry_of[text] not in scored.candidates]:
            substitutes += [Substitute(text, self._form(use, text), None) for text in unknown]
            pos = with_article(word.pos)
            notes.append(f"Too rare or unknown as {pos}, so not scored: {', '.join(unknown)}.")
        contexts = [describe(self._preferences, link, form) for link in use.links]
        return Ranking(word.lemma, word.pos, form, request.method, contexts, substitutes, notes)

    def learned(self, encoder: Encoder | None = None) -> Scorer:
        """The default method: a softmax over weighted sums of the candidates' features."""

        def score(use: Use, candidates: Sequence[Entry], *, generated: bool) -> Scored:
            weights = self.weights(ListKind(generated, self.has_lexicon, encoder is not None))
            found = self.features(use, candidates, encoder, generated=generated)
            odds = weighted_sum(found.features, weights, use.word.pos)[1:]
            if generated and use.word.pos == "verb":
                odds = _with_light_verbs_held_back(odds, found.candidates)
            shares = np.exp(odds - odds.max())
            reasons = partial(explain, self._extractor, found, weights)
            return Scored(found.candidates, shares / shares.sum(), reasons)

        return score

    def features(
        self, use: Use, candidates: Sequence[Entry], encoder: Encoder | None, *, generated: bool
    ) -> CandidateFeatures:
        """With an encoder, generated candidates are first cut to a shortlist."""
        if encoder is None:
            return self._extractor.extract(use, candidates, {})
        candidates = self.shortlist(use, candidates, SHORTLIST) if generated else candidates
        own = f"{use.target.form.text} {use.word.lemma.partition(' ')[2]}".strip()
        forms = [own, *(self._form(use, entry) for entry in candidates)]
        return self._extractor.extract(use, candidates, neural_features(encoder, use.target, forms))

    def shortlist(self, use: Use, candidates: Sequence[Entry], count: int) -> list[Entry]:
        """The best of the generated candidates by the default method."""
        if not candidates:
            return []
        scores = self.learned()(use, candidates, generated=True).scores
        return [candidates[index] for index in np.sort(best_first(scores, count))]

    def _form(self, use: Use, word: Entry | str) -> str:
        return self._inflect(word, use.word.pos, use.target.form)


def _with_light_verbs_held_back(odds: Floats, candidates: Sequence[Entry]) -> Floats:
    """They come after the three best of the other verbs."""
    light = np.array([entry.lemma in _LIGHT_VERBS for entry in candidates])
    leaders = np.sort(odds[~light])[-3:]
    return np.where(light, np.minimum(odds, leaders[0] - 0.01), odds) if len(leaders) else odds
