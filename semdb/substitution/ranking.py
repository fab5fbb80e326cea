"""The answer to `rank`, by any method."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, Protocol

from threadpoolctl import ThreadpoolController

import semdb.substitution
from semdb.errors import SemdbError
from semdb.preferences.methods import PaperMethod, StructuredSpace
from semdb.questions.batches import attempt
from semdb.store.connection import Store
from semdb.store.words import Entry
from semdb.substitution.counts.ranker import CountsRanker, Scored, Scorer
from semdb.substitution.requests import MODEL_METHODS, RankRequest
from semdb.substitution.results import Ranking, Reason
from semdb.uses.mentions import Mention, MentionFinder
from semdb.uses.reading import UseReader
from semdb.uses.use import Use

# Sentences that are parsed and read by the model together, which bounds the memory.
AT_ONCE = 128


class Rankers(Protocol):
    """Where `rank` gets its models. Each is loaded only if a request needs it."""

    store: Store

    @property
    def mentions(self) -> MentionFinder: ...
    @property
    def reader(self) -> UseReader: ...
    @property
    def ranker(self) -> CountsRanker: ...
    @property
    def combined(self) -> "semdb.substitution.CombinedRanker | list[str]":
        """Or, if there is no language model, the notes that say why."""

    def scorer(self, request: RankRequest) -> Scorer: ...


def rank_all(rankers: Rankers, requests: Sequence[RankRequest]) -> Iterator[Ranking | SemdbError]:
    mentions = rankers.mentions.find(requests)
    for start in range(0, len(requests), AT_ONCE):
        pairs = list(zip(requests[start : start + AT_ONCE], mentions, strict=False))
        # A pronoun stands for what was said before, which no model of one sentence knows.
        modelled = [
            (request, mention)
            for request, mention in pairs
            if request.method in MODEL_METHODS
            and isinstance(mention, Mention)
            and mention.word.pos != "pron"
        ]
        combined = rankers.combined if modelled else []
        answers = {}
        if not isinstance(combined, list):
            asked, found = zip(*modelled, strict=True)
            with one_blas_thread():
                for each, mention, request in zip(
                    combined.find_all(found, asked), found, asked, strict=True
                ):
                    answers[id(mention)] = combined.rank(each, mention, request)
        notes = combined if isinstance(combined, list) else []
        for request, mention in pairs:
            yield answers.get(id(mention)) or attempt(_by_counts, rankers, mention, request, notes)


def _by_counts(
    rankers: Rankers, mention: Mention, request: RankRequest, notes: list[str]
) -> Ranking:
    use = rankers.reader.use_in(mention)
    ranking = rankers.ranker.rank(use, rankers.scorer(request), request, mention.text)
    if request.method not in MODEL_METHODS:
        return ranking
    return replace(ranking, method="counts", notes=[*notes, *ranking.notes])


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController()


def one_blas_thread() -> Any:
    """The model's workers have the cores, and BLAS's idle threads would spin on them."""
    return _blas().limit(limits=1, user_api="blas")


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
