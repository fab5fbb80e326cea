"""What `region plot` draws."""

import textwrap
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from semdb.arrays import Floats, unit_rows
from semdb.errors import RareWordError, TargetError, UsageError
from semdb.loaded import Loaded
from semdb.parsing.words import PRONOUN
from semdb.preferences.headings import phrase
from semdb.regions.plot import MAX_WORDS, Cloud, check_picture_path, draw_regions
from semdb.regions.probes import Probe
from semdb.regions.settings import RegionSettings
from semdb.store.lookup import find_word
from semdb.store.words import Entry
from semdb.substitution.requests import Request

_TOKENS = 70
_LEGIBLE_RELATIONS = ("obj", "nsubj", "obl", "amod", "compound", "nmod", "advmod")


def plot_regions(
    loaded: Loaded, texts: Sequence[str], path: Path, pos: str | None, request: Request | None
) -> None:
    check_picture_path(path)
    if not 1 <= len(texts) <= MAX_WORDS:
        raise UsageError(f"A picture holds 1 to {MAX_WORDS} words, not {len(texts)}.")
    use = loaded.reader.read_one(request) if request else None
    first = find_word(loaded.store, texts[0], use.word.pos if use else pos)
    entries = dict.fromkeys(find_word(loaded.store, text, first.pos) for text in texts)
    clouds = [_cloud(loaded, entry) for entry in entries]
    sentence = None
    if use and request:
        if not use.links:
            raise TargetError(
                f"{request.target!r} has no known dependencies, so it has no place to draw."
            )
        links = [
            link for link in use.probe.links if loaded.space().vocabulary.pos[link[1]] != PRONOUN
        ]
        place = _place(loaded, use.row, links or use.probe.links)
        sentence = Cloud(textwrap.shorten(request.sentence, 50, placeholder="..."), [], place[None])
    draw_regions(clouds, sentence, path)


def _cloud(loaded: Loaded, word: Entry) -> Cloud:
    """The word's most typical contexts that lie inside its region."""
    preferences = loaded.preferences
    region = loaded.regions.region(word, RegionSettings(), keep=True).region
    row = region.members[0]
    typical = [
        divmod(column, preferences.columns.width)
        for column in preferences.typical_contexts(row, 4 * _TOKENS).tolist()
    ]
    links = [
        link
        for link in typical
        if preferences.columns.slots[link[0]].relation.split(":")[0] in _LEGIBLE_RELATIONS
    ] or typical
    if not links:
        raise RareWordError(f"{word.lemma!r} ({word.pos}) has no contexts to draw.")
    inside = region.suitability([Probe(row, [link]) for link in links]) > 0.5
    labelled = {
        phrase(preferences.columns.slots[link[0]], word.lemma, filler.lemma): link
        for link, holds in zip(links, inside, strict=True)
        for filler in loaded.ranker.witnesses.candidates.entries([link[1]] * int(holds))
    }
    labels = list(labelled)[:_TOKENS]
    if len(labels) < 2:
        raise RareWordError(
            f"{word.lemma!r} ({word.pos}) has too few contexts to draw: {len(labels)}."
        )
    return Cloud(
        word.lemma, labels, np.array([_place(loaded, row, [labelled[label]]) for label in labels])
    )


def _place(loaded: Loaded, row: int, links: Sequence[tuple[int, int]]) -> Floats:
    """What the contexts expect in the word's place. Any word would get the same point there."""
    preferences, pos = loaded.preferences, int(loaded.space().vocabulary.pos[row])
    expected = [
        preferences.centroid(filler, preferences.columns.inverse(slot), pos)
        for slot, filler in links
    ]
    return unit_rows(np.mean(expected, axis=0))
