"""Substitutes for one use, best first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Protocol

import numpy as np

from semdb.arrays import Floats
from semdb.errors import NotBuiltError
from semdb.messages import with_article
from semdb.preferences.table import Preferences
from semdb.spaces.similarity import best_first
from semdb.spaces.space import AlignedSpace
from semdb.store import state
from semdb.store.words import Entry
from semdb.substitution.explanations import explain
from semdb.substitution.extractor import Evidence, FeatureExtractor
from semdb.substitution.inflection import inflect
from semdb.substitution.requests import RankRequest
from semdb.substitution.results import Ranking, Reason, Substitute
from semdb.substitution.weights import current_weights, kind_of_list, weighted_sum
from semdb.uses.describing import caveats, describe
from semdb.uses.use import Use

if TYPE_CHECKING:
    from semdb.substitution.encoder import Encoder

# Slow methods see only this many of the generated candidates.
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
    def __init__(
        self, preferences: Preferences, topic: AlignedSpace, *, use_lexicon: bool = True
    ) -> None:
        self.extractor = FeatureExtractor(preferences, topic, use_lexicon=use_lexicon)
        self.has_lexicon = self.extractor.lexicon is not None
        self._space, self._store = preferences.space, preferences.space.store
        self.weights = current_weights(self._store)
        english = state.recorded_language(self._store) == "en"
        self._inflect = lru_cache(100_000)(partial(inflect, self._store, english=english))

    def rank(self, use: Use, scorer: Scorer, request: RankRequest) -> Ranking:
        """Given candidates all come back as spelled, those without a vector last."""
        given = request.candidates
        spelled = {text: self._space.reading(text, use.word.pos) for text in given or ()}
        if given is None:
            candidates = self.candidates(use, request.top)
        else:
            candidates = sorted({entry for entry in spelled.values() if entry}, key=self._space.row)
        scored = (
            scorer(use, candidates, generated=given is None)
            if candidates
            else Scored([], np.empty(0))
        )

        substitutes = []
        for index in best_first(
            scored.scores, request.top if given is None else len(candidates)
        ).tolist():
            entry, score = scored.candidates[index], float(f"{scored.scores[index]:.5g}")
            reasons = scored.reasons(index) if request.explain else []
            names = (
                [entry.lemma]
                if given is None
                else [text for text in given if spelled[text] == entry]
            )
            substitutes += [
                Substitute(name, self._form(use, entry.lemma, entry), score, reasons)
                for name in names
            ]
        unknown = [text for text in given or () if spelled[text] not in scored.candidates]
        substitutes += [Substitute(text, self._form(use, text, None), None) for text in unknown]

        contexts = [
            describe(self.extractor.preferences, link, use.target.form.text) for link in use.links
        ]
        notes = caveats(self._space, use)
        if unknown:
            pos = with_article(use.word.pos)
            notes.append(f"Too rare or unknown as {pos}, so not scored: {', '.join(unknown)}.")
        return Ranking(
            use.word.lemma,
            use.word.pos,
            use.target.form.text,
            request.method,
            contexts,
            substitutes,
            notes,
        )

    def candidates(self, use: Use, at_least: int = 0) -> list[Entry]:
        return self.extractor.candidates.generate(use, at_least)

    def learned(self, encoder: "Encoder | None" = None) -> Scorer:
        """The default method. A score is the candidate's share of the list."""

        def score(use: Use, candidates: Sequence[Entry], *, generated: bool) -> Scored:
            evidence = self.extractor.evidence(use, candidates)
            if encoder:
                evidence = self.with_encoder(evidence, encoder, generated=generated)
            weights = self.weights_for(generated=generated, neural=encoder is not None)
            odds = self._log_odds(evidence, weights)
            if generated and use.word.pos == "verb":
                odds = _with_light_verbs_held_back(odds, evidence.candidates)
            shares = np.exp(odds - odds.max())
            return Scored(
                evidence.candidates,
                shares / shares.sum(),
                lambda i: explain(self.extractor, evidence, weights, i),
            )

        return score

    def with_encoder(self, evidence: Evidence, encoder: "Encoder", *, generated: bool) -> Evidence:
        use = evidence.use
        if generated:
            evidence = self.extractor.evidence(
                use, self.shortlist(use, evidence.candidates, SHORTLIST)
            )
        own = f"{use.target.form.text} {use.word.lemma.partition(' ')[2]}".strip()
        forms = [own, *(self._form(use, entry.lemma, entry) for entry in evidence.candidates)]
        return replace(evidence, features=evidence.features | encoder.features(use.target, forms))

    def shortlist(self, use: Use, candidates: Sequence[Entry], count: int) -> list[Entry]:
        """The best of the generated candidates by the default method."""
        if not candidates:
            return []
        scores = self.learned()(use, candidates, generated=True).scores
        return [candidates[index] for index in np.sort(best_first(scores, count))]

    def weights_for(self, *, generated: bool, neural: bool) -> dict[str, float]:
        kind = kind_of_list(generated=generated, lexicon=self.has_lexicon, neural=neural)
        if kind not in self.weights:
            raise NotBuiltError(
                f"The store has no ranker weights for {kind} lists. Run `semdb build`."
            )
        return self.weights[kind]

    def _log_odds(self, evidence: Evidence, weights: dict[str, float]) -> Floats:
        return weighted_sum(evidence.features, weights, evidence.use.word.pos, len(evidence.rows))[
            1:
        ]

    def _form(self, use: Use, lemma: str, entry: Entry | None) -> str:
        return self._inflect(lemma, entry, use.word.pos, use.target.form)


def _with_light_verbs_held_back(odds: Floats, candidates: Sequence[Entry]) -> Floats:
    light = np.array([entry.lemma in _LIGHT_VERBS for entry in candidates])
    leaders = np.sort(odds[~light])[-3:]
    return np.where(light, np.minimum(odds, leaders[0] - 0.01), odds) if len(leaders) else odds
