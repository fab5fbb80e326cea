"""Substitutes for one use, best first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Protocol

import numpy as np

from semdb.arrays import Floats
from semdb.errors import NotBuiltError
from semdb.messages import times, with_article
from semdb.parsing.words import PRONOUN
from semdb.spaces.catalog import lag_notes
from semdb.spaces.similarity import best_first
from semdb.store import state
from semdb.store.lookup import readings
from semdb.store.words import Entry
from semdb.substitution.explanations import describe, explain
from semdb.substitution.extractor import Evidence, FeatureExtractor
from semdb.substitution.inflection import inflect
from semdb.substitution.requests import RankOptions
from semdb.substitution.results import Ranking, Reason, Substitute
from semdb.substitution.weights import current_weights, kind_of_list, weighted_sum
from semdb.uses.reading import Use

if TYPE_CHECKING:
    from semdb.substitution.encoder import Encoder

# Slow methods see only this many of the generated candidates.
SHORTLIST = 25
_FEW_USES = 30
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
    def __init__(self, extractor: FeatureExtractor) -> None:
        self.extractor = extractor
        self._space, self._store = extractor.space, extractor.space.store
        self.weights = current_weights(self._store)
        english = state.recorded_language(self._store) == "en"
        self._lag = lag_notes(self._store, self._space.stored)
        self._inflect = lru_cache(100_000)(partial(inflect, self._store, english=english))
        self._known: dict[tuple[str, str], Entry | None] = {}

    def rank(
        self, use: Use, given: Sequence[str] | None, scorer: Scorer, options: RankOptions
    ) -> Ranking:
        """Given candidates all come back as spelled, those without a vector last."""
        spelled = {text: self.entry(text, use.word.pos) for text in given or ()}
        if given is None:
            candidates = self.extractor.candidates.generate(use, options.top)
        else:
            candidates = sorted({entry for entry in spelled.values() if entry}, key=self._space.row)
        scored = (
            scorer(use, candidates, generated=given is None)
            if candidates
            else Scored([], np.empty(0))
        )

        substitutes = []
        for index in best_first(
            scored.scores, options.top if given is None else len(candidates)
        ).tolist():
            entry, score = scored.candidates[index], float(f"{scored.scores[index]:.5g}")
            reasons = scored.reasons(index) if options.explain else []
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
        notes = self.notes(use, unknown)
        return Ranking(
            use.word.lemma,
            use.word.pos,
            use.target.form.text,
            options.method,
            contexts,
            substitutes,
            notes,
        )

    def entry(self, text: str, pos: str) -> Entry | None:
        """The word with a vector that a candidate stands for."""
        if (text, pos) not in self._known:
            usable = (
                e for e in readings(self._store, text, pos) if self._space.rows([e.id])[0] >= 0
            )
            self._known[text, pos] = next(usable, None)
        return self._known[text, pos]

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
        kind = kind_of_list(
            generated=generated, lexicon=self.extractor.lexicon is not None, neural=neural
        )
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

    def notes(self, use: Use, unknown: Sequence[str] = ()) -> list[str]:
        """What a reader should know before trusting an answer about this use."""
        notes = [*use.notes, *self._lag]
        if use.word.frequency < _FEW_USES:
            notes.append(
                f"The corpus has {use.word.lemma!r} only {times(use.word.frequency)},"
                " which is too little to be sure of."
            )
        if not any(self._space.vocabulary.pos[link.filler] != PRONOUN for link in use.links):
            notes.append(
                f"The sentence says little about {use.target.form.text!r}: it ties it to no content"
                " word that the corpus knows. The answer reflects the word's usual meaning."
            )
        if unknown:
            notes.append(
                f"Too rare or unknown as {with_article(use.word.pos)}, so not scored:"
                f" {', '.join(unknown)}."
            )
        return notes


def _with_light_verbs_held_back(odds: Floats, candidates: Sequence[Entry]) -> Floats:
    light = np.array([entry.lemma in _LIGHT_VERBS for entry in candidates])
    leaders = np.sort(odds[~light])[-3:]
    return np.where(light, np.minimum(odds, leaders[0] - 0.01), odds) if len(leaders) else odds
