"""Verifying the file, and everything that is counted from its parses.

A second table of counts would not fit in memory, and the file may be read-only. So each word gets
a fingerprint, the sum of a 64-bit hash of each of its triples, once from the parses and once from
the table.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from semdb.arrays import Ints
from semdb.errors import StoreError
from semdb.parsing.parses import SENTENCE_START
from semdb.progress import Progress
from semdb.questions.result import Result
from semdb.store import document_words, documents, passages, postings, state
from semdb.store.checking_builds import build_problems
from semdb.store.connection import Store
from semdb.store.counting import postings_in
from semdb.store.forms import names_by_id
from semdb.store.packing import LARGEST_ID
from semdb.store.sentences import SentenceFinder

_ROWS_AT_ONCE = 200_000


@dataclass(frozen=True)
class CheckReport(Result):
    ok: bool
    documents: int
    tokens: int
    problems: list[str]
    notes: list[str] = field(default_factory=list)


def check(store: Store, progress: Progress) -> CheckReport:
    progress.stage("Checking the file")
    if problems := list(_file_problems(store)):
        return CheckReport(False, 0, 0, problems)
    totals = documents.totals(store)
    progress.stage("Recounting", totals.tokens)
    try:
        problems = [*_count_problems(store, progress), *build_problems(store)]
    except (StoreError, IndexError, ValueError) as error:
        problems = [f"The stored parses or their index can't be read: {error}"]
    waiting = documents.totals(store, counted=False).documents
    note = f"An ingest has not finished {waiting:,} documents. Run it again to complete them."
    notes = [note] if waiting else []
    return CheckReport(not problems, totals.documents, totals.tokens, problems, notes)


def _file_problems(store: Store) -> Iterator[str]:
    yield from (f"SQLite: {m}" for m in store.column("PRAGMA integrity_check(10)") if m != "ok")
    for table in sorted(set(store.column("PRAGMA main.foreign_key_check"))):
        yield f"Rows of {table} refer to rows that are missing."
    for name in store.column(
        "SELECT name FROM documents d WHERE (counted AND missing_passages) OR tokens !="
        " (SELECT total(tokens) FROM passages WHERE document_id = d.id) LIMIT 10"
    ):
        yield f"Part of the document {name!r} is missing."


class _Sums:
    """A wrapping 64-bit sum for each id."""

    def __init__(self) -> None:
        self._sums = np.zeros(0, dtype=np.uint64)

    def add(self, ids: Ints, *columns: Ints, times: Ints | None = None) -> None:
        values = _hashed(len(ids), columns)
        self._make_room(int(ids.max(initial=0)) + 1)
        np.add.at(self._sums, ids, values if times is None else values * times.astype(np.uint64))

    def differing(self, other: "_Sums") -> Ints:
        self._make_room(len(other._sums))
        other._make_room(len(self._sums))
        return np.flatnonzero(self._sums != other._sums)

    def _make_room(self, size: int) -> None:
        if size > LARGEST_ID:
            raise ValueError(f"the id {size - 1} is out of range")
        self._sums = np.pad(self._sums, (0, max(size - len(self._sums), 0)))


def _hashed(length: int, columns: tuple[Ints, ...]) -> NDArray[np.uint64]:
    value = np.ones(length, dtype=np.uint64)
    for column in columns:
        value += column.astype(np.uint64)
        for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):  # SplitMix64's mixer
            value = (value ^ (value >> np.uint64(30))) * np.uint64(multiplier)
    return value


def _count_problems(store: Store, progress: Progress) -> Iterator[str]:
    relations = {name: number for number, name in names_by_id(store, "relations").items()}
    forms, words, triples, index, by_document = (_Sums() for _ in range(5))
    finder, counted = SentenceFinder(store), documents.counted_ids(store)
    tokens = sentences = 0
    for stored in passages.read_documents(store, counted):
        found = postings_in(stored, lambda names: [relations.get(name, -1) for name in names])
        forms.add(stored.form_id)
        is_word = stored.word_id != 0
        words.add(stored.word_id[is_word])
        by_document.add(stored.word_id[is_word], finder.document_ids(stored.position[is_word]))
        triples.add(*found.head_triples())
        index.add(*found)
        tokens += len(stored.parses)
        sentences += int(stored.parses.flagged(SENTENCE_START).sum())
        progress.advance(len(stored.parses), len(stored.parses))

    totals = documents.totals(store)
    if (totals.sentences, totals.tokens, state.token_count(store)) != (sentences, tokens, tokens):
        yield f"The totals differ from the {sentences:,} sentences and {tokens:,} tokens found."
    indexed, kept_by_document = _Sums(), _Sums()
    for part in document_words.read(store, counted):
        kept_by_document.add(part.word, part.document, times=part.times)
    for found in postings.all_postings(store):
        indexed.add(*found)
    text = "SELECT text FROM forms WHERE id = ?"
    lemma = "SELECT lemma FROM lexemes WHERE id = ?"
    for what, recounted, kept, name_sql in (
        ("frequencies of forms", forms, _table(store, "id, frequency FROM forms"), text),
        ("frequencies of words", words, _table(store, "id, frequency FROM lexemes"), lemma),
        ("frequencies by document", by_document, kept_by_document, lemma),
        ("triple counts", triples, _table(store, "* FROM triple_counts"), lemma),
        ("ways from triples to sentences", index, indexed, lemma),
    ):
        if len(wrong := recounted.differing(kept)):
            names = ", ".join(repr(store.value(name_sql, i)) for i in wrong[:5].tolist())
            yield f"The {what} differ from the parses for {len(wrong):,}, such as {names}."
    if store.value("SELECT 1 FROM triple_counts WHERE count <= 0"):
        yield "Some triples have a count of zero or less."


def _table(store: Store, columns_and_table: str) -> _Sums:
    """Sums of rows that have an id first and a count last."""
    sums, cursor = _Sums(), store.run(f"SELECT {columns_and_table}")
    while rows := cursor.fetchmany(_ROWS_AT_ONCE):
        ids, *columns, counts = np.array(rows, dtype=np.int64).T
        sums.add(ids, *columns, times=counts)
    return sums
