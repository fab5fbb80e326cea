"""What regions say about a use, and where their boundaries lie."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from semdb.arrays import Ints, Mask
from semdb.cache import ModelCache
from semdb.errors import RareWordError, SemdbError, UsageError
from semdb.regions.keeper import Trained
from semdb.regions.probes import Probe
from semdb.regions.results import BoundingContext, HoldingRegions, RegionOutline, Verdict
from semdb.regions.settings import RegionSettings
from semdb.regions.training import describe_regions
from semdb.spaces.similarity import best_first
from semdb.store.lookup import find_word
from semdb.store.words import Entry
from semdb.substitution.explanations import describe
from semdb.substitution.ranker import SHORTLIST
from semdb.substitution.requests import Request
from semdb.uses.reading import Context, Use

_OUTLINE_CONTEXTS = 150
_OUTLINE_NEIGHBORS = 8


def classify_all(
    loaded: ModelCache,
    questions: Sequence[tuple[Request, str]],
    settings: RegionSettings,
    examples: int,
) -> list[Verdict | SemdbError]:
    """For each (use, word): whether the use lies in the word's region."""
    answers: list[Verdict | SemdbError] = []
    loaded.space(settings.space)
    for (_, text), use in zip(
        questions, loaded.reader.read([request for request, _ in questions]), strict=True
    ):
        try:
            if isinstance(use, SemdbError):
                raise use
            word = find_word(loaded.store, text, use.word.pos)
            verdict = _verdict(
                loaded, use, word, loaded.regions.region(word, settings, keep=True), examples
            )
            answers.append(replace(verdict, notes=loaded.ranker.notes(use)))
        except SemdbError as error:
            answers.append(error)
    return answers


def holding_regions(
    loaded: ModelCache, request: Request, settings: RegionSettings, top: int, examples: int
) -> HoldingRegions:
    use = loaded.reader.read_one(request)
    candidates = loaded.ranker.extractor.candidates.generate(use)
    contenders = loaded.ranker.shortlist(use, candidates, max(SHORTLIST, top))
    trained = [
        (word, loaded.regions.region(word, settings))
        for word in contenders
        if loaded.regions.is_possible(word, settings)
    ]
    membership = np.array([region.region.membership([use.probe])[0] for _, region in trained])
    holding = [
        _verdict(loaded, use, trained[i][0], trained[i][1], examples)
        for i in best_first(membership, top)
        if membership[i] > 0.5
    ]
    notes = (
        []
        if holding
        else [f"None of the {len(trained)} likeliest words has a region that holds this use."]
    )
    return HoldingRegions(
        use.word.lemma, use.word.pos, holding, [*notes, *loaded.ranker.notes(use)]
    )


def _verdict(loaded: ModelCache, use: Use, word: Entry, trained: Trained, examples: int) -> Verdict:
    membership = float(trained.region.membership([use.probe])[0])
    nearest = (
        loaded.regions.uses.nearest(trained.region.members[0], use.probe.links, examples)
        if examples
        else []
    )
    return Verdict(
        word.lemma, round(membership, 4), membership > 0.5, use.word.lemma, use.word.pos, nearest
    )


def outline_region(
    loaded: ModelCache, text: str, pos: str | None, settings: RegionSettings, top: int
) -> RegionOutline:
    if settings.tokens == "sentence":
        raise UsageError("Sentence tokens have no single contexts to show. Choose other --tokens.")
    preferences, word = loaded.preferences, find_word(loaded.store, text, pos)
    record, region, _ = loaded.regions.region(word, settings, keep=True)
    row = region.members[0]
    own = preferences.typical_contexts(row, _OUTLINE_CONTEXTS)
    similar = loaded.space().stored_neighbors(row)[0][:_OUTLINE_NEIGHBORS].tolist()
    theirs = [preferences.typical_contexts(other, _OUTLINE_CONTEXTS // 5) for other in similar]
    columns = np.unique(np.concatenate([own, *theirs]))
    if not len(columns):
        raise RareWordError(f"{word.lemma!r} ({word.pos}) has no dependencies in the corpus.")
    pairs = [divmod(column, preferences.columns.width) for column in columns.tolist()]
    degree = region.suitability([Probe(row, [pair]) for pair in pairs])
    counts = preferences.counts_of(row).at(columns)

    def listed(order: Ints, wanted: Mask) -> list[BoundingContext]:
        return [
            BoundingContext(
                describe(preferences, Context(pairs[i][0], pairs[i][1], filler.lemma), word.lemma),
                int(counts[i]),
                round(float(degree[i]), 3),
            )
            for i in order[wanted[order]][:top].tolist()
            for filler in loaded.ranker.extractor.candidates.entries([pairs[i][1]])
        ]

    rising = np.argsort(degree, kind="stable")
    inside = degree > 0.5
    return RegionOutline(
        describe_regions(loaded, [record])[0],
        listed(rising[::-1], inside),
        listed(rising, inside),
        listed(rising[::-1], ~inside),
    )
