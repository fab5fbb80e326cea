"""Whether a use lies in a word's region, and which words' regions hold it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from semdb.errors import SemdbError
from semdb.questions.batches import attempt
from semdb.regions.nearest import nearest_uses
from semdb.regions.region_cache import RegionCache
from semdb.regions.requests import ClassifyRequest, HoldingRequest
from semdb.regions.results import HoldingRegions, Verdict
from semdb.regions.settings import DEFAULT_REGION, INSIDE_ABOVE, RegionSettings, model_of
from semdb.store.lookup import find_word
from semdb.store.words import Entry
from semdb.substitution.counts.ranker import SHORTLIST, CountsRanker, Scored, Scorer
from semdb.substitution.results import Reason
from semdb.uses.describing import caveats
from semdb.uses.reading import UseReader
from semdb.uses.use import Use


def classify_all(
    reader: UseReader, regions: RegionCache, requests: Sequence[ClassifyRequest]
) -> Iterator[Verdict | SemdbError]:
    for request, use in zip(requests, reader.read(requests), strict=True):
        yield attempt(classify, regions, use, request.word, request.settings, request.examples)


def classify(
    regions: RegionCache, use: Use, text: str, settings: RegionSettings, examples: int
) -> Verdict:
    """Whether the use lies in the region of the word that `text` stands for."""
    space = regions.preferences.space
    word = find_word(space.store, text, use.word.pos)
    membership = float(regions.find(word, settings, keep=True).region.membership([use])[0])
    verdict = _verdict(regions, use, word, membership, settings, examples)
    return replace(verdict, notes=caveats(space, use))


def holding_regions(
    reader: UseReader, regions: RegionCache, ranker: CountsRanker, request: HoldingRequest
) -> HoldingRegions:
    use, settings = reader.read_one(request), request.settings
    shortlist = ranker.shortlist(use, ranker.candidates(use), max(SHORTLIST, request.top))
    membership = regions.memberships(use, shortlist, settings)
    holding = [
        _verdict(regions, use, word, membership[word], settings, request.examples)
        for word in sorted(membership, key=lambda word: -membership[word])[: request.top]
        if membership[word] > INSIDE_ABOVE
    ]
    none = f"None of the {len(membership)} likeliest words has a region that holds this use."
    notes = [none] * (not holding) + caveats(regions.preferences.space, use)
    return HoldingRegions(use.word.lemma, use.word.pos, holding, notes)


def _verdict(
    regions: RegionCache,
    use: Use,
    word: Entry,
    membership: float,
    settings: RegionSettings,
    examples: int,
) -> Verdict:
    nearest = nearest_uses(regions.corpus, word, use.links, examples) if examples else []
    inside, model = membership > INSIDE_ABOVE, model_of(settings.tokens)
    return Verdict(
        word.lemma, round(membership, 4), inside, use.word.lemma, use.word.pos, nearest, model=model
    )


def membership_scorer(regions: RegionCache, ranker: CountsRanker, top: int) -> Scorer:
    """Scores each candidate for `rank` by the use's membership in its default region."""

    def score(use: Use, candidates: Sequence[Entry], *, generated: bool) -> Scored:
        if generated:
            candidates = ranker.shortlist(use, candidates, max(top, SHORTLIST))
        membership = regions.memberships(use, candidates, DEFAULT_REGION)
        scores = np.array(list(membership.values()))
        sides = ["inside" if score > INSIDE_ABOVE else "outside" for score in scores]
        return Scored([*membership], scores, lambda i: [Reason("score", f"{sides[i]} its region")])

    return score
