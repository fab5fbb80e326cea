"""A slot is a relation seen from one of its two words.

The store knows a slot by its `slot_id`: twice the relation's id, plus one if the fillers are the
word's heads. The functions on ids take a number or an array.
"""

from typing import Any, NamedTuple, get_args

from semdb.questions.options import Direction

DEPENDENTS, HEADS = DIRECTIONS = get_args(Direction)
NO_SLOT_ID = 0

_ALIASES = {
    "subj": "nsubj",
    "subject": "nsubj",
    "dobj": "obj",
    "object": "obj",
    "poss": "nmod:poss",
}


class Slot(NamedTuple):
    relation: str
    direction: str  # what the fillers are to the word


def relation_name(typed: str) -> str:
    name = typed.strip().lower()
    return _ALIASES.get(name, name)


def slot_id_of(relation_id: Any, direction: str) -> Any:
    return 2 * relation_id + (direction == HEADS)


def relation_id_of(slot_id: Any) -> Any:
    return slot_id // 2


def inverse_slot_id(slot_id: Any) -> Any:
    """The same relation, seen from the filler."""
    return slot_id ^ 1


def slots_by_id(relations: dict[int, str]) -> dict[int, Slot]:
    return {
        slot_id_of(relation_id, direction): Slot(name, direction)
        for relation_id, name in relations.items()
        for direction in DIRECTIONS
    }
