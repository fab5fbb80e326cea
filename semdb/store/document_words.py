"""How often each word occurs in each document, kept with the segment that indexes it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from semdb.arrays import Ints, Mask, distinct_rows
from semdb.store.connection import Store, as_list
from semdb.store.packing import pack, to_signed, to_unsigned, unpack


class DocumentWords(NamedTuple):
    """In order of document, then word. A long document may go on in the next segment."""

    document: Ints
    word: Ints
    times: Ints

    def only(self, which: Mask) -> "DocumentWords":
        return self if which.all() else DocumentWords(*(column[which] for column in self))


def add_segment(store: Store, segment_id: int, positions: Ints, word_ids: Ints) -> None:
    """Count the tokens at these sorted positions."""
    passages = store.run(
        "SELECT start, document_id FROM passages WHERE start <= ?2"
        " AND start >= (SELECT max(start) FROM passages WHERE start <= ?1) ORDER BY start",
        *positions[[0, -1]].tolist(),
    ).fetchall()
    starts, owners = np.array(passages, dtype=np.int64).T
    document = owners[np.searchsorted(starts, positions, side="right") - 1]
    examples, kind = distinct_rows(document, word_ids)
    counted = DocumentWords(document[examples], word_ids[examples], np.bincount(kind))
    _write(store, segment_id, counted)


def remove_documents(store: Store, ids: Sequence[int]) -> None:
    for segment_id in _segments_of(store, ids):
        counted = _read(store, segment_id)
        _write(store, segment_id, counted.only(~np.isin(counted.document, ids)))


def read(store: Store, ids: Sequence[int]) -> Iterator[DocumentWords]:
    """The counts of these documents, a segment at a time."""
    for segment_id in _segments_of(store, ids):
        counted = _read(store, segment_id)
        yield counted.only(np.isin(counted.document, ids))


def lacks_a_segment(store: Store) -> bool:
    sql = "SELECT 1 FROM segments WHERE id NOT IN (SELECT segment_id FROM document_words)"
    return bool(store.value(sql))


def document_sizes(store: Store) -> Ints:
    """Tokens by document id."""
    ids, tokens = np.array([(0, 0), *store.run("SELECT id, tokens FROM documents")]).T
    return np.bincount(ids, tokens).astype(np.int64)


def _segments_of(store: Store, document_ids: Sequence[int]) -> list[int]:
    return store.column(
        "SELECT segment_id FROM document_words WHERE EXISTS (SELECT 1 FROM json_each(?)"
        " WHERE value BETWEEN first_document_id AND last_document_id)",
        as_list(document_ids),
    )


def _write(store: Store, segment_id: int, counted: DocumentWords) -> None:
    store.run("DELETE FROM document_words WHERE segment_id = ?", segment_id)
    if len(counted.word):
        first, last = counted.document[[0, -1]].tolist()
        blob = pack(
            np.diff(counted.document, prepend=first),
            to_unsigned(np.diff(counted.word, prepend=0)),
            counted.times,
        )
        store.run("INSERT INTO document_words VALUES (?, ?, ?, ?)", segment_id, first, last, blob)


def _read(store: Store, segment_id: int) -> DocumentWords:
    first, blob = store.run(
        "SELECT first_document_id, counts FROM document_words WHERE segment_id = ?", segment_id
    ).fetchone()
    document, word, count = unpack(blob, narrow=True)
    return DocumentWords(
        first + np.cumsum(document), np.cumsum(to_signed(word)), count.astype(np.int64)
    )
