"""Gathering one sentence's candidates, and computing all their features."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from semdb.arrays import Floats
from semdb.parsing.targets import Target
from semdb.pretrained.language_model import LanguageModel
from semdb.pretrained.wordnet import WordNet
from semdb.store import state
from semdb.store.connection import Store
from semdb.store.words import Entry
from semdb.substitution.combined.candidates import (
    FROM_CORPUS,
    FROM_EACH,
    Vocabulary,
    from_model,
    from_wordnet,
)
from semdb.substitution.combined.corpus_features import CorpusEvidence, corpus_features
from semdb.substitution.combined.link_features import LinkFeatures, lexicon_features
from semdb.substitution.combined.links import Senses, WordNetLinks
from semdb.substitution.combined.model_features import log_probabilities, model_features
from semdb.substitution.combined.predictions import (
    BESIDE,
    BLANK,
    Prediction,
    is_lower_case,
    predict,
)
from semdb.substitution.counts.lexicon import Lexicon
from semdb.substitution.counts.ranker import CountsRanker
from semdb.substitution.registry import Features
from semdb.substitution.respellings import is_respelling
from semdb.substitution.rewriting import Rewriter
from semdb.substitution.rewriting.dictionary import UNLISTED, listed_lemma, rarity
from semdb.uses.use import Use

_MIDDLING_RARITY, _RARE = 480, 600  # about 16 in a million words, and 1


class Found(NamedTuple):
    """All that is known of one list. Each array and list has the target first."""

    target: Target
    lemmas: list[str]
    entries: list[Entry | None]
    generated: int  # how many candidates were proposed; any others were given
    features: Features
    log_probabilities: Floats
    senses: Senses | None
    chosen_sense: Floats
    corpus: CorpusEvidence
    expression: str | None  # a set phrase that the target is part of


class Extractor:
    def __init__(
        self,
        store: Store,
        model: LanguageModel,
        wordnet: WordNet | None,
        counts: CountsRanker | None,
    ) -> None:
        """`counts` is None for a store without vectors."""
        self.model, self.counts = model, counts
        self.language = state.recorded_language(store) or "en"
        self._tokens = max(state.token_count(store), 1)
        self.links = WordNetLinks(wordnet) if wordnet else None
        self._link_features = LinkFeatures(self.links, model) if self.links else None
        self.vocabulary, self.lexicon = Vocabulary(store, self.links), Lexicon(store)
        self.rewriter = Rewriter(store)

    def predict(self, targets: Sequence[Target]) -> Iterator[Prediction]:
        return predict(self.model, targets, self.language)

    def extract(
        self,
        target: Target,
        use: Use | None,
        prediction: Prediction,
        given: Sequence[str],
        top: int,
    ) -> Found:
        """`given` lemmas are scored beside the proposed ones. `use` is None without a vector."""
        lemma, pos = target.word
        senses = self.links.senses(lemma, pos) if self.links and pos != "propn" else None
        senses = senses if senses and senses.synsets else None
        chosen: Floats = np.empty(0)
        if senses and self._link_features:
            chosen = self._link_features.chooser.by_glosses(senses, target, prediction)
        proposed = self._proposed(target, use, prediction, senses, chosen, max(FROM_EACH, 2 * top))
        lemmas = [lemma, *dict.fromkeys([*proposed, *given])]
        entries = [self.vocabulary.entry(word, pos) for word in lemmas]
        forms = [self.rewriter.form(target, *pair) for pair in zip(lemmas, entries, strict=True)]
        if is_lower_case(target, self.language):
            forms = [form.lower() for form in forms]
        as_pos = [self.links.log_share_of_pos(word, pos) if self.links else 0 for word in lemmas]
        scores = log_probabilities(prediction, lemmas, forms, as_pos)
        commonness, special = self._commonness(lemmas, entries)
        features = model_features(prediction, lemmas, scores, commonness)
        words = {
            target.parses.form_at(t).lemma for t in target.sentence_tokens() if t != target.token
        }
        features["is.in_sentence"] = np.array([word in words for word in lemmas], dtype=float)
        if senses and self._link_features:
            # From the proposed words alone, so that given ones do not change each other's scores.
            fit = scores[:, [BESIDE, BLANK]].mean(axis=1) - commonness
            by_word = dict(zip(proposed, fit[1:].tolist(), strict=False))
            chosen = self._link_features.chooser.by_words(senses, chosen, by_word)
            features |= self._link_features.features(senses, chosen, lemmas, pos)
        features |= lexicon_features(self.lexicon.links(lemma, pos), senses, lemmas)
        corpus = corpus_features(self.counts, use, entries, special, len(proposed))
        features |= corpus.features
        expression = self.links.expression_around(target) if self.links else None
        return Found(
            target,
            lemmas,
            entries,
            len(proposed),
            features,
            scores,
            senses,
            chosen,
            corpus,
            expression,
        )

    def _proposed(
        self,
        target: Target,
        use: Use | None,
        prediction: Prediction,
        senses: Senses | None,
        chosen: Floats,
        count: int,
    ) -> list[str]:
        (lemma, pos), forms = target.word, {target.form.text.casefold()}
        own = self.lexicon.links(lemma, pos)
        relations = {word: {link.relation for link in links} for word, links in own.items()}
        offered = from_model(prediction, self.vocabulary, pos, count)
        if senses:
            offered += from_wordnet(
                senses, senses.shares + chosen, count, rare_too=rarity(lemma) > _RARE
            )
            for word, links in senses.links.items():
                known = {link.relation for link in links}
                relations[word] = relations.get(word, set()) - known or known
        offered += [word for word in own if not (senses and word in senses.links)][:count]
        if use and self.counts:
            neighbors = self.counts.space.stored_neighbors(use.row)[0][:FROM_CORPUS]
            offered += [entry.lemma for entry in self.counts.space.entries(neighbors.tolist())]
        opposites = {
            w for w, kinds in relations.items() if "antonym" in kinds and "synonym" not in kinds
        }
        return [
            word
            for word in dict.fromkeys(offered)
            if word not in opposites
            and not is_respelling(word, lemma, forms)
            and (self.language != "en" or not _is_same_stem(word, lemma, pos))
            and self.rewriter.fits_frame(target, word)
        ]

    def _commonness(self, lemmas: list[str], entries: list[Entry | None]) -> tuple[Floats, Floats]:
        """In powers of ten: how common each word is in general, and how much more so here."""
        frequency = np.array([entry.frequency if entry else 0 for entry in entries])
        here = np.minimum(-100 * np.log10((frequency + 0.1) / self._tokens), UNLISTED)
        general = here
        if self.language == "en":
            general = np.array(
                [
                    max(map(rarity, word.lower().replace("-", " ").split()), default=UNLISTED)
                    for word in lemmas
                ]
            )
        # A word that is seen a few times is common in a small corpus only by luck.
        special = np.maximum(general - here, -100) / 100 * frequency / (frequency + 5)
        return (_MIDDLING_RARITY - general) / 100, special


def _is_same_stem(word: str, target: str, pos: str) -> bool:
    """WordNet lists "bigger" beside "big", "bars" beside "bar", and "slow" beside "slowly"."""
    adverbs = (f"{word}ly", f"{word[:-1]}ily") if pos == "adv" else ()
    return listed_lemma(word, pos) == target or word == f"{target}s" or target in adverbs
