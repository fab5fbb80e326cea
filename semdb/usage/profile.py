"""A word's typical fillers, relation by relation."""

import heapq
import math

from semdb.preferences.headings import heading
from semdb.results.words import Filler, ProfileSlot, SharedContext
from semdb.store import triples, words
from semdb.store.connection import Store
from semdb.store.words import Entry

# In a slot this full, a filler seen once is more likely a parser's error than typical.
_FULL_SLOT = 200


def log_dice(count: int, slot_total: int, filler_frequency: int) -> float:
    """Rychlý's (2008) score, which does not depend on the size of the corpus."""
    return 14 + math.log2(2 * count / (slot_total + filler_frequency))


def profile(store: Store, word: Entry, top: int) -> list[ProfileSlot]:
    slots = triples.slots(store)
    totals = triples.slot_totals(store, word.id)
    found = []
    for number in sorted(totals, key=lambda number: (-totals[number], slots[number])):
        total = totals[number]
        counts = triples.fillers(store, word.id, number, 2) if total >= _FULL_SLOT else []
        if len(counts) < top:
            counts = triples.fillers(store, word.id, number)
        scored = ((-log_dice(n, total, e.frequency), e.lemma, e.pos, n) for e, n in counts)
        fillers = [
            Filler(lemma, pos, n, round(-score, 3))
            for score, lemma, pos, n in heapq.nsmallest(top, scored)
        ]
        found.append(
            ProfileSlot(*slots[number], heading(slots[number], word.lemma), total, fillers)
        )
    return found


def shared_contexts(store: Store, a: Entry, b: Entry, top: int) -> list[SharedContext]:
    """Contexts that are typical of both words, by the lower of their two associations."""
    of_a, of_b = triples.contexts_of(store, a.id), triples.contexts_of(store, b.id)
    shared = of_a.keys() & of_b.keys()
    fillers = words.by_id(store, {filler for _, filler in shared})
    slots = triples.slots(store)

    def weakness(context: tuple[int, int]) -> tuple[float, ...]:
        filler = fillers[context[1]].frequency
        scores = (log_dice(of[context], w.frequency, filler) for of, w in ((of_a, a), (of_b, b)))
        return -min(scores), *slots[context[0]], *fillers[context[1]][1:3]  # type: ignore[return-value]

    return [
        SharedContext(*slots[slot], fillers[f].lemma, fillers[f].pos, of_a[slot, f], of_b[slot, f])
        for slot, f in heapq.nsmallest(top, shared, key=weakness)
    ]
