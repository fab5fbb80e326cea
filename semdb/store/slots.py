"""A slot is a relation seen from one of its two words.

Its number is twice the relation's id, plus one if the fillers are the word's heads. So
`number ^ 1` is the same relation seen from the filler.
"""

from typing import NamedTuple, get_args

from semdb.questions.options import Direction

DEPENDENTS, HEADS = DIRECTIONS = get_args(Direction)
NO_SLOT = 0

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


def slots_by_number(relations: dict[int, str]) -> dict[int, Slot]:
    return {
        2 * relation_id + offset: Slot(name, direction)
        for relation_id, name in relations.items()
        for offset, direction in enumerate(DIRECTIONS)
    }
