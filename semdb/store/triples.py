"""Reading triple counts."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from semdb.store.connection import Store, as_list
from semdb.store.slots import Slot, relation_id_of, slots_by_id

# The column of the word and that of its fillers, by the last bit of a slot's id.
_SIDES = (("head_id", "dependent_id"), ("dependent_id", "head_id"))


class SlotCounts(NamedTuple):
    """One word's triples."""

    totals: dict[int, int]  # by slot id
    fillers: list[tuple[int, int, int, int]]  # slot id, filler id, count, the filler's frequency


def slots(store: Store, slot_ids: Iterable[int] | None = None) -> dict[int, Slot]:
    """These slots and their inverses, or all."""
    sql = "SELECT id, name FROM relations"
    if slot_ids is None:
        return slots_by_id(dict(store.run(sql)))
    ids = as_list(set(map(relation_id_of, slot_ids)))
    wanted = store.run(f"{sql} WHERE id IN (SELECT value FROM json_each(?))", ids)
    return slots_by_id(dict(wanted))


def slot_counts(store: Store, word_id: int, min_count: int) -> SlotCounts:
    """Totals are of all fillers, even those under `min_count`."""
    counts = SlotCounts({}, [])
    for side, (word, filler) in enumerate(_SIDES):
        select, where = f"SELECT 2 * relation_id + {side}", f"WHERE {word} = ?"
        sql = f"{select}, sum(count) FROM triple_counts {where} GROUP BY relation_id"
        counts.totals.update(store.run(sql, word_id))
        sql = f"{select}, {filler}, count, frequency FROM triple_counts CROSS JOIN lexemes"
        sql += f" ON id = {filler} {where} AND count >= ?"
        counts.fillers.extend(store.run(sql, word_id, min_count))
    return counts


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
