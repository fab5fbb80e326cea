"""The words that the language model, WordNet, the user's lexicon and the corpus each propose."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from semdb.arrays import Floats
from semdb.parsing.words import Word
from semdb.spaces.similarity import best_first
from semdb.store.connection import Store
from semdb.store.lookup import readings
from semdb.store.words import Entry, exactly
from semdb.substitution.combined.links import CLOSE, Senses, WordNetLinks
from semdb.substitution.combined.predictions import BESIDE, Prediction
from semdb.substitution.rewriting.dictionary import UNLISTED, listed_lemma, rarity

# All chosen by hand: how many words each source offers, and a cosine's worth in log probability.
FROM_EACH, FROM_CORPUS, _COSINE_WEIGHT = 40, 15, 10
# Plurals that the dictionary of forms mostly lacks, as in "mitochondria", with their singulars.
_CLASSICAL = (("a", "on"), ("a", "um"), ("i", "us"), ("ae", "a"), ("es", "is"))
_MIN_USES = 3  # of a word that only the corpus's tagger vouches for


class Vocabulary:
    """The words of the corpus and of WordNet, by their spellings."""

    def __init__(self, store: Store, links: WordNetLinks | None) -> None:
        self._store, self._links = store, links
        self.lemma = lru_cache(100_000)(self._lemma)
        self.entry = lru_cache(100_000)(self._entry)

    def _entry(self, lemma: str, pos: str) -> Entry | None:
        return exactly(self._store, Word(lemma, pos))

    def is_listed(self, lemma: str, pos: str) -> bool:
        return bool(self._links and self._links.shares(lemma, pos))

    def _lemma(self, text: str, pos: str) -> str | None:
        """None if neither has the text as this part of speech."""
        if self._links:
            word = text.lower()
            classical = (word[: -len(end)] + one for end, one in _CLASSICAL if word.endswith(end))
            for lemma in (listed_lemma(word, pos), word, *(classical if pos == "noun" else ())):
                if lemma and self.is_listed(lemma, pos):
                    return lemma
        known = (
            entry for entry in readings(self._store, text, pos) if entry.frequency >= _MIN_USES
        )
        return next((entry.lemma for entry in known), None)


def from_model(prediction: Prediction, vocabulary: Vocabulary, pos: str, count: int) -> list[str]:
    scores = prediction.word_scores[:, BESIDE] + _COSINE_WEIGHT * prediction.cosines
    spellings = (prediction.model.words[i] for i in best_first(scores, 3 * count).tolist())
    lemmas = (vocabulary.lemma(spelling, pos) for spelling in spellings)
    return list(islice(_distinct(lemmas), count))


def from_wordnet(senses: Senses, likely: Floats, count: int, *, rare_too: bool) -> list[str]:
    """The words of the `likely` senses first. Few readers know the rare ones."""
    weights = {
        word: max(close)
        for word, links in senses.links.items()
        if (close := [likely[k.sense] / k.rivals**0.5 for k in links if k.relation in CLOSE])
        and (rare_too or all(rarity(part) < UNLISTED for part in word.replace("-", " ").split()))
    }
    return sorted(weights, key=lambda word: (-weights[word], rarity(word), word))[:count]


def _distinct(lemmas: Iterator[str | None]) -> Iterator[str]:
    seen: set[str] = set()
    for lemma in lemmas:
        if lemma and lemma not in seen:
            seen.add(lemma)
            yield lemma
