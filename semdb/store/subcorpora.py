"""Some of the documents, with counts of their own."""

from functools import cached_property

import numpy as np

from semdb.arrays import Ints, distinct_rows, rows_of, within_ranges
from semdb.errors import WordError
from semdb.results.text import times
from semdb.store import document_words, documents, evidence, passages, words
from semdb.store.connection import Store
from semdb.store.evidence import Uses
from semdb.store.scope import Scope
from semdb.store.selection import select_documents
from semdb.store.slots import NO_SLOT
from semdb.store.triples import SlotCounts
from semdb.store.words import Entry


class Subcorpus(Scope):
    """Without a filter, it has every document. `ids` are for a caller that has chosen them."""

    def __init__(self, store: Store, where: str | None, ids: list[int] | None = None) -> None:
        self.store, self.where = store, where
        self.document_ids = ids or (
            documents.counted_ids(store) if where is None else select_documents(store, where)
        )
        starts, stops = passages.token_ranges(store, self.document_ids)
        self.passages, self.tokens = len(starts), int((stops - starts).sum())
        # Passages that touch make one range, since fewer are quicker to search.
        touching = np.flatnonzero(starts[1:] == stops[:-1])
        self.ranges = np.delete(starts, touching + 1), np.delete(stops, touching)

    @cached_property
    def frequency(self) -> Ints:
        """By word id."""
        frequency = np.zeros(words.last_id(self.store) + 1, dtype=np.int64)
        for counted in document_words.read(self.store, self.document_ids):
            np.add.at(frequency, counted.word, counted.times)
        return frequency

    def _here(self, word: Entry) -> Entry:
        return word._replace(frequency=int(self.frequency[word.id]))

    def readings(self, text: str, pos: str | None = None) -> list[Entry]:
        return [word for word in map(self._here, super().readings(text, pos)) if word.frequency]

    def meant_word(self, text: str, pos: str | None = None) -> Entry:
        """The subcorpus decides between parts of speech, but never between lemmas."""
        word = super().meant_word(text, pos)
        if pos:
            return word
        namesakes = [w for w in self.readings(text) if w.lemma.lower() == word.lemma.lower()]
        return max(namesakes, key=lambda entry: entry.frequency, default=word)

    def find_word(self, text: str, pos: str | None = None) -> Entry:
        return self.present(self.meant_word(text, pos))

    def present(self, word: Entry) -> Entry:
        if not self.frequency[word.id]:
            raise WordError(
                f"{word.lemma!r} ({word.pos}) does not occur where {self.where}, though it occurs"
                f" {times(word.frequency)} elsewhere. Try a wider filter."
            )
        return self._here(word)

    def uses(self, word_id: int) -> Uses:
        uses = evidence.uses_of(self.store, word_id, self._segments)
        return uses.only(within_ranges(uses.position, *self.ranges))

    @cached_property
    def _segments(self) -> list[int]:
        return evidence.segments_within(self.store, self.ranges)

    def slot_counts(self, word_id: int, min_count: int = 1) -> SlotCounts:
        uses = self.uses(word_id)
        uses = uses.only(uses.slot != NO_SLOT)
        totals = np.bincount(uses.slot)
        examples, kind = distinct_rows(uses.slot, uses.filler)
        counts = np.bincount(kind)
        examples, counts = examples[counts >= min_count], counts[counts >= min_count]
        slot, filler = uses.slot[examples], uses.filler[examples]
        return SlotCounts(
            dict(rows_of(np.flatnonzero(totals), totals[totals > 0])),
            list(rows_of(slot, filler, counts, self.frequency[filler])),
        )
