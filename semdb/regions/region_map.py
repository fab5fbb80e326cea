"""Words' regions in a plane, and the place of one use among them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from semdb.arrays import Floats, unit_rows
from semdb.cache import ModelCache
from semdb.errors import RareWordError, TargetError, UsageError
from semdb.parsing.words import PRONOUN
from semdb.preferences.headings import phrase
from semdb.regions.classifying import classify_all
from semdb.regions.outlines import outlines
from semdb.regions.probes import Probe
from semdb.regions.results import MappedContext, MappedRegion, Point, RegionMap, Verdict
from semdb.regions.settings import RegionSettings
from semdb.spaces.plane import Plane, plane_of
from semdb.store.lookup import find_word
from semdb.store.slots import Slot
from semdb.store.words import Entry
from semdb.substitution.requests import Request
from semdb.uses.reading import Use

MAX_WORDS = 6
_CONTEXTS = 70
_LEGIBLE_RELATIONS = ("obj", "nsubj", "obl", "amod", "compound", "nmod", "advmod")
_SUBSTITUTES, _FOILS, _NEIGHBORS_TRIED = 3, 2, 8


class _Cloud(NamedTuple):
    word: Entry
    contexts: list[tuple[Slot, Entry]]
    vectors: Floats


def map_regions(
    loaded: ModelCache,
    texts: Sequence[str],
    pos: str | None,
    request: Request | None,
    examples: int,
) -> RegionMap:
    if len(texts) > MAX_WORDS or not (texts or request):
        raise UsageError(f"A map holds 1 to {MAX_WORDS} words, not {len(texts)}.")
    use = loaded.reader.read_one(request) if request else None
    if use and not use.links:
        raise TargetError(
            f"{use.target.form.text!r} has no known dependencies, so it has no place to draw."
            " Try a fuller sentence."
        )
    if use and not texts:
        clouds = _telling_clouds(loaded, use)
    else:
        pos = use.word.pos if use else find_word(loaded.store, texts[0], pos).pos
        words = dict.fromkeys(find_word(loaded.store, text, pos) for text in texts)
        clouds = [_cloud(loaded, word) for word in words]
    plane = plane_of([cloud.vectors for cloud in clouds])
    if not (use and request):
        return RegionMap([_region(cloud, plane, None) for cloud in clouds], None, [])

    questions = [(request, cloud.word.lemma) for cloud in clouds]
    verdicts = classify_all(loaded, questions, RegionSettings(), examples)
    regions = [
        _region(cloud, plane, verdict if isinstance(verdict, Verdict) else None)
        for cloud, verdict in zip(clouds, verdicts, strict=True)
    ]
    links = [link for link in use.probe.links if loaded.space().vocabulary.pos[link[1]] != PRONOUN]
    (place,) = _points(plane.places(_expected(loaded, use.row, links or use.probe.links)[None]))
    return RegionMap(regions, place, loaded.ranker.notes(use))


def _telling_clouds(loaded: ModelCache, use: Use) -> list[_Cloud]:
    """The best substitutes, and as foils those of the word's usual neighbors that fit worst."""
    candidates, settings = loaded.ranker.extractor.candidates, RegionSettings()
    best = loaded.ranker.shortlist(use, candidates.generate(use), _SUBSTITUTES)
    usual = candidates.entries(loaded.space().stored_neighbors(use.row)[0].tolist())
    membership = {
        word: loaded.regions.region(word, settings).region.membership([use.probe])[0]
        for word in [*best, *usual[:_NEIGHBORS_TRIED]]
        if loaded.regions.is_possible(word, settings)
    }
    falling = sorted(membership, key=lambda word: -membership[word])
    foils = [word for word in falling if word not in best][-_FOILS:]
    clouds = []
    for word in falling:
        if word in best or word in foils:
            with suppress(RareWordError):
                clouds.append(_cloud(loaded, word))
    if not clouds:
        raise RareWordError(f"The words like {use.word.lemma!r} are too rare to draw. Add text.")
    return clouds


def _cloud(loaded: ModelCache, word: Entry) -> _Cloud:
    """The word's most typical contexts that lie inside its region."""
    preferences, slots = loaded.preferences, loaded.preferences.columns.slots
    region = loaded.regions.region(word, RegionSettings(), keep=True).region
    row = region.members[0]
    typical = [
        divmod(column, preferences.columns.width)
        for column in preferences.typical_contexts(row, 4 * _CONTEXTS).tolist()
    ]
    links = [
        link for link in typical if slots[link[0]].relation.split(":")[0] in _LEGIBLE_RELATIONS
    ] or typical
    if not links:
        raise RareWordError(f"{word.lemma!r} ({word.pos}) has no contexts to draw.")
    inside = region.suitability([Probe(row, [link]) for link in links]) > 0.5
    held = [
        (link, filler)
        for link, holds in zip(links, inside, strict=True)
        if holds
        for filler in loaded.ranker.extractor.candidates.entries([link[1]])
    ][:_CONTEXTS]
    if len(held) < 2:
        raise RareWordError(
            f"{word.lemma!r} ({word.pos}) has too few contexts to draw: {len(held)}."
        )
    return _Cloud(
        word,
        [(slots[link[0]], filler) for link, filler in held],
        np.array([_expected(loaded, row, [link]) for link, _ in held]),
    )


def _expected(loaded: ModelCache, row: int, links: Sequence[tuple[int, int]]) -> Floats:
    """What the contexts expect in the word's place. Any word would get the same point there."""
    preferences, pos = loaded.preferences, int(loaded.space().vocabulary.pos[row])
    expected = [
        preferences.centroid(filler, preferences.columns.inverse(slot), pos)
        for slot, filler in links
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
