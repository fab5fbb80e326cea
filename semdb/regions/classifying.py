"""What regions say about a use."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from semdb.errors import SemdbError
from semdb.questions.batches import attempt
from semdb.regions.keeper import RegionKeeper, Trained
from semdb.regions.nearest import nearest_uses
from semdb.regions.requests import (
    ClassifyRequest,
    HoldingRequest,
)
from semdb.regions.results import HoldingRegions, Verdict
from semdb.regions.settings import DEFAULT_REGION, RegionSettings
from semdb.spaces.similarity import best_first
from semdb.store.lookup import find_word
from semdb.store.words import Entry
from semdb.substitution.ranker import SHORTLIST, Ranker, Scored, Scorer
from semdb.substitution.results import Reason
from semdb.uses.describing import caveats
from semdb.uses.reading import UseReader
from semdb.uses.use import Use


def classify_all(
    reader: UseReader, keeper: RegionKeeper, requests: Sequence[ClassifyRequest]
) -> Iterator[Verdict | SemdbError]:
    for request, use in zip(requests, reader.read(requests), strict=True):
        yield attempt(classify, keeper, use, request.word, request.settings, request.examples)


def classify(
    keeper: RegionKeeper, use: Use, text: str, settings: RegionSettings, examples: int
) -> Verdict:
    """Whether the use lies in the region of the word that `text` stands for."""
    space = keeper.preferences.space
    word = find_word(space.store, text, use.word.pos)
    verdict = _verdict(keeper, use, word, keeper.region(word, settings, keep=True), examples)
    return replace(verdict, notes=caveats(space, use))


def holding_regions(
    reader: UseReader, keeper: RegionKeeper, ranker: Ranker, request: HoldingRequest
) -> HoldingRegions:
    use, settings = reader.read_one(request), request.settings
    shortlist = ranker.shortlist(use, ranker.candidates(use), max(SHORTLIST, request.top))
    words = [word for word in shortlist if keeper.is_possible(word, settings)]
    trained = [keeper.region(word, settings) for word in words]
    membership = np.array([each.region.membership([use])[0] for each in trained])
    holding = [
        _verdict(keeper, use, words[i], trained[i], request.examples)
        for i in best_first(membership, request.top)
        if membership[i] > 0.5
    ]
    none = f"None of the {len(trained)} likeliest words has a region that holds this use."
    notes = [none] * (not holding) + caveats(keeper.preferences.space, use)
    return HoldingRegions(use.word.lemma, use.word.pos, holding, notes)


def _verdict(
    keeper: RegionKeeper, use: Use, word: Entry, trained: Trained, examples: int
) -> Verdict:
    membership = float(trained.region.membership([use])[0])
    row = trained.region.members[0]
    nearest = nearest_uses(keeper.uses, row, use.links, examples) if examples else []
    return Verdict(
        word.lemma, round(membership, 4), membership > 0.5, use.word.lemma, use.word.pos, nearest
    )


def membership_scorer(keeper: RegionKeeper, ranker: Ranker, top: int) -> Scorer:
    """Scores each candidate for `rank` by the use's membership in its default region."""

    def score(use: Use, candidates: Sequence[Entry], *, generated: bool) -> Scored:
        if generated:
            candidates = ranker.shortlist(use, candidates, max(top, SHORTLIST))
        candidates = [word for word in candidates if keeper.is_possible(word, DEFAULT_REGION)]
        regions = (keeper.region(word, DEFAULT_REGION).region for word in candidates)
        scores = np.array([region.membership([use])[0] for region in regions])
        sides = ["inside" if membership > 0.5 else "outside" for membership in scores]
        return Scored(candidates, scores, lambda i: [Reason("score", f"{sides[i]} its region")])

    return score
