"""A word's typical fillers, relation by relation."""

import heapq
from collections import defaultdict

from semdb.preferences.association import Measure, associations
from semdb.preferences.headings import heading
from semdb.preferences.results import Filler
from semdb.store import triples, words
from semdb.store.scope import Scope
from semdb.store.words import Entry
from semdb.words.results import ProfileSlot

_Scored = tuple[bool, float, int, int]  # whether it recurs, score, count, filler id


def profile(
    scope: Scope, word: Entry, top: int, measure: Measure, min_count: int
) -> list[ProfileSlot]:
    totals, rows = scope.slot_counts(word.id, min_count)
    tables = [(count, totals[slot], frequency) for slot, _, count, frequency in rows]
    by_slot: dict[int, list[_Scored]] = defaultdict(list)
    for (slot, filler, count, _), score in zip(
        rows, associations(measure, tables, scope.tokens), strict=True
    ):
        by_slot[slot].append((count > 1, score, count, filler))
    leaders = {slot: _leaders(scored, top) for slot, scored in by_slot.items()}
    entries = words.by_id(scope.store, {f[3] for scored in leaders.values() for f in scored})
    slots = triples.slots(scope.store, leaders)

    def fillers(scored: list[_Scored]) -> list[Filler]:
        scored.sort(key=lambda f: (not f[0], -f[1], -f[2], entries[f[3]].word))
        shown = [Filler(*entries[i].word, n, round(score, 3)) for _, score, n, i in scored[:top]]
        return sorted(shown, key=lambda filler: -filler.score)

    return [
        ProfileSlot(*slots[n], heading(slots[n], word.lemma), totals[n], fillers(leaders[n]))
        for n in sorted(leaders, key=lambda number: (-totals[number], slots[number]))
    ]


def _leaders(scored: list[_Scored], top: int) -> list[_Scored]:
    """The best, with all that tie for the last place. One seen once only fills a spare place."""
    if len(scored) <= top or not top:
        return scored[:top]
    last = heapq.nlargest(top, scored)[-1][:3]
    return [filler for filler in scored if filler >= last]
