"""From a word and a relation as a user typed them to a slot that has fillers."""

import numpy as np
from rapidfuzz import process

from semdb.arrays import Floats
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
# Factors on a count, for the word as the head and with the usual part of speech. Chosen by hand.
_AS_HEAD, _AS_USUAL = 100, 1000


def find_slot(preferences: Preferences, request: PreferRequest) -> tuple[Entry, Slot]:
    relation = _known_relation(preferences, request.relation)
    word, slot = _word_and_slot(preferences, request, relation)
    totals = preferences.slot_totals(preferences.space.row(word))
    if not totals[preferences.columns.slot_index[slot]]:
        raise WordError(_empty_slot(preferences, word, slot, totals))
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
    preferences: Preferences, request: PreferRequest, relation: str
) -> tuple[Entry, Slot]:
    """The reading of the word that has the relation. It is the head, unless it seldom is."""
    space, text, pos = preferences.space, request.word, request.pos
    found = readings(space.store, text, pos) or [find_word(space.store, text, pos)]  # that raises
    found = found[:1] if pos else found
    usual = _USUAL_POS.get(relation.partition(":")[0], (None, None))

    def score(choice: tuple[Entry, Slot]) -> float:
        word, slot = choice
        if not space.has(word):
            return -1
        total = preferences.slot_totals(space.row(word))[preferences.columns.slot_index[slot]]
        total *= _AS_HEAD if slot.direction == DEPENDENTS else 1
        is_usual = word.pos == usual[DIRECTIONS.index(slot.direction)]
        return float(total * (_AS_USUAL if is_usual else 1))

    directions = [request.direction] if request.direction else [DEPENDENTS, HEADS]
    return max(((word, Slot(relation, d)) for word in found for d in directions), key=score)


def _empty_slot(preferences: Preferences, word: Entry, slot: Slot, totals: Floats) -> str:
    slots = [preferences.columns.slots[i] for i in np.argsort(-totals, kind="stable") if totals[i]]
    common = list(dict.fromkeys(s.relation for s in slots if s.direction in DIRECTIONS))[:6]
    return (
        f"The corpus shows no {slot.relation} {slot.direction} of {word.lemma!r} ({word.pos})."
        f" Its commonest relations are: {', '.join(common) or 'none'}."
    )
