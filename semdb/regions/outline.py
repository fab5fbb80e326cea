"""The contexts at the core of a region, and on either side of its boundary."""

import numpy as np

from semdb.arrays import Ints, Mask
from semdb.errors import RareWordError
from semdb.preferences.table import Context, slots_and_fillers
from semdb.regions.keeper import RegionKeeper
from semdb.regions.requests import OutlineRequest
from semdb.regions.results import BoundingContext, RegionOutline
from semdb.regions.training import describe_regions
from semdb.store.lookup import find_word
from semdb.uses.describing import describe
from semdb.uses.use import UseContexts

_OUTLINE_CONTEXTS = 150
_OUTLINE_NEIGHBORS = 8


def outline_region(keeper: RegionKeeper, request: OutlineRequest) -> RegionOutline:
    preferences, space, top = keeper.preferences, keeper.preferences.space, request.top
    word = find_word(space.store, request.word, request.pos)
    record, region, _ = keeper.region(word, request.settings, keep=True)
    row = region.members[0]
    own = preferences.typical_contexts(row, _OUTLINE_CONTEXTS)
    similar = space.stored_neighbors(row)[0][:_OUTLINE_NEIGHBORS].tolist()
    theirs = [preferences.typical_contexts(other, _OUTLINE_CONTEXTS // 5) for other in similar]
    pairs = sorted(set(own).union(*theirs))
    if not pairs:
        raise RareWordError(f"{word.lemma!r} ({word.pos}) has no dependencies in the corpus.")
    degree = region.suitability([UseContexts(row, [pair]) for pair in pairs])
    counts = preferences.counts(row, *slots_and_fillers(pairs))

    def listed(order: Ints, wanted: Mask) -> list[BoundingContext]:
        return [
            BoundingContext(
                describe(preferences, Context(pairs[i][0], pairs[i][1], filler.lemma), word.lemma),
                int(counts[i]),
                round(float(degree[i]), 3),
            )
            for i in order[wanted[order]][:top].tolist()
            for filler in space.entries([pairs[i][1]])
        ]

    rising = np.argsort(degree, kind="stable")
    inside = degree > 0.5
    return RegionOutline(
        describe_regions(space.store, [record])[0],
        listed(rising[::-1], inside),
        listed(rising, inside),
        listed(rising[::-1], ~inside),
    )
