"""Words that might replace the target."""

from functools import lru_cache

import numpy as np

from semdb.arrays import Floats, Ints
from semdb.parsing.words import Word
from semdb.preferences.table import Preferences
from semdb.spaces.similarity import best_first
from semdb.spaces.space import AlignedSpace
from semdb.store import words
from semdb.store.words import Entry
from semdb.substitution.counts.lexicon import Lexicon
from semdb.substitution.respellings import is_respelling
from semdb.uses.use import Use

# All these numbers were chosen by hand.
_COMMON_WORDS = 6000  # of a part of speech; a rarer one must be a neighbor or in the lexicon
_POOL = 400  # of the most similar words, from which the context chooses
_BY_SIMILARITY, _BY_CONTEXT, _FROM_NEIGHBORS, _FROM_LEXICON = 60, 25, 10, 60
# Against 1 for a word's cosine to the target: that in the topic space, and to what is expected.
_TOPIC_WEIGHT, _CONTEXT_WEIGHT = 0.4, 0.7


class Candidates:
    def __init__(self, preferences: Preferences, topic: AlignedSpace, lexicon: Lexicon | None):
        self._preferences, self._space = preferences, preferences.space
        self._topic, self._lexicon = topic, lexicon
        self._common = lru_cache(None)(self._common_words)
        self._similar = lru_cache(2000)(self._similar_words)
        self._forms = lru_cache(256)(self._read_forms)
        self._is_other_word = lru_cache(200_000)(self._differs)

    def generate(self, use: Use, at_least: int = 0) -> list[Entry]:
        pool, similarity, chosen = self._similar(use.word, use.row, max(at_least, _BY_SIMILARITY))
        if use.links:
            pos = self._preferences.pos[use.row]
            expected = np.mean([self._preferences.expected(c, pos) for c in use.links], axis=0)
            in_context = similarity + _CONTEXT_WEIGHT * (self._space.vectors(pool) @ expected)
            chosen = np.union1d(chosen, pool[best_first(in_context, _BY_CONTEXT)])
        entries = self._space.entries(chosen.tolist())
        return [entry for entry in entries if self._is_other_word(entry.lemma, use.word)]

    def _differs(self, lemma: str, target: Entry) -> bool:
        return not is_respelling(lemma, target.lemma, self._forms(target.id))

    def _read_forms(self, word_id: int) -> set[str]:
        return {text.casefold() for text, *_ in words.inflections(self._space.store, word_id)}

    def _common_words(self, pos: str) -> tuple[Ints, Floats, Floats]:
        rows = self._space.rows_with_pos(pos)[:_COMMON_WORDS]
        return rows, self._space.read(rows), self._topic.read(rows)

    def _similar_words(self, word: Entry, row: int, count: int) -> tuple[Ints, Floats, Ints]:
        """The pool of similar words, their similarities, and the words to offer in any sentence."""
        space, pos = self._space, self._preferences.pos
        rows, vectors, topics = self._common(word.pos)
        topical = topics @ self._topic.vectors([row])[0]
        similarity = vectors @ space.vector(row) + _TOPIC_WEIGHT * topical
        pool = best_first(similarity, max(_POOL, count))
        always = np.union1d(rows[pool[:count]], space.stored_neighbors(row)[0][:_FROM_NEIGHBORS])
        if self._lexicon:
            lemmas = self._lexicon.links(word.lemma, word.pos)
            entries = (words.exactly(space.store, Word(lemma, word.pos)) for lemma in lemmas)
            linked = np.sort(space.rows_of(e for e in entries if e and space.has(e)))
            best = best_first(space.similarities(row, linked), _FROM_LEXICON)
            always = np.union1d(always, linked[best])
        return rows[pool], similarity[pool], always[pos[always] == pos[row]]
