"""Reading triple counts."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from semdb.store.connection import Store, as_list
from semdb.store.slots import Slot, slots_by_number

# The column of the word and that of its fillers, by the last bit of a slot's number.
_SIDES = (("head_id", "dependent_id"), ("dependent_id", "head_id"))


class SlotCounts(NamedTuple):
    """One word's triples."""

    totals: dict[int, int]  # by slot
    fillers: list[tuple[int, int, int, int]]  # slot, filler id, count, the filler's frequency


def slots(store: Store, numbers: Iterable[int] | None = None) -> dict[int, Slot]:
    """These slots and their inverses, or all."""
    sql = "SELECT id, name FROM relations"
    if numbers is None:
        return slots_by_number(dict(store.run(sql)))
    ids = as_list({number // 2 for number in numbers})
    wanted = store.run(f"{sql} WHERE id IN (SELECT value FROM json_each(?))", ids)
    return slots_by_number(dict(wanted))


def _slot_totals(store: Store, word_id: int) -> dict[int, int]:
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
    return SlotCounts(_slot_totals(store, word_id), rows)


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
