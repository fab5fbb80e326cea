"""The answer to `similarity`."""

import heapq
from typing import TYPE_CHECKING

from semdb.results.words import SharedContext, Similarity
from semdb.spaces.catalog import lag_notes
from semdb.store import triples, words
from semdb.store.scope import Scope
from semdb.store.words import Entry
from semdb.usage.words.association import log_dice
from semdb.usage.words.report import word_count

if TYPE_CHECKING:
    from semdb.spaces.space import Space


def find_pair(
    scope: Scope, a: str, b: str, pos: str | None, min_count: int = 1
) -> tuple[Entry, Entry]:
    """Two words, read with one part of speech if both are at all common with it."""
    first, second = scope.find_word(a, pos), scope.find_word(b, pos)
    if first.pos == second.pos:
        return first, second
    pairs = [
        (x, y)
        for x in scope.readings(a)
        for y in scope.readings(b)
        if x.pos == y.pos
        and x.frequency >= max(min_count, first.frequency / 20)
        and y.frequency >= max(min_count, second.frequency / 20)
    ]
    return max(
        pairs, key=lambda pair: pair[0].frequency * pair[1].frequency, default=(first, second)
    )


def find_pair_in(
    scope: Scope, space: "Space", a: str, b: str, pos: str | None
) -> tuple[Entry, Entry]:
    if space.settings.same_pos:
        return find_pair(scope, a, b, pos, space.stored.min_count)
    return scope.find_word(a, pos), scope.find_word(b, pos)


def similarity_of(
    scope: Scope, space: "Space", a: str, b: str, pos: str | None, top: int
) -> Similarity:
    first, second = find_pair_in(scope, space, a, b, pos)
    score = float(space.similarities(space.row(first), [space.row(second)])[0])
    return Similarity(
        word_count(first),
        word_count(second),
        round(score, 4),
        _shared_contexts(scope, first, second, top) if top else [],
        lag_notes(space.store, space.stored),
    )


def _shared_contexts(scope: Scope, a: Entry, b: Entry, top: int) -> list[SharedContext]:
    """Contexts that are typical of both words, by the lower of their two associations."""
    of_a = {(slot, filler): count for slot, filler, count, _ in scope.slot_counts(a.id).fillers}
    shared = []
    for slot, filler, m, frequency in scope.slot_counts(b.id).fillers:
        if n := of_a.get((slot, filler)):
            weaker = min(log_dice(n, a.frequency, frequency), log_dice(m, b.frequency, frequency))
            shared.append((weaker, slot, filler, n, m))
    slots = triples.slots(scope.store, {context[1] for context in shared})
    fillers = words.by_id(scope.store, {context[2] for context in shared})
    best = heapq.nsmallest(top, shared, key=lambda c: (-c[0], slots[c[1]], fillers[c[2]][1:3]))
    return [SharedContext(*slots[slot], *fillers[i][1:3], n, m) for _, slot, i, n, m in best]
