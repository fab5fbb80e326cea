"""Which of a word's occurrences a question means."""

from typing import NamedTuple

import numpy as np

from semdb.arrays import Ints, Mask
from semdb.errors import SemdbError
from semdb.messages import with_article
from semdb.preferences.headings import heading
from semdb.search.requests import ExamplesRequest
from semdb.store import lookup, triples
from semdb.store.connection import Store
from semdb.store.postings import Postings
from semdb.store.slots import NO_SLOT_ID, Slot, relation_name
from semdb.store.word_arrays import matching
from semdb.store.words import Entry

_RELATIONS_NAMED = 10


class Occurrences(NamedTuple):
    entries: Ints  # indexes into the word's postings
    heading: str
    notes: list[str]


def find_occurrences(
    store: Store, word: Entry, postings: Postings, request: ExamplesRequest
) -> Occurrences:
    if not request.is_about_triples:
        return Occurrences(np.flatnonzero(postings.first_of_token()), word.lemma, [])
    relation = request.relation and relation_name(request.relation)
    totals = np.bincount(postings.slot_id, minlength=NO_SLOT_ID + 1)
    filled = np.flatnonzero(totals).tolist()
    named = triples.slots(store, filled)
    own = {number: named[number] for number in filled if number != NO_SLOT_ID}
    slots = {
        number: slot
        for number, slot in own.items()
        if relation in (None, slot.relation) and request.direction in (None, slot.direction)
    }
    wanted = np.isin(postings.slot_id, list(slots))
    detail = ""
    if request.filler is not None:
        wanted, name = _with_filler(store, postings, wanted, request.filler, request.filler_pos)
        detail = f"{':' if relation else ' with'} {name}"
    elif request.filler_pos:
        wanted &= matching(store, None, [request.filler_pos])[postings.filler]
        detail = f" with {with_article(request.filler_pos)}"
    shown = np.flatnonzero(np.bincount(postings.slot_id[wanted])).tolist() or list(slots)[:1]
    headings = [heading(slots[number], word.lemma) for number in shown] if relation else []
    title = ("; ".join(sorted(headings)) or word.lemma) + detail
    notes = [] if slots or not relation else [_other_relations(store, word, relation, own, totals)]
    return Occurrences(np.flatnonzero(wanted), title, notes)


def _with_filler(
    store: Store, postings: Postings, among: Mask, text: str, pos: str | None
) -> tuple[Mask, str]:
    """The likeliest lemma that fills the slot at all. One spelled as a profile shows it wins."""
    readings, fillers = lookup.readings(store, text, pos), postings.filler[among]
    present = [entry for entry in readings if entry.id in fillers]
    if not present:  # none at all, unless it is an unknown word or a function word, which raises
        present = [lookup.find_word(store, text, pos)]
        readings += present
    lemma = text if pos and any(entry.lemma == text for entry in readings) else present[0].lemma
    return among & np.isin(postings.filler, [e.id for e in readings if e.lemma == lemma]), lemma


def _other_relations(
    store: Store, word: Entry, relation: str, own: dict[int, Slot], totals: Ints
) -> str:
    common = dict.fromkeys(own[n].relation for n in sorted(own, key=lambda n: (-totals[n], own[n])))
    has = f"{word.lemma!r} has {', '.join(list(common)[:_RELATIONS_NAMED]) or 'none'}."
    if relation not in {slot.relation for slot in triples.slots(store).values()}:
        raise SemdbError(
            f"The corpus has no relation {relation!r}. {has}",
            parameter="relation",
            value=relation,
            suggestions=common,
        )
    if relation in common:
        return f"{word.lemma!r} has {relation} only in the other direction."
    return f"Of relations, {has}"
