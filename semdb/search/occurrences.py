"""Which of a word's occurrences a question means."""

from typing import NamedTuple

import numpy as np

from semdb.arrays import Ints, Mask
from semdb.errors import SemdbError
from semdb.messages import with_article
from semdb.preferences.headings import heading
from semdb.store import lookup, triples
from semdb.store.connection import Store
from semdb.store.postings import Postings
from semdb.store.slots import NO_SLOT, Slot, check_direction, relation_name
from semdb.store.word_arrays import matching
from semdb.store.words import Entry

_RELATIONS_NAMED = 10


class Pattern(NamedTuple):
    """What a use must be part of. With nothing given, each token is one occurrence."""

    relation: str | None = None
    direction: str | None = None
    filler: str | None = None
    filler_pos: str | None = None


class Occurrences(NamedTuple):
    entries: Ints  # indexes into the word's uses
    heading: str
    notes: list[str]


def find_occurrences(store: Store, word: Entry, uses: Postings, pattern: Pattern) -> Occurrences:
    if pattern == Pattern():
        return Occurrences(np.flatnonzero(uses.first_of_token()), word.lemma, [])
    check_direction(pattern.direction)
    lookup.check_pos(pattern.filler_pos)
    relation = pattern.relation and relation_name(pattern.relation)
    totals = np.bincount(uses.slot, minlength=NO_SLOT + 1)
    filled = np.flatnonzero(totals).tolist()
    named = triples.slots(store, filled)
    own = {number: named[number] for number in filled if number != NO_SLOT}
    slots = {
        number: slot
        for number, slot in own.items()
        if relation in (None, slot.relation) and pattern.direction in (None, slot.direction)
    }
    wanted = np.isin(uses.slot, list(slots))
    detail = ""
    if pattern.filler is not None:
        wanted, name = _with_filler(store, uses, wanted, pattern.filler, pattern.filler_pos)
        detail = f"{':' if relation else ' with'} {name}"
    elif pattern.filler_pos:
        wanted &= matching(store, None, [pattern.filler_pos])[uses.filler]
        detail = f" with {with_article(pattern.filler_pos)}"
    shown = np.flatnonzero(np.bincount(uses.slot[wanted])).tolist() or list(slots)[:1]
    headings = [heading(slots[number], word.lemma) for number in shown] if relation else []
    title = ("; ".join(sorted(headings)) or word.lemma) + detail
    notes = [] if slots or not relation else [_other_relations(store, word, relation, own, totals)]
    return Occurrences(np.flatnonzero(wanted), title, notes)


def _with_filler(
    store: Store, uses: Postings, among: Mask, text: str, pos: str | None
) -> tuple[Mask, str]:
    """The likeliest lemma that fills the slot at all. One spelled as a profile shows it wins."""
    readings, fillers = lookup.readings(store, text, pos), uses.filler[among]
    present = [entry for entry in readings if entry.id in fillers]
    if not present:  # none at all, unless it is an unknown word or a function word, which raises
        present = [lookup.find_word(store, text, pos)]
        readings += present
    lemma = text if pos and any(entry.lemma == text for entry in readings) else present[0].lemma
    return among & np.isin(uses.filler, [e.id for e in readings if e.lemma == lemma]), lemma


def _other_relations(
    store: Store, word: Entry, relation: str, own: dict[int, Slot], totals: Ints
) -> str:
    common = dict.fromkeys(own[n].relation for n in sorted(own, key=lambda n: (-totals[n], own[n])))
    has = f"{word.lemma!r} has {', '.join(list(common)[:_RELATIONS_NAMED]) or 'none'}."
    if relation not in {slot.relation for slot in triples.slots(store).values()}:
        raise SemdbError(f"The corpus has no relation {relation!r}. {has}")
    if relation in common:
        return f"{word.lemma!r} has {relation} only in the other direction."
    return f"Of relations, {has}"
