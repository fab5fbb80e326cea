"""Reading triple counts."""

from collections.abc import Iterator
from typing import NamedTuple

from semdb.store.connection import Store
from semdb.store.slots import Slot, slots_by_number
from semdb.store.words import Entry

# The column of the word and that of its fillers, by the last bit of a slot's number.
_SIDES = (("head_id", "dependent_id"), ("dependent_id", "head_id"))


class SlotCounts(NamedTuple):
    """One word's triples."""

    totals: dict[int, int]  # by slot
    fillers: list[tuple[int, int, int, int]]  # slot, filler id, count, the filler's frequency


def slots(store: Store) -> dict[int, Slot]:
    return slots_by_number(dict(store.run("SELECT id, name FROM relations")))


def slot_totals(store: Store, word_id: int) -> dict[int, int]:
    """How many triples a word has in each slot."""
    totals: dict[int, int] = {}
    for side, (word, _) in enumerate(_SIDES):
        totals.update(
            store.run(
                f"SELECT 2 * relation_id + {side}, sum(count) FROM triple_counts"
                f" WHERE {word} = ? GROUP BY relation_id",
                word_id,
            )
        )
    return totals


def slot_counts(store: Store, word_id: int, min_count: int) -> SlotCounts:
    """Totals are of all fillers, even those under `min_count`."""
    rows: list[tuple[int, int, int, int]] = []
    for side, (word, filler) in enumerate(_SIDES):
        rows += store.run(
            f"SELECT 2 * relation_id + {side}, {filler}, count, frequency"
            f" FROM triple_counts CROSS JOIN lexemes ON id = {filler}"
            f" WHERE {word} = ? AND count >= ?",
            word_id,
            min_count,
        )
    return SlotCounts(slot_totals(store, word_id), rows)


def fillers(store: Store, word_id: int, slot: int, min_count: int = 1) -> list[tuple[Entry, int]]:
    """The fillers of one slot of a word, with their counts."""
    word, filler = _SIDES[slot % 2]
    rows = store.run(
        "SELECT w.id, w.lemma, w.pos, w.frequency, count"
        f" FROM triple_counts CROSS JOIN lexemes w ON w.id = {filler}"
        f" WHERE {word} = ? AND relation_id = ? AND count >= ?",
        word_id,
        slot // 2,
        min_count,
    )
    return [(Entry(*row[:4]), row[4]) for row in rows]


def contexts_of(store: Store, word_id: int) -> dict[tuple[int, int], int]:
    """The count of every (slot, filler id) of a word."""
    found: dict[tuple[int, int], int] = {}
    for side, (word, filler) in enumerate(_SIDES):
        sql = f"SELECT relation_id, {filler}, count FROM triple_counts WHERE {word} = ?"
        found.update(((2 * r + side, f), count) for r, f, count in store.run(sql, word_id))
    return found


def distinct_count(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM triple_counts"))


def all_triples(store: Store) -> Iterator[tuple[str, str, str, str, str, int]]:
    """Every triple with its count, in an order that does not depend on how it was ingested."""
    return store.run(
        "SELECT h.lemma, h.pos, r.name, d.lemma, d.pos, count"
        " FROM lexemes h INDEXED BY lexemes_by_lemma CROSS JOIN triple_counts ON head_id = h.id"
        " CROSS JOIN relations r ON r.id = relation_id CROSS JOIN lexemes d ON d.id = dependent_id"
        " ORDER BY h.lemma, h.pos, r.name, d.lemma, d.pos"
    )
