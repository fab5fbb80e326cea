"""Stored parses."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from semdb.arrays import Ints, expand_ranges
from semdb.parsing.parses import NO_TOKEN, PARAGRAPH_START, SENTENCE_START, Parses
from semdb.store import state
from semdb.store.connection import Store, as_list
from semdb.store.forms import FormNumbers, load_forms, name_ids, names_by_id
from semdb.store.packing import pack, to_signed, to_unsigned, unpack

_CHUNK_TOKENS = 250_000  # read at once
_PARSES = "SELECT start, parse FROM json_each(?) wanted CROSS JOIN passages ON start = wanted.value"


@dataclass(frozen=True)
class StoredParses:
    """Parses, and for each token what the store knows it by."""

    parses: Parses
    position: Ints
    form_id: Ints
    word_id: Ints  # 0 where the token counts as no word


def write_passages(
    store: Store,
    numbers: FormNumbers,
    keys: Sequence[tuple[int, int]],
    parses: Parses,
    lengths: Ints,
) -> None:
    """Store consecutive passages of the given lengths, each under its (document id, number)."""
    used, form = np.unique(parses.form, return_inverse=True)
    form_ids = np.array(numbers.ids([parses.forms[i] for i in used.tolist()]), dtype=np.int64)[form]
    label_ids = np.array(name_ids(store, "labels", parses.labels), dtype=np.int64)[parses.label]
    distance = to_unsigned(
        np.where(parses.head == NO_TOKEN, 0, parses.head - np.arange(len(parses)))
    )
    columns = np.stack([form_ids, label_ids, distance, parses.flags])
    passages = np.split(columns, np.cumsum(lengths)[:-1], axis=1)
    append_passages(store, zip(keys, passages, strict=True))


def append_passages(store: Store, passages: Iterable[tuple[tuple[int, int], Ints]]) -> None:
    """Each is a (document id, number), and its tokens' forms, labels, distances and flags."""
    position = state.setting(store, "next_position") or 0
    for (document_id, number), columns in passages:
        length, sentences = columns.shape[1], int(np.count_nonzero(columns[-1] & SENTENCE_START))
        store.run(
            "INSERT INTO passages VALUES (?, ?, ?, ?, ?)",
            *(position, document_id, number, length, pack(*columns)),
        )
        store.run(
            "UPDATE documents SET missing_passages = missing_passages - 1,"
            " sentences = sentences + ?, tokens = tokens + ? WHERE id = ?",
            *(sentences, length, document_id),
        )
        position += max(length, 1)
    state.set_setting(store, "next_position", position)


def token_ranges(store: Store, document_ids: Iterable[int]) -> tuple[Ints, Ints]:
    """The start and stop of each passage of the documents, in order of position."""
    rows = store.run(
        "SELECT start, start + tokens FROM passages"
        " WHERE document_id IN (SELECT value FROM json_each(?)) AND tokens ORDER BY start",
        as_list(document_ids),
    ).fetchall()
    ranges = np.array(rows, dtype=np.int64).reshape(-1, 2)
    return ranges[:, 0], ranges[:, 1]


def read_documents(store: Store, document_ids: Iterable[int]) -> Iterator[StoredParses]:
    """The documents' parses in order of position, a bounded chunk at a time."""
    for starts in _chunks(store, document_ids):
        yield read_passages(store, starts)


def read_form_ids(store: Store, document_ids: Iterable[int]) -> Iterator[tuple[Ints, Ints]]:
    """Just the form ids and flags of `read_documents`, which is much quicker."""
    for starts in _chunks(store, document_ids):
        form_id, _, _, flags, _ = _read_columns(store, starts)
        yield form_id, flags


def read_form_positions(store: Store, starts: Ints) -> Iterator[tuple[int, Ints]]:
    """The start and the form ids of each of these passages."""
    for start, blob in store.run(_PARSES, as_list(starts.tolist())):
        yield start, unpack(blob, narrow=True, count=1)[0]


def read_passages(store: Store, starts: Sequence[int]) -> StoredParses:
    return stored_parses(store, *_read_columns(store, starts))


def stored_parses(
    store: Store, form_id: Ints, label: Ints, distance: Ints, flags: Ints, position: Ints
) -> StoredParses:
    """From the packed columns of whole sentences."""
    used, form = np.unique(form_id, return_inverse=True)
    forms, word_ids = load_forms(store, used.tolist())
    names = names_by_id(store, "labels")
    labels = [names.get(number, "") for number in range(max(names) + 1)]
    head = np.where(distance == 0, NO_TOKEN, np.arange(len(form)) + to_signed(distance))
    parses = Parses(forms, labels, form, label, head, flags)
    return StoredParses(parses, position, form_id, np.array(word_ids, dtype=np.int64)[form])


def _chunks(store: Store, document_ids: Iterable[int]) -> list[list[int]]:
    starts, stops = token_ranges(store, document_ids)
    cuts = np.flatnonzero(np.diff(np.cumsum(stops - starts) // _CHUNK_TOKENS)) + 1
    return [chunk.tolist() for chunk in np.split(starts, cuts) if len(chunk)]


def _read_columns(store: Store, starts: Sequence[int]) -> list[Ints]:
    passages = [unpack(blob) for _, blob in store.run(_PARSES, as_list(starts))]
    for *_, flags in passages:
        flags[0] |= PARAGRAPH_START  # so that no window reaches into another document
    first = np.array(starts, dtype=np.int64)
    lengths = np.array([len(columns[0]) for columns in passages], dtype=np.int64)
    _, position = expand_ranges(first, first + lengths)
    return [*map(np.concatenate, zip(*passages, strict=True)), position]
