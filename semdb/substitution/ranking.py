"""The answer to `rank`, by any method."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from semdb.cache import ModelCache
from semdb.errors import SemdbError, UsageError, WordError
from semdb.preferences.methods import PAPER_METHODS, PaperMethod
from semdb.regions.settings import RegionSettings
from semdb.store.words import Entry
from semdb.substitution.ranker import SHORTLIST, Scored, Scorer
from semdb.substitution.requests import METHODS, RankOptions, Request
from semdb.substitution.results import Ranking, Reason
from semdb.uses.reading import Use


def rank_all(
    loaded: ModelCache, requests: Sequence[Request], options: RankOptions
) -> list[Ranking | SemdbError]:
    scorer = scorer_for(loaded, options)
    answers: list[Ranking | SemdbError] = []
    for request, use in zip(requests, loaded.reader.read(requests), strict=True):
        if isinstance(use, SemdbError):
            answers.append(use)
            continue
        try:
            answers.append(loaded.ranker.rank(use, request.candidates, scorer, options))
        except WordError as error:
            answers.append(error)
    return answers


def scorer_for(loaded: ModelCache, options: RankOptions) -> Scorer:
    if options.method not in METHODS:
        raise UsageError(f"The methods are {', '.join(METHODS)}, not {options.method!r}.")
    if options.method not in PAPER_METHODS:
        if options.space not in (None, "default"):
            raise UsageError(f"--space goes with the methods {', '.join(PAPER_METHODS)}.")
        if options.method == "region":
            return partial(_by_membership, loaded, options.top)
        return loaded.ranker.learned(
            loaded.pretrained.encoder if options.method == "neural" else None
        )

    method = PaperMethod(options.method, options.threshold, options.power)
    structured, rows_of = loaded.structured(options.space), loaded.space().rows

    def score(use: Use, candidates: Sequence[Entry], *, generated: bool) -> Scored:
        structured.space.row(use.word)  # raises if this space lacks the target
        candidates = [entry for entry in candidates if structured.space.rows([entry.id])[0] >= 0]
        scores = structured.scores(
            use.row, use.probe.links, rows_of([entry.id for entry in candidates]), method
        )
        measure = structured.space.settings.similarity
        reason = f"to the target in context, in the space {structured.space.stored.name}"
        return Scored(
            candidates,
            scores,
            lambda i: [Reason("score", f"{measure} {scores[i]:.3f} {reason}")],
        )

    return score


def _by_membership(
    loaded: ModelCache, top: int, use: Use, candidates: Sequence[Entry], *, generated: bool
) -> Scored:
    if generated:
        candidates = loaded.ranker.shortlist(use, candidates, max(top, SHORTLIST))
    candidates = [
        entry for entry in candidates if loaded.regions.is_possible(entry, RegionSettings())
    ]
    regions = (loaded.regions.region(entry, RegionSettings()).region for entry in candidates)
    scores = np.array([region.membership([use.probe])[0] for region in regions])
    return Scored(
        candidates,
        scores,
        lambda i: [Reason("score", f"{'inside' if scores[i] > 0.5 else 'outside'} its region")],
    )
