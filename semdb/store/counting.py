"""Keeping frequencies, triple counts and postings equal to the counted documents."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

import numpy as np

from semdb.arrays import Ints, distinct_rows, rows_of
from semdb.parsing.clarity import clarity
from semdb.parsing.triples import extract_triples
from semdb.store import document_words, documents, files, forms, passages, postings, state
from semdb.store.connection import Store, as_list
from semdb.store.forms import name_ids
from semdb.store.passages import StoredParses
from semdb.store.postings import Postings
from semdb.store.slots import DEPENDENTS, HEADS, NO_SLOT_ID, slot_id_of

# Tokens counted in memory at once. These three are chosen by hand.
SEGMENT_TOKENS = 1_500_000
_SLACK = 1.1  # a segment may be this much larger, so that no tiny one follows it
# One segment's triples touch most pages of a large table, so those of several go in together.
_SEGMENTS_AT_ONCE = 4


def tokens_worth_counting(store: Store) -> int:
    """How much new text a long run lets gather. The larger the store, the more."""
    full_rounds = state.token_count(store) // (_SEGMENTS_AT_ONCE * SEGMENT_TOKENS)
    return SEGMENT_TOKENS * min(1 + full_rounds, _SEGMENTS_AT_ONCE)


def count_waiting_documents(store: Store) -> None:
    """Count every fully stored document, in place of any earlier version of it."""
    with store.transaction():
        ready = "NOT new.counted AND new.missing_passages = 0"
        store.run(f"DELETE FROM documents AS new WHERE {ready} AND tokens = 0")
        ids = store.column(f"SELECT id FROM documents new WHERE {ready}")
        superseded = store.column(
            f"SELECT old.id FROM documents new JOIN documents old USING (collection, name)"
            f" WHERE {ready} AND old.counted"
        )
        delete_documents(store, superseded)
        add_counts(store, ids, +1)
        postings.join_small_segments(store)
        store.run(f"UPDATE documents AS new SET counted = 1 WHERE {ready}")


def delete_documents(store: Store, ids: Sequence[int]) -> None:
    if not ids:
        return
    listed = "id IN (SELECT value FROM json_each(?))"
    with store.transaction():
        counted = store.column(f"SELECT id FROM documents WHERE counted AND {listed}", as_list(ids))
        add_counts(store, counted, -1)
        document_words.remove_documents(store, counted)
        postings.remove_ranges(store, *passages.token_ranges(store, counted))
        store.run(f"DELETE FROM documents WHERE {listed}", as_list(ids))


def remove_documents(store: Store, ids: Sequence[int]) -> None:
    """Take documents out for good, with the words and files that only they had."""
    with store.transaction():
        delete_documents(store, ids)
        state.add_to(store, "removals", len(ids))
        files.drop_empty_files(store)
        forms.drop_unused(store)
        if not store.value("SELECT 1 FROM documents"):
            store.run("DELETE FROM settings WHERE name IN ('language', 'model', 'model_version')")


def count_afresh(store: Store) -> None:
    """Make every count again from the stored parses."""
    with store.transaction():
        for table in ("triple_counts", "evidence", "segments"):
            store.run(f"DELETE FROM {table}")
        for table in ("forms", "lexemes"):
            store.run(f"UPDATE {table} SET frequency = 0")
        state.set_setting(store, "tokens", 0)
        add_counts(store, documents.counted_ids(store), +1)
        forms.drop_unused(store)


def add_counts(store: Store, document_ids: Iterable[int], sign: int) -> None:
    triples: list[Ints] = []
    for form_ids, segment in _segments(store, document_ids):
        if len(triples) > _SEGMENTS_AT_ONCE:
            _add_triples(store, triples, sign)
            triples = []
        triples.append(segment.head_triples())
        word_ids = segment.word[segment.first_of_token()]
        for table, ids in (("forms", form_ids), ("lexemes", word_ids)):
            used, frequencies = np.unique(ids, return_counts=True)
            sql = f"UPDATE {table} SET frequency = frequency + ? WHERE id = ?"
            store.run_many(sql, rows_of(sign * frequencies, used))
        if sign > 0:
            postings.add_segment(store, segment)
        state.add_to(store, "tokens", sign * len(form_ids))
        state.add_to(store, "changed_tokens", len(form_ids))
    if triples:
        _add_triples(store, triples, sign)


def _segments(store: Store, document_ids: Iterable[int]) -> Iterator[tuple[Ints, Postings]]:
    form_ids: list[Ints] = []
    parts: list[Postings] = []
    for stored in passages.read_documents(store, document_ids):
        if sum(map(len, form_ids)) > SEGMENT_TOKENS * _SLACK:
            yield np.concatenate(form_ids), Postings.joined(parts)
            form_ids, parts = [], []
        form_ids.append(stored.form_id.astype(np.int32))
        parts.append(postings_in(stored, partial(name_ids, store, "relations")))
    if form_ids:
        segment = np.concatenate(form_ids), Postings.joined(parts)
        del form_ids, parts
        yield segment


def postings_in(stored: StoredParses, relation_ids: Callable[[list[str]], list[int]]) -> Postings:
    triples = extract_triples(stored.parses)
    ids = np.array(relation_ids(triples.relations), dtype=np.int64)
    of_head, of_dependent = (slot_id_of(ids[triples.relation], way) for way in (DEPENDENTS, HEADS))
    alone = stored.word_id != 0
    alone[triples.head] = alone[triples.dependent] = False
    token = np.concatenate([triples.head, triples.dependent, np.flatnonzero(alone)])
    slot_ids = np.concatenate([of_head, of_dependent, np.full(alone.sum(), NO_SLOT_ID)])
    fillers = stored.word_id[np.concatenate([triples.dependent, triples.head])]
    order = np.argsort(token, kind="stable")
    return Postings(
        stored.word_id[token[order]].astype(np.int32),
        stored.position[token[order]],
        slot_ids[order].astype(np.int32),
        np.pad(fillers, (0, alone.sum()))[order].astype(np.int32),
        clarity(stored.parses)[token[order]],
    )


def _add_triples(store: Store, occurrences: list[Ints], sign: int) -> None:
    """Each array has a row of heads, one of relations and one of dependents."""
    triples = np.concatenate(occurrences, axis=1)
    examples, kind = distinct_rows(*triples)
    key = triples[:, examples]
    store.run_many(
        "INSERT INTO triple_counts VALUES (?, ?, ?, ?)"
        " ON CONFLICT (head_id, relation_id, dependent_id)"
        " DO UPDATE SET count = count + excluded.count",
        rows_of(*key, sign * np.bincount(kind)),
    )
    if sign < 0:
        store.run_many(
            "DELETE FROM triple_counts"
            " WHERE head_id = ? AND relation_id = ? AND dependent_id = ? AND count = 0",
            rows_of(*key),
        )
