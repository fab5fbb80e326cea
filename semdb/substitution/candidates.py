"""Words that might replace the target."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from rapidfuzz.distance import OSA

from semdb.arrays import Floats, Ints
from semdb.parsing.words import PARTS_OF_SPEECH, Word
from semdb.preferences.table import Preferences
from semdb.spaces.similarity import best_first
from semdb.spaces.space import AlignedSpace
from semdb.store import words
from semdb.store.words import Entry
from semdb.substitution.lexicon_links import LexiconLinks
from semdb.uses.use import Use

# Rarer words of a part of speech are offered only if they are among the target's stored neighbors.
_COMMON_WORDS = 6000
_BY_LIKENESS = 60
_BY_CONTEXT = 25
_FROM_LEXICON = 60
_SPELLING_SWAPS = {frozenset(pair) for pair in ("sz", "sc", "ae", "iy", "ck")}


class Candidates:
    def __init__(
        self, preferences: Preferences, topic: AlignedSpace, lexicon: LexiconLinks | None
    ) -> None:
        self._preferences, self._space = preferences, preferences.space
        self._topic, self._lexicon = topic, lexicon
        self._common = lru_cache(None)(self._common_words)
        self._alike = lru_cache(2000)(self._alike_words)
        self._forms = lru_cache(256)(self._read_forms)
        self._is_other_word = lru_cache(200_000)(self._differs)

    def generate(self, use: Use, at_least: int = 0) -> list[Entry]:
        pos = PARTS_OF_SPEECH.index(use.word.pos)
        close, likeness, always = self._alike(use.word, use.row, max(at_least, _BY_LIKENESS))
        chosen = always
        if use.links:
            inverse = self._preferences.columns.inverse
            expected = np.mean(
                [
                    self._preferences.centroid(c.filler, inverse(c.slot_index), pos)
                    for c in use.links
                ],
                axis=0,
            )
            in_context = likeness + 0.7 * (self._space.vectors(close) @ expected)
            chosen = np.union1d(always, close[best_first(in_context, _BY_CONTEXT)])
        return [
            e
            for e in self._space.entries(chosen.tolist())
            if self._is_other_word(e.lemma, use.word)
        ]

    def _differs(self, lemma: str, target: Entry) -> bool:
        return not is_respelling(lemma, target.lemma, self._forms(target.id))

    def _read_forms(self, word_id: int) -> set[str]:
        return {text.casefold() for text, *_ in words.inflections(self._space.store, word_id)}

    def _common_words(self, pos: str) -> tuple[Ints, Floats, Floats]:
        rows = self._space.rows_with_pos(pos)[:_COMMON_WORDS]
        return rows, self._space.read(rows), self._topic.read(rows)

    def _alike_words(self, word: Entry, row: int, count: int) -> tuple[Ints, Floats, Ints]:
        """A long list of similar words with their likeness, and those to offer in any sentence."""
        rows, vectors, topics = self._common(word.pos)
        topical = topics @ self._topic.vectors([row])[0]
        likeness = vectors @ self._space.vector(row) + 0.4 * topical
        close = best_first(likeness, max(400, count))
        always = [rows[close[:count]], self._space.stored_neighbors(row)[0][:10]]
        if self._lexicon:
            linked = self._rows_of(self._lexicon.links(word.lemma, word.pos), word.pos)
            always.append(linked[best_first(self._space.similarities(row, linked), _FROM_LEXICON)])
        offered = np.unique(np.concatenate(always))
        return (
            rows[close],
            likeness[close],
            offered[self._space.vocabulary.pos[offered] == self._space.vocabulary.pos[row]],
        )

    def _rows_of(self, lemmas: Iterable[str], pos: str) -> Ints:
        entries = (words.exactly(self._space.store, Word(lemma, pos)) for lemma in lemmas)
        rows = self._space.rows([entry.id for entry in entries if entry])
        return np.sort(rows[rows >= 0])


def is_respelling(candidate: str, target: str, target_forms: set[str]) -> bool:
    """Whether the candidate is the target again: "colour", "e-mail", "ran" or "run off"."""
    candidate, target = candidate.casefold(), target.casefold()
    if " " in candidate and " " in target:  # "set off" and "set out" are two verbs
        return candidate == target
    if candidate in target_forms or candidate.split()[0] == target.split()[0]:
        return True
    shorter, longer = sorted(
        ("".join(filter(str.isalnum, word)) for word in (candidate, target)), key=len
    )
    if len(shorter) < 4 or shorter[0] != longer[0]:
        return shorter == longer
    # One letter put in place of another mostly makes another word: "crash", "crush".
    swapped = {frozenset(pair) for pair in zip(shorter, longer, strict=False) if len(set(pair)) > 1}
    if len(shorter) == len(longer) and sorted(shorter) != sorted(longer):
        return OSA.distance(shorter, longer) == 1 and swapped <= _SPELLING_SWAPS
    return OSA.distance(shorter, longer) <= 1 or (len(shorter) > 5 and longer[:-2] == shorter)
