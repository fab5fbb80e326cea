"""Words' regions in a plane, and the place of one use among them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from semdb.arrays import Floats, unit_rows
from semdb.errors import RareWordError, TargetError
from semdb.parsing.words import PRONOUN
from semdb.preferences.headings import phrase
from semdb.preferences.table import Context, Preferences
from semdb.questions.batches import attempt
from semdb.regions.classifying import classify
from semdb.regions.contours import outlines
from semdb.regions.keeper import RegionKeeper
from semdb.regions.requests import RegionMapRequest
from semdb.regions.results import MappedContext, MappedRegion, Point, RegionMap, Verdict
from semdb.regions.settings import DEFAULT_REGION
from semdb.spaces.plane import Plane, plane_of
from semdb.store.lookup import find_word
from semdb.store.slots import Slot
from semdb.store.words import Entry
from semdb.substitution.ranker import Ranker
from semdb.substitution.requests import RankRequest
from semdb.uses.describing import caveats
from semdb.uses.reading import UseReader
from semdb.uses.use import Use, UseContexts

_CONTEXTS = 70
_LEGIBLE_RELATIONS = ("obj", "nsubj", "obl", "amod", "compound", "nmod", "advmod")
_SUBSTITUTES, _FOILS, _NEIGHBORS_TRIED = 3, 2, 8


class _Cloud(NamedTuple):
    word: Entry
    contexts: list[tuple[Slot, Entry]]
    vectors: Floats


def map_regions(
    reader: UseReader, keeper: RegionKeeper, ranker: Ranker, request: RegionMapRequest
) -> RegionMap:
    texts, pos, preferences, use = request.words, request.pos, keeper.preferences, None
    store = preferences.space.store
    if request.sentence is not None:
        use = reader.read_one(
            RankRequest(request.sentence, str(request.target), request.offset, pos)
        )
    if use and not use.links:
        raise TargetError(
            f"{use.target.form.text!r} has no known dependencies, so it has no place to draw."
            " Try a fuller sentence."
        )
    if use and not texts:
        clouds = _substitute_clouds(keeper, ranker, use)
    else:
        shared = use.word.pos if use else find_word(store, texts[0], pos).pos
        words = dict.fromkeys(find_word(store, text, shared) for text in texts)
        clouds = [_cloud(keeper, word) for word in words]
    plane = plane_of([cloud.vectors for cloud in clouds])
    if not use:
        return RegionMap([_region(cloud, plane, None) for cloud in clouds], None, [])

    verdicts = [
        attempt(classify, keeper, use, cloud.word.lemma, DEFAULT_REGION, request.examples)
        for cloud in clouds
    ]
    regions = [
        _region(cloud, plane, verdict if isinstance(verdict, Verdict) else None)
        for cloud, verdict in zip(clouds, verdicts, strict=True)
    ]
    links = [link for link in use.links if preferences.space.vocabulary.pos[link.filler] != PRONOUN]
    (place,) = _points(plane.places(_expected(preferences, use.row, links or use.links)[None]))
    return RegionMap(regions, place, caveats(preferences.space, use))


def _substitute_clouds(keeper: RegionKeeper, ranker: Ranker, use: Use) -> list[_Cloud]:
    """The best substitutes, and as foils those of the word's usual neighbors that fit worst."""
    space, settings = keeper.preferences.space, DEFAULT_REGION
    best = ranker.shortlist(use, ranker.candidates(use), _SUBSTITUTES)
    usual = space.entries(space.stored_neighbors(use.row)[0].tolist())
    membership = {
        word: keeper.region(word, settings).region.membership([use])[0]
        for word in [*best, *usual[:_NEIGHBORS_TRIED]]
        if keeper.is_possible(word, settings)
    }
    falling = sorted(membership, key=lambda word: -membership[word])
    foils = [word for word in falling if word not in best][-_FOILS:]
    clouds = []
    for word in falling:
        if word in best or word in foils:
            with suppress(RareWordError):
                clouds.append(_cloud(keeper, word))
    if not clouds:
        raise RareWordError(f"The words like {use.word.lemma!r} are too rare to draw. Add text.")
    return clouds


def _cloud(keeper: RegionKeeper, word: Entry) -> _Cloud:
    """The word's most typical contexts that lie inside its region."""
    preferences, slots = keeper.preferences, keeper.preferences.columns.slots
    region = keeper.region(word, DEFAULT_REGION, keep=True).region
    row = region.members[0]
    typical = preferences.typical_contexts(row, 4 * _CONTEXTS)
    links = [
        link
        for link in typical
        if slots[link.slot_index].relation.split(":")[0] in _LEGIBLE_RELATIONS
    ] or typical
    if not links:
        raise RareWordError(f"{word.lemma!r} ({word.pos}) has no contexts to draw.")
    inside = region.suitability([UseContexts(row, [link]) for link in links]) > 0.5
    held = [
        (link, filler)
        for link, holds in zip(links, inside, strict=True)
        if holds
        for filler in preferences.space.entries([link.filler])
    ][:_CONTEXTS]
    if len(held) < 2:
        raise RareWordError(
            f"{word.lemma!r} ({word.pos}) has too few contexts to draw: {len(held)}."
        )
    return _Cloud(
        word,
        [(slots[link.slot_index], filler) for link, filler in held],
        np.array([_expected(preferences, row, [link]) for link, _ in held]),
    )


def _expected(preferences: Preferences, row: int, links: Sequence[Context]) -> Floats:
    """What the contexts expect in the word's place. Any word would get the same point there."""
    pos = int(preferences.space.vocabulary.pos[row])
    expected = [
        preferences.centroid(filler, preferences.columns.inverse(slot), pos)
        for slot, filler, _ in links
    ]
    return unit_rows(np.mean(expected, axis=0))


def _region(cloud: _Cloud, plane: Plane, verdict: Verdict | None) -> MappedRegion:
    word, places = cloud.word, plane.places(cloud.vectors)
    contexts = [
        MappedContext(phrase(slot, word.lemma, filler.lemma), *slot, filler.lemma, filler.pos, *at)
        for (slot, filler), at in zip(cloud.contexts, _points(places), strict=True)
    ]
    rings = [_points(ring) for ring in outlines(places)]
    return MappedRegion(word.lemma, word.pos, contexts, rings, verdict)


def _points(places: Floats) -> list[Point]:
    return [(x, y) for x, y in places.round(4).tolist()]
