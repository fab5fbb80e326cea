"""Substitutes for a word in a sentence, best first, by all sources together."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import product

import numpy as np

from semdb.arrays import Floats, Ints, logistic
from semdb.messages import times
from semdb.parsing.targets import Target
from semdb.parsing.words import Word
from semdb.pretrained.wordnet import WORDNET_POS
from semdb.spaces.similarity import best_first
from semdb.store.connection import Store
from semdb.store.corrections import corrected
from semdb.substitution.combined.calibration import fit_features
from semdb.substitution.combined.explanations import reasons_for
from semdb.substitution.combined.extractor import Extractor, Found
from semdb.substitution.combined.reencoding import reencoded_features
from semdb.substitution.counts.explanations import foremost
from semdb.substitution.registry import Features
from semdb.substitution.requests import RankRequest
from semdb.substitution.results import Ranking, Reason
from semdb.substitution.weights import (
    FIT_KIND,
    Weights,
    combined_kind,
    load_weights,
    notes_on_model,
    reencoded_kind,
    weighted_sum,
)
from semdb.substitution.writing import substitute
from semdb.uses.describing import written_links
from semdb.uses.mentions import Mention, read_as_note
from semdb.uses.reading import UseReader

# How many of the best candidates `neural` puts into the sentence. Each takes a pass of the model.
REENCODED = 8


class CombinedRanker:
    def __init__(
        self, store: Store, extractor: Extractor, reader: UseReader | None, notes: Sequence[str]
    ) -> None:
        """`reader` is None for a store without vectors. `notes` go with every answer."""
        self._store, self.extractor, self._reader, self._given_notes = (
            store,
            extractor,
            reader,
            notes,
        )
        self.weights = cache(partial(load_weights, store))

    @cached_property
    def _notes(self) -> list[str]:
        return [*self._given_notes, *notes_on_model(self._store, self.extractor.model.name)]

    def find_all(
        self, mentions: Sequence[Mention], requests: Sequence[RankRequest]
    ) -> Iterator[Found]:
        targets = [mention.read_as(self._word(mention)) for mention in mentions]
        predictions, reader = self.extractor.predict(targets), self._reader
        for target, request, prediction in zip(targets, requests, predictions, strict=True):
            entry, use = self.extractor.vocabulary.entry(*target.word), None
            if reader and entry and reader.preferences.space.has(entry):
                use = reader.use_of(target, entry, [])
            given = [self.lemma_of(name, target) for name in request.candidates or ()]
            yield self.extractor.extract(target, use, prediction, given, request.top)

    def _word(self, mention: Mention) -> Word:
        """The parser's word, unless it is unknown and the form is known as another."""
        word, vocabulary = corrected(self._store, mention.word), self.extractor.vocabulary
        if mention.is_as_tagged and (vocabulary.entry(*word) or vocabulary.is_listed(*word)):
            return word
        may_be_other = not mention.request.pos and " " not in word.lemma
        spellings = mention.written, mention.written.replace("-", "")
        for text, pos in product(spellings, (word.pos, *WORDNET_POS * may_be_other)):
            if lemma := vocabulary.lemma(text, pos):
                return Word(lemma, pos)
        return word

    def lemma_of(self, name: str, target: Target) -> str:
        """What a given candidate stands for. One that is a lemma already stays so."""
        vocabulary, pos, name = self.extractor.vocabulary, target.word.pos, " ".join(name.split())
        is_lemma = vocabulary.is_listed(name, pos) or vocabulary.entry(name, pos)
        return name if is_lemma else vocabulary.lemma(name, pos) or name

    def log_shares(self, found: Found, *, generated: bool) -> Floats:
        """Each word's, among the proposed candidates. So other given ones do not change it.

        Words that someone has chosen are mostly synonyms in some sense, so they have other weights.
        """
        odds = weighted_sum(
            found.features, self._weights_for(found, generated), found.target.word.pos
        )
        proposed = odds[1 : 1 + found.generated] if found.generated else odds[:1]
        return np.asarray(odds - np.logaddexp.reduce(proposed))

    def _weights_for(self, found: Found, generated: bool) -> Weights:
        return self.weights(combined_kind(generated=generated, wordnet=found.senses is not None))

    def fit_features(self, found: Found, gain: Floats | float = 0) -> Features:
        """`gain` is what a second reading adds to each word's log share."""
        shares = (self.log_shares(found, generated=each) + gain for each in (True, False))
        return fit_features(found, *shares)

    def reencoded(self, found: Found, log_shares: Floats, listed: Ints) -> tuple[Ints, Features]:
        """The best of the listed candidates, and their features from a second reading."""
        best = listed[best_first(log_shares[listed], REENCODED)]
        rewrite = partial(self.extractor.rewriter.rewrite, found.target)
        sentences = [rewrite(found.lemmas[i], found.entries[i]) for i in (0, *best.tolist())]
        features = reencoded_features(self.extractor.model, sentences)
        return best, {k: v[1:] for k, v in features.items()} | {
            "again.first_score": log_shares[best]
        }

    def _gain_by_reencoding(
        self, found: Found, log_shares: Floats, listed: Ints, generated: bool
    ) -> Floats:
        """The best candidates share out anew what they had together."""
        best, features = self.reencoded(found, log_shares, listed)
        odds = weighted_sum(
            features, self.weights(reencoded_kind(generated=generated)), found.target.word.pos
        )
        gain, total = np.zeros(len(log_shares)), np.logaddexp.reduce(log_shares[best])
        gain[best] = odds - np.logaddexp.reduce(odds) + total - log_shares[best]
        return gain

    def rank(self, found: Found, mention: Mention, request: RankRequest) -> Ranking:
        target, generated = found.target, request.candidates is None
        names = self.names(found, request.candidates, request.attested)
        listed = np.array(sorted(names), dtype=np.int64)
        odds = self.log_shares(found, generated=generated)
        gain: Floats = np.zeros(len(odds))
        if request.method == "neural" and len(listed) > 1:
            gain = self._gain_by_reencoding(found, odds, listed, generated)
        shares = np.exp(odds + gain - np.logaddexp.reduce(odds[listed], initial=-np.inf))
        fit_odds = weighted_sum(self.fit_features(found, gain), self.weights(FIT_KIND), "")
        fits = logistic(fit_odds)

        substitutes, written = (
            [],
            partial(substitute, self.extractor.rewriter, target, mention.text),
        )
        for i in listed[
            best_first(shares[listed], request.top if generated else len(listed))
        ].tolist():
            reasons = self._reasons(found, i, generated, gain[i]) if request.explain else []
            scored = found.lemmas[i], found.entries[i], shares[i], reasons, fits[i]
            substitutes += [written(name, *scored) for name in names[i]]
        contexts, notes = written_links(target), self._notes_on(found, mention)
        return Ranking(*target.word, target.form.text, request.method, contexts, substitutes, notes)

    def names(
        self, found: Found, given: Sequence[str] | None, attested: bool = False
    ) -> dict[int, list[str]]:
        """The words to list, by their place in `found`, each as it was given or proposed."""
        if given is None:
            offered = range(1, 1 + found.generated)
            return {i: [found.lemmas[i]] for i in offered if found.entries[i] or not attested}
        names = defaultdict(list)
        for name in given:
            names[found.lemmas.index(self.lemma_of(name, found.target), 1)].append(name)
        return names

    def _reasons(self, found: Found, index: int, generated: bool, gain: float) -> list[Reason]:
        reasons = [*reasons_for(self.extractor, found, self._weights_for(found, generated), index)]
        if gain:
            text = (
                f"model: it changes the sentence {'less' if gain > 0 else 'more'} than the others"
            )
            reasons.append(Reason("encoder", text, round(float(gain), 3), source="model"))
        return foremost(reasons)

    def _notes_on(self, found: Found, mention: Mention) -> list[str]:
        word, entry = found.target.word, found.entries[0]
        is_joined = "-" in mention.word.lemma and "-" not in word.lemma
        is_reread = is_joined or word.pos != mention.word.pos
        notes = [read_as_note(mention.form, word)] * is_reread + self._notes
        if found.expression:
            phrase = f"the set phrase {found.expression!r}"
            notes.append(f"{mention.form.text!r} is part of {phrase}, which a change may spoil.")
        if self._reader and found.corpus.found:
            return notes + self._reader.preferences.space.lag_notes
        has = (
            f"has {word.lemma!r} only {times(entry.frequency)}"
            if entry
            else f"lacks {word.lemma!r}"
        )
        cause = f"The corpus {has}" if self._reader else "The store has no vectors"
        return [*notes, f"{cause}, so the answer rests on the language at large."]
