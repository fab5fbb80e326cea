"""From a word and a relation as a user typed them to a slot that has fillers."""

import numpy as np
from rapidfuzz import process

from semdb.errors import SemdbError, WordError
from semdb.preferences.requests import PreferRequest
from semdb.preferences.table import Preferences
from semdb.store.lookup import find_word, readings
from semdb.store.slots import DEPENDENTS, DIRECTIONS, HEADS, Slot, relation_name
from semdb.store.words import Entry

# The usual parts of speech of a relation's head and dependent.
_USUAL_POS = {
    "nsubj": ("verb", "noun"),
    "obj": ("verb", "noun"),
    "iobj": ("verb", "noun"),
    "obl": ("verb", "noun"),
    "nmod": ("noun", "noun"),
    "compound": ("noun", "noun"),
    "amod": ("noun", "adj"),
    "advmod": ("verb", "adv"),
}


def find_slot(preferences: Preferences, question: PreferRequest) -> tuple[Entry, Slot]:
    relation = _known_relation(preferences, question.relation)
    word, slot = _word_and_slot(
        preferences, question.word, relation, question.pos, question.direction
    )
    totals = preferences.counts_of(preferences.space.row(word)).slot_totals
    if not totals[preferences.columns.slot_index[slot]]:
        raise WordError(_empty_slot(preferences, word, slot))
    return word, slot


def _known_relation(preferences: Preferences, relation: str) -> str:
    name = relation_name(relation)
    if Slot(name, DEPENDENTS) in preferences.columns.slot_index:
        return name
    known = {slot.relation for slot in preferences.columns.slots if slot.direction in DIRECTIONS}
    near = [match[0] for match in process.extract(name, sorted(known), limit=3)]
    message = f"The corpus has no relation {relation!r}. The nearest are {', '.join(near)}."
    raise SemdbError(message, parameter="relation", value=relation, suggestions=near)


def _word_and_slot(
    preferences: Preferences, text: str, relation: str, pos: str | None, direction: str | None
) -> tuple[Entry, Slot]:
    """The reading of the word that has the relation. It is the head, unless it seldom is."""
    space = preferences.space
    found = readings(space.store, text, pos) or [find_word(space.store, text, pos)]  # that raises
    found = found[:1] if pos else found
    usual = _USUAL_POS.get(relation.partition(":")[0], (None, None))

    def evidence(choice: tuple[Entry, Slot]) -> float:
        word, slot = choice
        if (row := space.rows([word.id])[0]) < 0:
            return -1
        total = preferences.counts_of(int(row)).slot_totals[preferences.columns.slot_index[slot]]
        as_usual = word.pos == usual[DIRECTIONS.index(slot.direction)]
        return float(
            total * (100 if slot.direction == DEPENDENTS else 1) * (1000 if as_usual else 1)
        )

    directions = [direction] if direction else [DEPENDENTS, HEADS]
    return max(((word, Slot(relation, d)) for word in found for d in directions), key=evidence)


def _empty_slot(preferences: Preferences, word: Entry, slot: Slot) -> str:
    totals = preferences.counts_of(preferences.space.row(word)).slot_totals
    slots = [preferences.columns.slots[i] for i in np.argsort(-totals, kind="stable") if totals[i]]
    common = list(dict.fromkeys(s.relation for s in slots if s.direction in DIRECTIONS))[:6]
    return (
        f"The corpus shows no {slot.relation} {slot.direction} of {word.lemma!r} ({word.pos})."
        f" Its commonest relations are: {', '.join(common) or 'none'}."
    )
