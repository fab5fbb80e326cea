"""Words' regions in a plane, and the place of one use among them."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import compress

import numpy as np

from semdb.arrays import Floats, unit_rows
from semdb.errors import RareWordError, TargetError
from semdb.preferences.headings import phrase
from semdb.preferences.table import Context, Preferences
from semdb.questions.batches import attempt
from semdb.regions.classifying import classify
from semdb.regions.contours import outlines
from semdb.regions.region_cache import RegionCache
from semdb.regions.requests import RegionMapRequest
from semdb.regions.results import MappedContext, MappedRegion, Point, RegionMap, Verdict
from semdb.regions.settings import DEFAULT_REGION, INSIDE_ABOVE
from semdb.spaces.plane import plane_of
from semdb.store.lookup import find_word
from semdb.store.words import Entry
from semdb.substitution.counts.ranker import CountsRanker
from semdb.substitution.requests import RankRequest
from semdb.uses.describing import caveats
from semdb.uses.reading import UseReader
from semdb.uses.use import Use

# Chosen by hand.
_CONTEXTS_DRAWN, _CONTEXTS_TRIED = 70, 280
_SUBSTITUTES, _POOR_FITS, _NEIGHBORS_TRIED = 3, 2, 8
_LEGIBLE_RELATIONS = ("obj", "nsubj", "obl", "amod", "compound", "nmod", "advmod")

# For each word, the typical contexts that lie inside its region, each with its filler.
_Drawn = dict[Entry, dict[Context, Entry]]


def map_regions(
    reader: UseReader, regions: RegionCache, ranker: CountsRanker, request: RegionMapRequest
) -> RegionMap:
    preferences, space, use = regions.preferences, regions.preferences.space, None
    if request.sentence is not None:
        marked = RankRequest(request.sentence, str(request.target), request.offset, request.pos)
        use = reader.read_one(marked)
    if use and not use.links:
        raise TargetError(
            f"{use.target.form.text!r} has no known dependencies, so it has no place to draw."
            " Try a fuller sentence."
        )
    if use and not request.words:
        drawn = _substitutes_and_poor_fits(regions, ranker, use)
    else:
        pos = use.word.pos if use else find_word(space.store, request.words[0], request.pos).pos
        words = [find_word(space.store, text, pos) for text in request.words]
        drawn = {word: _contexts_inside(regions, word) for word in words}
    vectors = {
        word: np.array([_expected(preferences, word, [context]) for context in contexts])
        for word, contexts in drawn.items()
    }
    plane = plane_of(list(vectors.values()))

    def mapped(word: Entry) -> MappedRegion:
        places, contexts = plane.places(vectors[word]), []
        for (context, filler), point in zip(drawn[word].items(), _points(places), strict=True):
            slot = preferences.columns.slots[context.slot_index]
            text = phrase(slot, word.lemma, filler.lemma)
            contexts.append(MappedContext(text, *slot, filler.lemma, filler.pos, *point))
        rings = list(map(_points, outlines(places)))
        asked = word.lemma, DEFAULT_REGION, request.examples
        answer = attempt(classify, regions, use, *asked) if use else None
        verdict = answer if isinstance(answer, Verdict) else None
        return MappedRegion(word.lemma, word.pos, contexts, rings, verdict)

    if not use:
        return RegionMap(list(map(mapped, drawn)), None, [])
    links = [link for link in use.links if preferences.is_content_word(link.filler)]
    (place,) = _points(plane.places(_expected(preferences, use.word, links or use.links)[None]))
    return RegionMap(list(map(mapped, drawn)), place, caveats(space, use))


def _substitutes_and_poor_fits(regions: RegionCache, ranker: CountsRanker, use: Use) -> _Drawn:
    """The best substitutes, and for contrast those of the word's neighbors that fit worst."""
    space = regions.preferences.space
    best = ranker.shortlist(use, ranker.candidates(use), _SUBSTITUTES)
    neighbors = space.entries(space.stored_neighbors(use.row)[0].tolist())[:_NEIGHBORS_TRIED]
    membership = regions.memberships(use, [*best, *neighbors], DEFAULT_REGION)
    falling = sorted(membership, key=lambda word: -membership[word])
    worst = [word for word in falling if word not in best][-_POOR_FITS:]
    drawn = {}
    for word in falling:
        if word in best or word in worst:
            with suppress(RareWordError):
                drawn[word] = _contexts_inside(regions, word)
    if not drawn:
        raise RareWordError(f"The words like {use.word.lemma!r} are too rare to draw. Add text.")
    return drawn


def _contexts_inside(regions: RegionCache, word: Entry) -> dict[Context, Entry]:
    preferences, space = regions.preferences, regions.preferences.space
    region = regions.find(word, DEFAULT_REGION, keep=True).region
    typical = preferences.typical_contexts(space.row(word), _CONTEXTS_TRIED)
    relations = [slot.relation.split(":")[0] for slot in preferences.columns.slots]
    tried = [c for c in typical if relations[c.slot_index] in _LEGIBLE_RELATIONS] or typical
    if not tried:
        raise RareWordError(f"{word.lemma!r} ({word.pos}) has no contexts to draw.")
    inside = compress(tried, region.membership_of_contexts(tried) > INSIDE_ABOVE)
    held = [(context, filler) for context in inside for filler in space.entries([context.filler])]
    if len(held) < 2:
        raise RareWordError(
            f"{word.lemma!r} ({word.pos}) has too few contexts to draw: {len(held)}."
        )
    return dict(held[:_CONTEXTS_DRAWN])


def _expected(preferences: Preferences, word: Entry, contexts: Sequence[Context]) -> Floats:
    """What the contexts expect in the word's place. Any word would get the same point there."""
    pos = int(preferences.pos[preferences.space.row(word)])
    return unit_rows(np.mean([preferences.expected(c, pos) for c in contexts], axis=0))


def _points(places: Floats) -> list[Point]:
    return [(x, y) for x, y in places.round(4).tolist()]
