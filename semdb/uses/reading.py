"""Find a target and its contexts in the vocabulary of the default space."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from semdb.errors import SemdbError
from semdb.parsing.targets import Target
from semdb.parsing.words import Form, Word
from semdb.preferences.table import Context, Preferences
from semdb.questions.batches import attempt, sole
from semdb.spaces.columns import ADJACENT_TOKENS, SENTENCE_EDGE, adjacent_slot, spelling_of
from semdb.store import words
from semdb.store.corrections import corrected
from semdb.store.lookup import find_word
from semdb.store.slots import Slot
from semdb.store.words import Entry
from semdb.uses.mentions import Mention, MentionFinder, read_as_note
from semdb.uses.requests import UseRequest
from semdb.uses.use import Use


class UseReader:
    def __init__(self, preferences: Preferences, finder: MentionFinder):
        self.preferences, self._finder = preferences, finder
        self._space, self._store = preferences.space, preferences.space.store
        self._row = lru_cache(100_000)(self._find_row)

    def read(self, requests: Sequence[UseRequest]) -> Iterator[Use | SemdbError]:
        """A use for each request, or what is wrong with it."""
        return (attempt(self.use_in, mention) for mention in self._finder.find(requests))

    def read_one(self, request: UseRequest) -> Use:
        return sole(self.read([request]))

    def use_in(self, mention: Mention) -> Use:
        entry, notes = self._entry(mention)
        return self.use_of(mention.read_as(entry.word), entry, notes)

    def _entry(self, mention: Mention) -> tuple[Entry, list[str]]:
        """The parser's word if it has a vector, else the store's likeliest reading of the form."""
        form, word, request = mention.form, mention.word, mention.request
        parsed = self._exactly(word) if mention.is_as_tagged else None
        if found := parsed or self._space.reading(mention.written, word.pos):
            return found, []
        spellings = form.text, form.text.replace("-", "")
        others = (self._space.reading(text, request.pos) for text in spellings)
        if " " not in request.target.strip() and (found := next(filter(None, others), None)):
            return found, [read_as_note(form, found.word)]
        entry = find_word(self._store, mention.written, word.pos)
        self._space.row(entry)  # raises, and says why there is no vector
        return entry, []

    def _exactly(self, word: Word) -> Entry | None:
        """The word after the user's corrections, if it has a vector."""
        entry = words.exactly(self._store, corrected(self._store, word))
        return entry if entry and self._space.has(entry) else None

    def use_of(self, target: Target, entry: Entry, notes: list[str]) -> Use:
        index = self.preferences.columns.slot_index
        forms = {token: target.parses.form_at(token) for token in target.sentence_tokens()}
        rows = {token: self._row(form) for token, form in forms.items()}
        links = [
            Context(index[slot], rows[link.token], forms[link.token].text)
            for link in target.links
            if (slot := Slot(link.relation, link.direction)) in index and rows[link.token] >= 0
        ]
        # A substitute replaces the particle too, so that is no part of the context.
        particle = target.particle_token()
        sentence = {token: form for token, form in forms.items() if token != particle}
        beside = dict(enumerate(sentence.values(), -list(sentence).index(target.token)))
        offsets = [offset for offset in range(-ADJACENT_TOKENS, ADJACENT_TOKENS + 1) if offset]
        adjacent = [c for n in offsets if (c := self._adjacent(n, beside.get(n))).filler >= 0]
        others = [t for t, form in sentence.items() if rows[t] >= 0 and form.upos != "PRON"]
        others = [token for token in others if token != target.token]
        nearby = np.array([rows[token] for token in others], dtype=np.int64)
        distance = np.abs(np.array(others, dtype=np.int64) - target.token)
        row = self._space.row(entry)
        return Use(
            row, links, adjacent, nearby, target=target, word=entry, distance=distance, notes=notes
        )

    def _adjacent(self, offset: int, form: Form | None) -> Context:
        """Without a form, the sentence's edge. The filler is -1 if the preferences lack it."""
        columns, text = self.preferences.columns, form.text if form else SENTENCE_EDGE
        spelled = columns.spelling_index.get(spelling_of(text), -1)
        filler = self._row(form) if form and form.word() else spelled
        return Context(columns.slot_index[adjacent_slot(offset)], filler, text)

    def _find_row(self, form: Form) -> int:
        entry = (word := form.word()) and (self._exactly(word) or self._space.reading(form.text))
        return self._space.row(entry) if entry else -1
