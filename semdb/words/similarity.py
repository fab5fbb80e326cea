"""The answer to `similarity`."""

import heapq
from collections.abc import Callable
from typing import TYPE_CHECKING

from semdb.preferences.association import log_dice
from semdb.search.coverage import coverage_notes
from semdb.store import triples, words
from semdb.store.lookup import Reading, with_lexeme
from semdb.store.scope import Scope
from semdb.store.words import Entry
from semdb.words.neighbors import SpaceByName
from semdb.words.requests import SimilarityRequest
from semdb.words.results import SharedContext, Similarity, WordCount

if TYPE_CHECKING:
    from semdb.spaces.space import Space

# The least weight of a reading, against the likeliest one's, for the other word to bring it out.
_PLAUSIBLE = 0.025


def find_pair(
    scope: Scope, a: str, b: str, pos: str | None, min_count: int = 1
) -> tuple[Entry, Entry]:
    """Two words, read with one part of speech if both are at all common with it."""
    first, second = (scope.meant_word(text, pos, related=True) for text in (a, b))
    pairs = [
        (x.weight * y.weight, x.word, y.word)
        for x in (_plausible(scope, a, min_count) if first.pos != second.pos else ())
        for y in _plausible(scope, b, min_count)
        if x.word.pos == y.word.pos
    ]
    _, first, second = max(pairs, key=lambda pair: pair[0], default=(0, first, second))
    return scope.present(first), scope.present(second)


def _plausible(scope: Scope, text: str, min_count: int) -> list[Reading]:
    found = scope.readings(text)
    most = max((reading.weight for reading in found), default=0)
    return [r for r in found if r.word.frequency >= min_count and r.weight >= _PLAUSIBLE * most]


def find_pair_in(
    scope: Scope, space: "Space", a: str, b: str, pos: str | None
) -> tuple[Entry, Entry]:
    """A function word among them has no row in the space."""
    if space.settings.same_pos:
        return find_pair(scope, a, b, pos, space.stored.min_count)
    first, second = (scope.present(scope.meant_word(text, pos, related=True)) for text in (a, b))
    return first, second


def similarity_of(
    scope_of: Callable[[None, str], Scope], spaces: SpaceByName, request: SimilarityRequest
) -> Similarity:
    scope, space = scope_of(None, request.space), spaces(request.space)
    a, b, pos, top = request.a, request.b, request.pos, request.top
    first, second = (with_lexeme(scope.store, w) for w in find_pair_in(scope, space, a, b, pos))
    return Similarity(
        WordCount.of(first),
        WordCount.of(second),
        score_pair(space, first, second),
        _shared_contexts(scope, first, second, top) if top else [],
        [
            *coverage_notes(scope, a, first),
            *coverage_notes(scope, b, second),
            *space.lag_notes,
        ],
    )


def score_pair(space: "Space", a: Entry, b: Entry) -> float:
    return round(float(space.similarities(space.row(a), [space.row(b)])[0]), 4)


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
    best = heapq.nsmallest(top, shared, key=lambda c: (-c[0], slots[c[1]], fillers[c[2]].word))
    return [SharedContext(*slots[slot], *fillers[i].word, n, m) for _, slot, i, n, m in best]
