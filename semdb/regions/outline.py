"""The contexts at the core of a region, and on either side of its boundary."""

import numpy as np

from semdb.arrays import Ints
from semdb.errors import RareWordError
from semdb.preferences.table import slots_and_fillers
from semdb.regions.region_cache import RegionCache
from semdb.regions.requests import OutlineRequest
from semdb.regions.results import BoundingContext, RegionOutline
from semdb.regions.settings import INSIDE_ABOVE
from semdb.regions.training import describe_regions
from semdb.store.lookup import find_word
from semdb.uses.describing import describe

# Chosen by hand: how many typical contexts are tested, of the word and of each of its neighbors.
_OWN_CONTEXTS, _NEIGHBORS, _CONTEXTS_OF_EACH = 150, 8, 30


def outline_region(regions: RegionCache, request: OutlineRequest) -> RegionOutline:
    preferences, space = regions.preferences, regions.preferences.space
    word = find_word(space.store, request.word, request.pos)
    trained, row = regions.find(word, request.settings, keep=True), space.row(word)
    neighbors = space.stored_neighbors(row)[0][:_NEIGHBORS].tolist()
    theirs = [preferences.typical_contexts(other, _CONTEXTS_OF_EACH) for other in neighbors]
    contexts = sorted(set(preferences.typical_contexts(row, _OWN_CONTEXTS)).union(*theirs))
    if not contexts:
        raise RareWordError(f"{word.lemma!r} ({word.pos}) has no dependencies in the corpus.")
    membership = trained.region.membership_of_contexts(contexts)
    counts = preferences.counts(row, *slots_and_fillers(contexts))

    def listed(indexes: Ints) -> list[BoundingContext]:
        return [
            BoundingContext(
                describe(preferences, contexts[i]._replace(text=filler.lemma), word.lemma),
                int(counts[i]),
                round(float(membership[i]), 3),
            )
            for i in indexes[: request.top].tolist()
            for filler in space.entries([contexts[i].filler])
        ]

    rising = np.argsort(membership, kind="stable")
    outside, inside = np.split(rising, [np.count_nonzero(membership <= INSIDE_ABOVE)])
    (info,) = describe_regions(space.store, [trained.record])
    return RegionOutline(info, listed(inside[::-1]), listed(inside), listed(outside[::-1]))
