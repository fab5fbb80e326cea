"""Some of the documents, with counts of their own."""

from functools import cached_property

import numpy as np

from semdb.arrays import Ints, rows_of, within_ranges
from semdb.errors import WordError
from semdb.messages import times
from semdb.store import document_words, documents, passages, postings, words
from semdb.store.connection import Store
from semdb.store.hits import form_frequencies
from semdb.store.lookup import Reading
from semdb.store.postings import Postings
from semdb.store.scope import Scope
from semdb.store.selection import choose_documents
from semdb.store.triples import SlotCounts
from semdb.store.words import Entry


class Subcorpus(Scope):
    """Without a filter, it has every document. `ids` are for a caller that has chosen them."""

    def __init__(self, store: Store, where: str | None, ids: list[int] | None = None) -> None:
        self.store, self.where = store, where
        if not ids and where is not None:
            ids, self.notes = choose_documents(store, where)
        self.document_ids = ids or documents.counted_ids(store)
        starts, stops = passages.token_ranges(store, self.document_ids)
        self._starts = starts
        self.passages, self.tokens = len(starts), int((stops - starts).sum())
        # Passages that touch make one range, since fewer are quicker to search.
        touching = np.flatnonzero(starts[1:] == stops[:-1])
        self.ranges = np.delete(starts, touching + 1), np.delete(stops, touching)

    @cached_property
    def frequency(self) -> Ints:
        """By word id."""
        if document_words.lacks_a_segment(self.store):
            raise postings.damaged_index()
        frequency = np.zeros(words.last_id(self.store) + 1, dtype=np.int64)
        for counted in document_words.read(self.store, self.document_ids):
            np.add.at(frequency, counted.word, counted.times)
        return frequency

    @cached_property
    def form_frequency(self) -> Ints:
        """By form id. It takes a pass over the text."""
        return form_frequencies(self.store, self._starts)

    def _passage_starts(self) -> Ints:
        return self._starts

    def _here(self, word: Entry) -> Entry:
        if word.id:
            return word._replace(frequency=int(self.frequency[word.id]))
        if self.where is None:
            return word
        return word._replace(frequency=int(self.form_frequency[self._form_ids(word)].sum()))

    def readings(self, text: str, pos: str | None = None) -> list[Reading]:
        if self.where is None:
            return super().readings(text, pos)
        found = []
        for whole in super().readings(text, pos):
            word, forms = self._here(whole.word), whole.form_ids
            uses = word.frequency
            if uses and forms is not None:
                uses = int(self.form_frequency[forms].sum())
            if uses:
                found.append(Reading(word, uses, whole.weight * uses / whole.uses, forms))
        return found

    def meant_word(self, text: str, pos: str | None = None, *, related: bool = False) -> Entry:
        """The subcorpus decides between a lemma's parts of speech, but never between lemmas."""
        word = super().meant_word(text, pos, related=related)
        if pos or not word.id:
            return word
        namesakes = [r for r in self.readings(text) if r.word.id and r.word.lemma == word.lemma]
        return max(namesakes, key=lambda reading: reading.weight).word if namesakes else word

    def present(self, word: Entry) -> Entry:
        if not (here := self._here(word)).frequency:
            raise WordError(
                f"{word.lemma!r} ({word.pos}) does not occur where {self.where}, though it occurs"
                f" {times(word.frequency)} elsewhere. Try a wider filter."
                + "".join(f" {note}" for note in self.notes)
            )
        return here

    def postings(self, word_id: int) -> Postings:
        found = postings.postings_of(self.store, word_id, self._segments)
        inside = within_ranges(found.position, *self.ranges)
        return found.only(inside).complete(int(self.frequency[word_id]))

    @cached_property
    def _segments(self) -> list[int]:
        return postings.segments_within(self.store, self.ranges)

    def slot_counts(self, word_id: int, min_count: int = 1) -> SlotCounts:
        keys, counts = np.unique(self.postings(word_id).context_keys(), return_counts=True)
        slot_id, filler = postings.split_context_keys(keys)
        totals = np.bincount(slot_id, counts).astype(np.int64)
        columns = slot_id, filler, counts, self.frequency[filler]
        return SlotCounts(
            dict(rows_of(np.flatnonzero(totals), totals[totals > 0])),
            list(rows_of(*(column[counts >= min_count] for column in columns))),
        )
