"""The answer to `rank`, by any method."""

from collections.abc import Sequence

from semdb.errors import SemdbError, UsageError
from semdb.loaded import Loaded
from semdb.preferences.methods import PAPER_METHODS, PaperMethod
from semdb.results.answers import Ranking
from semdb.store.words import Entry
from semdb.substitution.ranker import Scored, Scorer
from semdb.substitution.requests import METHODS, RankOptions, Request
from semdb.substitution.uses import Use


def rank_all(
    loaded: Loaded, requests: Sequence[Request], options: RankOptions
) -> list[Ranking | SemdbError]:
    scorer = _scorer(loaded, options)
    return [
        use
        if isinstance(use, SemdbError)
        else loaded.ranker.rank(
            use,
            request.candidates,
            scorer,
            method=options.method,
            top=options.top,
            with_reasons=options.explain,
        )
        for request, use in zip(requests, loaded.reader.read(requests), strict=True)
    ]


def _scorer(loaded: Loaded, options: RankOptions) -> Scorer:
    if options.method not in METHODS:
        raise UsageError(f"The methods are {', '.join(METHODS)}, not {options.method!r}.")
    if options.method not in PAPER_METHODS:
        if options.space not in (None, "default"):
            raise UsageError(f"--space goes with the methods {', '.join(PAPER_METHODS)}.")
        return loaded.ranker.learned(
            loaded.pretrained.encoder if options.method == "neural" else None
        )

    method = PaperMethod(options.method, options.threshold, options.power)
    structured, rows_of = loaded.structured(options.space), loaded.space().rows

    def score(use: Use, candidates: Sequence[Entry], *, generated: bool) -> Scored:
        candidates = [entry for entry in candidates if structured.space.rows([entry.id])[0] >= 0]
        links = [(link.slot, link.filler) for link in use.links]
        scores = structured.scores(
            use.row, links, rows_of([entry.id for entry in candidates]), method
        )
        reason = f"to the target in context, in the space {structured.space.stored.name}"
        return Scored(
            candidates,
            scores,
            lambda i: [f"{structured.space.settings.similarity} {scores[i]:.3f} {reason}"],
        )

    return score
