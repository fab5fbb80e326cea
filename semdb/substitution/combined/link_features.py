"""Features from WordNet and the user's lexicon, with the target's sense chosen by its sentence."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import numpy as np

from semdb.arrays import Floats, unit_rows
from semdb.pretrained.language_model import LanguageModel
from semdb.pretrained.wordnet import Synset
from semdb.store.lexicon import Relation
from semdb.substitution.combined.links import CLOSE, Senses, WordNetLinks
from semdb.substitution.combined.predictions import BLANK, Prediction
from semdb.substitution.registry import RELATIONS, WORDNET_RELATIONS, Features
from semdb.substitution.rewriting.dictionary import rarity

# What a sense's log odds are made of, chosen by hand: its log share in general English, how well
# its words fit the place, and its gloss's cosines to the sentence and to the expected words.
_PRIOR, _FIT, _GLOSS = 0.7, 0.4, 10
_EXPECTED_WORDS = 50
_HALF_WEIGHT_RARITY = 400  # a word this common, once in ten thousand, counts half in a gloss


class LinkFeatures:
    def __init__(self, links: WordNetLinks, model: LanguageModel) -> None:
        self._links, self._model = links, model
        self._gloss = lru_cache(20_000)(self._gloss_vector)

    def chosen_sense(
        self, senses: Senses, prediction: Prediction, sentence: str, fit: Mapping[str, float]
    ) -> Floats:
        """Each sense's probability here. `fit` says how well some words suit the place."""
        if len(senses.synsets) < 2:
            return senses.shares
        pos, total, weight = senses.synsets[0].pos, *np.zeros((2, len(senses.synsets)))
        for word, value in fit.items():
            for link in senses.links.get(word, ()):
                if link.relation in CLOSE:
                    share = self._links.shares(word, pos).get(link.offset, 0) ** 0.5 / link.rivals
                    total[link.sense] += share * value
                    weight[link.sense] += share
        # A sense with few linked words stays near the mean.
        mean = total.sum() / (weight.sum() or 1)
        of_words = (total + mean) / (weight + 1)
        in_blank = prediction.word_scores[:, BLANK]
        likely = np.argpartition(-in_blank, min(_EXPECTED_WORDS, len(in_blank) - 1))[
            :_EXPECTED_WORDS
        ]
        vectors = [self._model.embedding(self._model.words[index]) for index in likely.tolist()]
        context = unit_rows(np.exp(in_blank[likely] / 2) @ vectors) + self._bag(_words(sentence))
        glosses = np.array([self._gloss(synset) for synset in senses.synsets])
        odds = _PRIOR * np.log(senses.shares) + _FIT * of_words + _GLOSS * (glosses @ context)
        return np.asarray(np.exp(odds - np.logaddexp.reduce(odds)))

    def features(self, senses: Senses, chosen: Floats, lemmas: Sequence[str], pos: str) -> Features:
        """`lemmas[0]` is the target. A link is as strong as its two senses are likely."""
        strength = np.zeros((len(lemmas), len(WORDNET_RELATIONS) + 1, len(senses.synsets)))
        for row, lemma in zip(strength, lemmas, strict=True):
            for link in senses.links.get(lemma, ()):
                share = self._links.shares(lemma, pos).get(link.offset, 0) / link.rivals
                row[WORDNET_RELATIONS.index(link.relation), link.sense] += share**0.5
            row[-1] = [lemma in words for words in senses.definitions]
        features = {}
        for index, name in enumerate((*WORDNET_RELATIONS, "definition")):
            features[f"{name}.here"] = np.sqrt(strength[:, index] @ chosen)
            features[f"{name}.usually"] = np.sqrt(strength[:, index] @ senses.shares)
            features[f"{name}.at_all"] = strength[:, index].any(axis=1).astype(float)
        for measure in ("here", "at_all"):
            features[f"close.{measure}"] = np.max(
                [features[f"{n}.{measure}"] for n in CLOSE], axis=0
            )
        embeddings = np.array([self._model.embedding(lemma) for lemma in lemmas])
        meaning = unit_rows(chosen @ np.array([self._gloss(synset) for synset in senses.synsets]))
        tagged = [self._links.wordnet.tagged(lemma) for lemma in lemmas]
        own, every = (
            np.array([sum(s.uses for s in each if s.pos == pos or anyhow) for each in tagged])
            for anyhow in (False, True)
        )
        counts = np.array([len(self._links.shares(lemma, pos)) for lemma in lemmas])
        return features | {
            "gloss": embeddings @ meaning,
            "antonym.leaning": self._leaning(senses, chosen, embeddings, pos),
            "entry.senses": np.log1p(counts),
            "entry.exists": np.sign(counts).astype(float),
            "entry.uses": np.log1p(own),
            "entry.share_of_pos": np.log((1 + own) / (1 + every)),
        }

    def _leaning(self, senses: Senses, chosen: Floats, embeddings: Floats, pos: str) -> Floats:
        """How much nearer each word is to one of the target's opposites than to the target."""
        leaning = np.zeros(len(embeddings))
        for word, links in senses.links.items():
            if likely := sum(chosen[link.sense] for link in links if link.relation == "antonym"):
                nearer = embeddings @ (self._model.embedding(word) - embeddings[0])
                leaning = np.maximum(leaning, min(likely, 1) ** 0.5 * nearer)
        return leaning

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


def lexicon_features(
    relations: Mapping[str, list[Relation]], senses: Senses | None, lemmas: Sequence[str]
) -> Features:
    """The strength of the user's own links, where WordNet does not have them already."""
    features: Features = {f"own.{name}": np.zeros(len(lemmas)) for name in RELATIONS}
    for index, lemma in enumerate(lemmas):
        known = {link.relation for link in senses.links.get(lemma, ())} if senses else ()
        for link in relations.get(lemma.casefold(), ()):
            if link.relation not in known:
                features[f"own.{link.relation}"][index] = (link.sense * link.other_sense) ** -0.5
    return features
