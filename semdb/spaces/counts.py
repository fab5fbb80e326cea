"""Matrices of counts, read from the store.

Rows and columns are ordered by frequency and spelling, never by id, so that they do not depend on
the order in which files were ingested.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy import sparse

from semdb.arrays import Ints, within_ranges
from semdb.parsing.parses import PARAGRAPH_START, SENTENCE_START
from semdb.parsing.triples import extract_triples
from semdb.parsing.words import PARTS_OF_SPEECH, PRONOUN
from semdb.spaces import contexts
from semdb.spaces.columns import (
    ADJACENT,
    ADJACENT_TOKENS,
    CONTRAST,
    CONTRAST_WORDS,
    SENTENCE_EDGE,
    Columns,
    adjacent_slot,
    spelling_of,
)
from semdb.spaces.contexts import Pairs
from semdb.spaces.settings import SpaceSettings, min_count_for
from semdb.store import evidence, passages, triples, words
from semdb.store.connection import Store
from semdb.store.slots import NO_SLOT
from semdb.store.vectors import Vocabulary

_MAX_SPELLINGS = 500


class Counts:
    """Counts over some of the store's documents."""

    def __init__(self, store: Store, document_ids: list[int], min_count: int | None = None) -> None:
        self._store, self._document_ids = store, document_ids
        self._typed: dict[int, tuple[sparse.csr_array, Columns]] = {}
        self._forms = words.form_table(store)
        word_of_form = np.zeros(
            max((form[0] for form in self._forms), default=0) + 1, dtype=np.int64
        )
        word_of_form[[form[0] for form in self._forms]] = [form[2] for form in self._forms]
        self._form_frequency = np.zeros(len(word_of_form), dtype=np.int64)
        for form_ids, _ in passages.read_form_ids(store, document_ids):
            self._form_frequency += np.bincount(form_ids, minlength=len(word_of_form))
        self.tokens = int(self._form_frequency.sum())
        self.min_count = min_count or min_count_for(self.tokens)

        frequency = np.bincount(word_of_form, self._form_frequency).astype(np.int64)
        entries = words.by_id(store, np.flatnonzero(frequency >= self.min_count).tolist()).values()
        ordered = sorted(
            (-frequency[e.id], e.lemma, PARTS_OF_SPEECH.index(e.pos), e.id) for e in entries
        )
        word_id, pos = (np.array([row[i] for row in ordered], dtype=np.int64) for i in (3, 2))
        self.vocabulary = Vocabulary(word_id, pos, frequency[word_id])
        self.lemmas = [row[1] for row in ordered]
        self._row_of_id = self.vocabulary.row_of_id()
        self._row_of_form = self._row_of_id.take(word_of_form, mode="clip")

    def matrix(self, settings: SpaceSettings) -> sparse.csr_array:
        if settings.contexts == "typed":
            matrix, columns = self.typed(max(settings.window, ADJACENT_TOKENS))
            unwanted = [
                s == CONTRAST
                or (s.direction == ADJACENT and abs(int(s.relation)) > settings.window)
                for s in columns.slots
            ]
            matrix = matrix.copy()
            matrix.data[np.array(unwanted)[matrix.indices // columns.width]] = 0
            matrix.eliminate_zeros()
            return matrix
        pairs = self._paths(settings) if settings.contexts == "path" else self._windows(settings)
        return contexts.count_pairs(pairs, (len(self.lemmas), len(self.lemmas)))

    def typed(self, adjacent: int) -> tuple[sparse.csr_array, Columns]:
        """Counts of each word's fillers by slot, and of the tokens up to `adjacent` places away."""
        if adjacent not in self._typed:
            offsets = [offset for offset in range(-adjacent, adjacent + 1) if offset]
            slots = [
                *map(adjacent_slot, offsets),
                CONTRAST,
                *sorted(triples.slots(self._store).values()),
            ]
            columns = Columns(slots, len(self.lemmas), self._spellings)
            shape = len(self.lemmas), columns.size
            matrix = contexts.count_pairs(self._dependencies(columns), shape)
            if offsets:
                matrix = matrix + contexts.count_pairs(self._adjacent(columns, offsets), shape)
            self._typed[adjacent] = matrix, columns
        return self._typed[adjacent]

    def forget_matrices(self) -> None:
        self._typed.clear()

    @cached_property
    def _spellings(self) -> list[str]:
        frequency: Counter[str] = Counter()
        for form_id, text, word_id in self._forms:
            if not word_id:
                frequency[spelling_of(text)] += int(self._form_frequency[form_id])
        ordered = sorted((+frequency).items(), key=lambda item: (-item[1], item[0]))
        return [SENTENCE_EDGE, *(text for text, _ in ordered[:_MAX_SPELLINGS] if text)]

    def _rows(self, word_ids: Ints) -> Ints:
        return self._row_of_id.take(word_ids, mode="clip")

    def _dependencies(self, columns: Columns) -> Iterator[Pairs]:
        slots = triples.slots(self._store)
        first_column = np.zeros(max(slots, default=0) + 1, dtype=np.int64)
        first_column[list(slots)] = [columns.slot_index[s] * columns.width for s in slots.values()]
        ranges = passages.token_ranges(self._store, self._document_ids)
        for uses in evidence.all_uses(self._store):
            word, filler = self._rows(uses.word), self._rows(uses.filler)
            wanted = (uses.slot != NO_SLOT) & (word >= 0) & (filler >= 0)
            wanted &= within_ranges(uses.position, *ranges)
            yield Pairs(word[wanted], first_column[uses.slot[wanted]] + filler[wanted])

    def _adjacent(self, columns: Columns, offsets: list[int]) -> Iterator[Pairs]:
        filler_of_form = self._row_of_form.copy()
        for form_id, text, word_id in self._forms:
            if not word_id:
                filler_of_form[form_id] = columns.spelling_index.get(spelling_of(text), -1)
        edge = columns.spelling_index[SENTENCE_EDGE]
        contrasts = [i for text, i in columns.spelling_index.items() if text in CONTRAST_WORDS]
        for form_ids, flags in passages.read_form_ids(self._store, self._document_ids):
            word, sentence = self._row_of_form[form_ids], np.cumsum(flags & SENTENCE_START)
            between = (
                np.isin(filler_of_form[form_ids[1:-1]], contrasts)
                & (word[:-2] >= 0)
                & (word[2:] >= 0)
            )
            sides = word[:-2][between].astype(np.int64), word[2:][between].astype(np.int64)
            for one, other in (sides, sides[::-1]):
                yield Pairs(one, other + columns.slot_index[CONTRAST] * columns.width)
            for offset in offsets:
                filler = contexts.adjacent_tokens(filler_of_form[form_ids], sentence, offset, edge)
                wanted = (word >= 0) & (filler >= 0)
                first_column = columns.slot_index[adjacent_slot(offset)] * columns.width
                yield Pairs(word[wanted], filler[wanted].astype(np.int64) + first_column)

    def _windows(self, settings: SpaceSettings) -> Iterator[Pairs]:
        is_content = np.append(self.vocabulary.pos != PRONOUN, False)
        for form_ids, flags in passages.read_form_ids(self._store, self._document_ids):
            rows, paragraph = self._row_of_form[form_ids], np.cumsum(flags & PARAGRAPH_START)
            if settings.contexts == "content-window":
                rows, paragraph = rows[is_content[rows]], paragraph[is_content[rows]]
            yield from contexts.window_pairs(rows, paragraph, settings.window)

    def _paths(self, settings: SpaceSettings) -> Iterator[Pairs]:
        for stored in passages.read_documents(self._store, self._document_ids):
            rows, found = self._rows(stored.word_id), extract_triples(stored.parses)
            yield from contexts.path_pairs(rows, found, settings.path_length, settings.path_value)
