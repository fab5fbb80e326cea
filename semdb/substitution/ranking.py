"""The answer to `rank`, by any method."""

from collections.abc import Callable, Iterator, Sequence

from semdb.errors import SemdbError
from semdb.preferences.methods import PaperMethod, StructuredSpace
from semdb.questions.batches import attempt
from semdb.store.words import Entry
from semdb.substitution.ranker import Ranker, Scored, Scorer
from semdb.substitution.requests import RankRequest
from semdb.substitution.results import Ranking, Reason
from semdb.uses.reading import UseReader
from semdb.uses.use import Use


def rank_all(
    reader: UseReader,
    ranker: Ranker,
    scorer_for: Callable[[RankRequest], Scorer],
    requests: Sequence[RankRequest],
) -> Iterator[Ranking | SemdbError]:
    for request, use in zip(requests, reader.read(requests), strict=True):
        yield attempt(ranker.rank, use, scorer_for(request), request)


def paper_scorer(structured: StructuredSpace, request: RankRequest) -> Scorer:
    """Similarity to the target in context, by one of Erk and Padó's (2008) methods."""
    method = PaperMethod(request.method, request.threshold, request.power)

    def score(use: Use, candidates: Sequence[Entry], *, generated: bool) -> Scored:
        structured.space.row(use.word)  # raises if this space lacks the target
        candidates = list(filter(structured.space.has, candidates))
        rows = structured.preferences.space.rows_of(candidates)
        scores = structured.scores(use.row, use.links, rows, method)
        measure = structured.space.settings.similarity
        where = f"to the target in context, in the space {structured.space.stored.name}"
        return Scored(
            candidates, scores, lambda i: [Reason("score", f"{measure} {scores[i]:.3f} {where}")]
        )

    return score
