"""Matrices of counts, read from the store.

Rows and columns are ordered by frequency and spelling, never by id, so that they do not depend on
the order in which files were ingested.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, pairwise

import numpy as np
from scipy import sparse

from semdb.arrays import Ints
from semdb.parsing.parses import PARAGRAPH_START, SENTENCE_START
from semdb.parsing.triples import extract_triples
from semdb.parsing.words import PARTS_OF_SPEECH, PRONOUN
from semdb.spaces import contexts
from semdb.spaces.blocks.spill import BlockMatrix
from semdb.spaces.blocks.workers import Workers
from semdb.spaces.budget import workers_for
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
from semdb.spaces.matrices import count_pairs
from semdb.spaces.settings import SpaceSettings, min_count_for
from semdb.store import form_tables, passages, postings, state, triples, words
from semdb.store.slots import NO_SLOT_ID, Slot
from semdb.store.subcorpora import Subcorpus
from semdb.store.vectors import Vocabulary

_MAX_SPELLINGS = 500  # function words and marks that count as contexts; chosen by hand
_TRIPLES_PER_WORD = 3  # rounded up
_SENTENCES_AT_ONCE = 1000  # for paths, which far outnumber tokens


class Counts:
    """Counts over some of the store's documents."""

    def __init__(
        self, corpus: Subcorpus, min_count: int | None = None, workers: Workers | None = None
    ) -> None:
        store, frequency = corpus.store, corpus.frequency
        self._store, self._document_ids, self._corpus = store, corpus.document_ids, corpus
        self.workers = workers or workers_for(store)
        self._typed: dict[int, tuple[BlockMatrix, Columns]] = {}
        self.tokens = corpus.tokens
        self.min_count = min_count or min_count_for(self.tokens)

        entries = words.by_id(store, np.flatnonzero(frequency >= self.min_count).tolist()).values()
        pos_index = PARTS_OF_SPEECH.index
        ordered = sorted(entries, key=lambda e: (-frequency[e.id], e.lemma, pos_index(e.pos)))
        word_id = np.array([entry.id for entry in ordered], dtype=np.int64)
        pos = np.array([pos_index(entry.pos) for entry in ordered], dtype=np.int64)
        self.vocabulary = Vocabulary(word_id, pos, frequency[word_id])
        self.lemmas = [entry.lemma for entry in ordered]
        self._row_of_id = self.vocabulary.row_of_id()
        self._row_of_form = self._rows(form_tables.word_of_form(store))

    def matrix(self, settings: SpaceSettings) -> BlockMatrix:
        """Words by contexts."""
        if settings.contexts == "path":
            pairs, per_token = self._paths(settings), _TRIPLES_PER_WORD**settings.path_length
        elif settings.contexts != "typed":
            pairs, per_token = self._windows(settings), 2 * settings.window
        else:
            matrix, columns = self.typed(settings.window)
            blocks = (_typed_contexts(block, columns, settings.window) for block in matrix)
            return BlockMatrix(blocks, self.workers.folder)
        return self._counted(pairs, per_token, len(self.lemmas))

    def typed(self, adjacent: int = 0) -> tuple[BlockMatrix, Columns]:
        """Counts of each word's fillers by slot, and of the tokens up to `adjacent` places away.

        They reach at least as far as the preferences look, so that one count serves both.
        """
        adjacent = max(adjacent, ADJACENT_TOKENS)
        if adjacent not in self._typed:
            offsets = [offset for offset in range(-adjacent, adjacent + 1) if offset]
            relations = sorted(triples.slots(self._store).values())
            slots = [*map(adjacent_slot, offsets), CONTRAST, *relations]
            columns = Columns(slots, len(self.lemmas), self._spellings)
            pairs = chain(self._dependencies(columns), self._adjacent(columns, offsets))
            per_token = _TRIPLES_PER_WORD + len(offsets)
            self._typed[adjacent] = self._counted(pairs, per_token, columns.size), columns
        return self._typed[adjacent]

    def _counted(self, pairs: Iterator[Pairs], per_token: int, width: int) -> BlockMatrix:
        return count_pairs(pairs, per_token * self.vocabulary.frequency, width, self.workers)

    @cached_property
    def _spellings(self) -> list[str]:
        frequency: Counter[str] = Counter()
        for form_id, text in form_tables.function_forms(self._store):
            frequency[spelling_of(text)] += int(self._corpus.form_frequency[form_id])
        ordered = sorted((+frequency).items(), key=lambda item: (-item[1], item[0]))
        return [SENTENCE_EDGE, *(text for text, _ in ordered[:_MAX_SPELLINGS] if text)]

    def _rows(self, word_ids: Ints) -> Ints:
        return self._row_of_id.take(word_ids, mode="clip")

    def _dependencies(self, columns: Columns) -> Iterator[Pairs]:
        slots = triples.slots(self._store)
        slot_index = np.zeros(max(slots, default=0) + 1, dtype=np.int64)
        slot_index[list(slots)] = [columns.slot_index[slot] for slot in slots.values()]
        is_all = self.tokens == state.token_count(self._store)
        for found in postings.all_postings(self._store, None if is_all else self._corpus.ranges):
            word, filler = self._rows(found.word), self._rows(found.filler)
            wanted = np.flatnonzero((found.slot_id != NO_SLOT_ID) & (word >= 0) & (filler >= 0))
            column = columns.column(slot_index[found.slot_id[wanted]], filler[wanted])
            yield Pairs(word[wanted], column)

    def _adjacent(self, columns: Columns, offsets: list[int]) -> Iterator[Pairs]:
        filler_of_form = self._row_of_form.copy()
        for form_id, text in form_tables.function_forms(self._store):
            filler_of_form[form_id] = columns.spelling_index.get(spelling_of(text), -1)
        edge = columns.spelling_index[SENTENCE_EDGE]
        contrasts = [i for text, i in columns.spelling_index.items() if text in CONTRAST_WORDS]

        def in_slot(slot: Slot, pairs: Pairs) -> Pairs:
            slot_index = np.int64(columns.slot_index[slot])
            return Pairs(pairs.word, columns.column(slot_index, pairs.context))

        for form_ids, flags in passages.read_form_ids(self._store, self._document_ids):
            rows, fillers = self._row_of_form[form_ids], filler_of_form[form_ids]
            for pairs in contexts.pairs_around(rows, np.isin(fillers, contrasts)):
                yield in_slot(CONTRAST, pairs)
            sentence = np.cumsum(flags & SENTENCE_START)
            around = contexts.adjacent_pairs(rows, fillers, sentence, offsets, edge)
            yield from map(in_slot, map(adjacent_slot, offsets), around)

    def _windows(self, settings: SpaceSettings) -> Iterator[Pairs]:
        is_content = np.append(self.vocabulary.pos != PRONOUN, False)
        for form_ids, flags in passages.read_form_ids(self._store, self._document_ids):
            rows, paragraph = self._row_of_form[form_ids], np.cumsum(flags & PARAGRAPH_START)
            if settings.contexts == "content-window":
                content = np.flatnonzero(is_content[rows])
                rows, paragraph = rows[content], paragraph[content]
            yield from contexts.window_pairs(rows, paragraph, settings.window)

    def _paths(self, settings: SpaceSettings) -> Iterator[Pairs]:
        for stored in passages.read_documents(self._store, self._document_ids):
            rows, found = self._rows(stored.word_id), extract_triples(stored.parses)
            starts = np.flatnonzero(stored.parses.flagged(SENTENCE_START))[::_SENTENCES_AT_ONCE]
            for start, stop in pairwise([0, *starts[1:].tolist(), len(rows)]):
                yield from contexts.path_pairs(
                    rows[start:stop],
                    found.part(start, stop),
                    settings.path_length,
                    settings.path_value,
                )


def _typed_contexts(block: sparse.csr_array, columns: Columns, window: int) -> sparse.csr_array:
    """Without the slots that only the preferences have."""
    unwanted = [
        slot == CONTRAST or (slot.direction == ADJACENT and abs(int(slot.relation)) > window)
        for slot in columns.slots
    ]
    block = block.copy()
    block.data[np.array(unwanted)[columns.split(block.indices)[0]]] = 0
    block.eliminate_zeros()
    return block
