"""The inverted index, from a word to its tokens and their triples. Its table is `evidence`."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from semdb.arrays import Ints, Mask, within_ranges
from semdb.errors import StoreError
from semdb.store import document_words
from semdb.store.connection import Store, as_list
from semdb.store.failures import damaged
from semdb.store.packing import pack, to_signed, to_unsigned, unpack
from semdb.store.slots import NO_SLOT_ID, relation_id_of

_FILLER_BITS = 32
# Chosen by hand. They change speed and size, and no answer.
_PAGE_ENTRIES, _PAGES_AT_ONCE = 4096, 64
_SMALL_SEGMENT_TOKENS, _MOST_SMALL_SEGMENTS = 50_000, 16


class Postings(NamedTuple):
    """One entry for each triple that a token takes part in, or else one with NO_SLOT_ID."""

    word: Ints
    position: Ints
    slot_id: Ints
    filler: Ints
    clarity: Ints  # of the token's sentence

    def first_of_token(self) -> Mask:
        first = np.ones(len(self.position), dtype=bool)
        first[1:] = self.position[1:] != self.position[:-1]
        return first

    def token_bounds(self) -> Ints:
        """Where each token's entries start, and where the last one's stop."""
        return np.append(np.flatnonzero(self.first_of_token()), len(self.position))

    def head_triples(self) -> Ints:
        """Each triple once, from its head's entry: rows of heads, relation ids and dependents."""
        is_head = (self.slot_id != NO_SLOT_ID) & (self.slot_id % 2 == 0)
        relation_id = relation_id_of(self.slot_id[is_head])
        return np.stack([self.word[is_head], relation_id, self.filler[is_head]])

    def context_keys(self) -> Ints:
        """The slot and filler of each triple as one number, which `split_context_keys` undoes."""
        keys = self.slot_id.astype(np.int64) << _FILLER_BITS | self.filler
        return np.asarray(keys[self.slot_id != NO_SLOT_ID])

    def complete(self, frequency: int) -> "Postings":
        """A word's postings, checked against its frequency."""
        if np.count_nonzero(self.first_of_token()) != frequency:
            raise damaged_index()
        return self

    def only(self, which: Mask | Ints | slice) -> "Postings":
        return Postings(*(column[which] for column in self))

    @classmethod
    def unrelated(cls, positions: Ints) -> "Postings":
        """For tokens that the index lacks. Their clarity is not known."""
        zeros = np.zeros(len(positions), dtype=np.int32)
        return cls(zeros, positions, zeros + NO_SLOT_ID, zeros, zeros)

    @classmethod
    def joined(cls, parts: Sequence["Postings"]) -> "Postings":
        nothing = cls(*[np.empty(0, dtype=np.int32)] * 5)
        return cls(*map(np.concatenate, zip(nothing, *parts, strict=True)))


def split_context_keys(keys: Ints) -> tuple[Ints, Ints]:
    """Their slot ids and fillers."""
    return np.divmod(keys, 1 << _FILLER_BITS)


def damaged_index() -> StoreError:
    return damaged("its index does not match its counts. `semdb check` says where")


def add_segment(store: Store, postings: Postings) -> None:
    """Index postings that are in order of position."""
    if not len(postings.word):
        return
    first, last = postings.position[[0, -1]].tolist()
    segment_id = store.insert("INSERT INTO segments (start, stop) VALUES (?, ?)", first, last + 1)
    tokens = postings.first_of_token()
    document_words.add_segment(store, segment_id, postings.position[tokens], postings.word[tokens])
    order = np.argsort(postings.word, kind="stable")
    # Pages end between words, and a frequent word has a page to itself.
    counts = np.bincount(postings.word)
    ends = np.cumsum(counts)
    last_on_page = np.flatnonzero(np.diff(ends // _PAGE_ENTRIES, prepend=0))
    frequent = np.flatnonzero(counts >= _PAGE_ENTRIES)
    cuts = np.unique([0, *ends[last_on_page], *(ends - counts)[frequent], len(order)])
    for start, stop in pairwise(cuts.tolist()):
        _write_page(store, segment_id, postings.only(order[start:stop]))


def join_small_segments(store: Store) -> None:
    """Every small addition leaves a segment, and a question reads a page of each."""
    small = store.column("SELECT id FROM segments WHERE stop - start < ?", _SMALL_SEGMENT_TOKENS)
    if len(small) > _MOST_SMALL_SEGMENTS:
        listed = "IN (SELECT value FROM json_each(?))"
        blobs = store.column(f"SELECT uses FROM evidence WHERE segment_id {listed}", as_list(small))
        postings = Postings.joined([_read_page(blob) for blob in blobs])
        store.run(f"DELETE FROM segments WHERE id {listed}", as_list(small))
        add_segment(store, postings.only(np.argsort(postings.position, kind="stable")))


def remove_ranges(store: Store, starts: Ints, stops: Ints) -> None:
    """Drop the postings whose positions lie in these sorted ranges."""
    for segment_id in segments_within(store, (starts, stops)):
        for row_id in store.column("SELECT rowid FROM evidence WHERE segment_id = ?", segment_id):
            page = _read_page(store.value("SELECT uses FROM evidence WHERE rowid = ?", row_id))
            gone = within_ranges(page.position, starts, stops)
            if gone.any():
                store.run("DELETE FROM evidence WHERE rowid = ?", row_id)
                if not gone.all():
                    _write_page(store, segment_id, page.only(~gone))
    store.run("DELETE FROM segments WHERE id NOT IN (SELECT segment_id FROM evidence)")


def segments_within(store: Store, ranges: tuple[Ints, Ints] | None = None) -> list[int]:
    """The segments that may have positions in these (starts, stops), or else all."""
    return [
        segment_id
        for segment_id, first, last in store.run("SELECT id, start, stop FROM segments")
        if ranges is None or np.any((ranges[0] < last) & (ranges[1] > first))
    ]


def postings_of(store: Store, word_id: int, segments: list[int] | None = None) -> Postings:
    """A word's postings in these segments, or in all. The entries of one token are adjacent."""
    blobs = store.column(
        "SELECT (SELECT uses FROM evidence WHERE segment_id = wanted.value AND first_word_id <= ?"
        " ORDER BY first_word_id DESC LIMIT 1) FROM json_each(?) wanted",
        word_id,
        as_list(segments_within(store) if segments is None else segments),
    )
    pages = (_read_page(blob) for blob in blobs if blob)
    bounds = np.array([word_id, word_id + 1], dtype=np.int32)
    return Postings.joined([p.only(slice(*p.word.searchsorted(bounds))) for p in pages])


def _write_page(store: Store, segment_id: int, postings: Postings) -> None:
    word, position, *rest = postings
    blob = pack(np.diff(word, prepend=0), to_unsigned(np.diff(position, prepend=0)), *rest)
    store.run("INSERT INTO evidence VALUES (?, ?, ?)", segment_id, int(word[0]), blob)


def _read_page(blob: bytes) -> Postings:
    word, steps, *rest = unpack(blob, narrow=True)
    return Postings(word.cumsum(dtype=np.int32), to_signed(steps).cumsum(dtype=np.int64), *rest)


def all_postings(store: Store, ranges: tuple[Ints, Ints] | None = None) -> Iterator[Postings]:
    """Every posting in the store, or in these (starts, stops), a few pages at a time."""
    for segment_id in segments_within(store, ranges):
        pages = store.run("SELECT uses FROM evidence WHERE segment_id = ?", segment_id)
        while some := pages.fetchmany(_PAGES_AT_ONCE):
            found = Postings.joined([_read_page(blob) for (blob,) in some])
            yield found if ranges is None else found.only(within_ranges(found.position, *ranges))
