"""The text that a question is about. Here it is the whole corpus, which needs no numpy."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import semdb.store
from semdb.store import documents, function_words, lookup, state, triples
from semdb.store.connection import Store
from semdb.store.lookup import Reading
from semdb.store.triples import SlotCounts
from semdb.store.words import Entry

if TYPE_CHECKING:
    from semdb.arrays import Ints


class Scope:
    """Valid for one revision of the store. An `Entry` from it has its frequency in the scope."""

    where: str | None = None
    notes: Sequence[str] = ()  # on the documents that the filter can't judge

    def __init__(self, store: Store) -> None:
        self.store = store
        self.tokens = state.token_count(store)

    def per_million(self, count: int) -> float:
        return round(count / self.tokens * 1e6, 2)

    def readings(self, text: str, pos: str | None = None) -> list[Reading]:
        return lookup.all_readings(self.store, text, pos)

    def meant_word(self, text: str, pos: str | None = None, *, related: bool = False) -> Entry:
        """A word of the corpus, which the scope may lack."""
        return lookup.meant_word(self.store, text, pos, related=related)

    def present(self, word: Entry) -> Entry:
        """The word with its frequency here. It is an error if it has none."""
        return word

    def find_word(self, text: str, pos: str | None = None) -> Entry:
        """For a question that needs a lexeme."""
        word = self.meant_word(text, pos, related=True)
        return self.present(lookup.with_lexeme(self.store, word))

    def hits(self, word: Entry) -> semdb.store.Hits:
        if not word.id:
            return semdb.store.hits_of_forms(
                self.store, self._passage_starts(), self._form_ids(word)
            )
        postings = self.postings(word.id)
        return semdb.store.Hits(postings.position[postings.first_of_token()])

    def _form_ids(self, word: Entry) -> list[int]:
        return [form.id for form in function_words.forms_of(self.store, word.lemma, word.pos)]

    def _passage_starts(self) -> Ints:
        """The first position of each passage."""
        return semdb.store.token_ranges(self.store, documents.counted_ids(self.store))[0]

    def postings(self, word_id: int) -> semdb.store.Postings:
        frequency = self.store.value("SELECT frequency FROM lexemes WHERE id = ?", word_id)
        return semdb.store.postings_of(self.store, word_id).complete(frequency or 0)

    def slot_counts(self, word_id: int, min_count: int = 1) -> SlotCounts:
        return triples.slot_counts(self.store, word_id, min_count)
