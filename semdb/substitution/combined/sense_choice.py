"""Choosing a target's sense in WordNet by its sentence."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

import numpy as np

from semdb.arrays import Floats, softmax, unit_rows
from semdb.parsing.targets import Target
from semdb.pretrained.language_model import LanguageModel
from semdb.pretrained.wordnet import Synset
from semdb.spaces.similarity import best_first
from semdb.substitution.combined.links import CLOSE, Senses, WordNetLinks
from semdb.substitution.combined.predictions import BLANK, Prediction
from semdb.substitution.rewriting.dictionary import rarity

# What a sense's log odds are made of, chosen by hand: its log share in general English; its gloss's
# cosines to the sentence and to the expected words; how near the gloss comes to each word that the
# target is tied to; and how well the sense's own words fit the place.
_PRIOR, _GLOSS, _TIED, _FIT = 0.7, 10, 6, 0.4
_EXPECTED_WORDS = 50
_HALF_WEIGHT_RARITY = 400  # a word this common, once in ten thousand, counts half


class SenseChooser:
    def __init__(self, links: WordNetLinks, model: LanguageModel) -> None:
        self._links, self._model = links, model
        self.gloss = lru_cache(20_000)(self._gloss_vector)

    def by_glosses(self, senses: Senses, target: Target, prediction: Prediction) -> Floats:
        """Each sense's probability, after Lesk (1986), with embeddings in place of spellings."""
        if len(senses.synsets) < 2:
            return senses.shares
        in_blank, embedding = prediction.word_scores[:, BLANK], self._model.embedding
        likely = best_first(in_blank, _EXPECTED_WORDS)
        expected = np.exp(in_blank[likely] / 2) @ [embedding(self._model.words[i]) for i in likely]
        others = (
            target.parses.form_at(t).text for t in target.sentence_tokens() if t != target.token
        )
        context = unit_rows(expected) + self._bag(_words(" ".join(others)))
        glosses = np.array([self.gloss(synset) for synset in senses.synsets])
        odds = _PRIOR * np.log(senses.shares) + _GLOSS * (glosses @ context)
        tied = [target.parses.form_at(link.token) for link in target.links]
        if words := [form.lemma.lower() for form in tied if form.upos != "PRON"]:
            vectors = np.array([embedding(word) for word in words])
            for number, synset in enumerate(senses.synsets):
                own = np.array([embedding(word) for word in _words(synset.gloss) or [""]])
                odds[number] += _TIED * ((own @ vectors.T).max(axis=0) ** 2).max()
        return softmax(odds)

    def by_words(self, senses: Senses, so_far: Floats, fit: Mapping[str, float]) -> Floats:
        """The probabilities again, given how well some linked words `fit` the place."""
        pos, total, weight = senses.synsets[0].pos, *np.zeros((2, len(senses.synsets)))
        for word, value in fit.items():
            for link in senses.links.get(word, ()):
                if link.relation in CLOSE:
                    share = self._links.shares(word, pos).get(link.offset, 0) ** 0.5 / link.rivals
                    total[link.sense] += share * value
                    weight[link.sense] += share
        # A sense with few linked words stays near the mean.
        mean = total.sum() / (weight.sum() or 1)
        return softmax(np.log(so_far) + _FIT * (total + mean) / (weight + 1))

    def _gloss_vector(self, synset: Synset) -> Floats:
        above = self._links.wordnet.linked(synset, "hypernym")
        return self._bag(
            _words(" ".join([synset.gloss, *(w for s in (synset, *above) for w in s.lemmas)]))
        )

    def _bag(self, words: Iterable[str]) -> Floats:
        """The direction of some words together, in which common ones count little."""
        total = 0 * self._model.embedding("")
        for word in words:
            total += self._model.embedding(word) / (
                1 + 10 ** ((_HALF_WEIGHT_RARITY - rarity(word)) / 100)
            )
        return unit_rows(total)


def _words(text: str) -> list[str]:
    return re.findall("[a-z]+", text.lower())
