"""Scoring lexical substitution: ranking given candidates, and generating them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from semdb.errors import SemdbError
from semdb.evaluation.figures import Run
from semdb.evaluation.metrics import generalised_average_precision, out_of_ten
from semdb.evaluation.results import Figure
from semdb.evaluation.substitute_files import is_single_word
from semdb.progress import Progress
from semdb.questions.batches import attempt
from semdb.store.lexicon import has_lexicon
from semdb.substitution.counts.ranker import CountsRanker, Scorer
from semdb.substitution.ranking import Rankers, rank_all
from semdb.substitution.requests import MODEL_METHODS, LabelledSentence, RankRequest
from semdb.substitution.results import Ranking
from semdb.uses.use import Use

# SWORDS' two standards: the share of its judges that a good substitute must exceed.
_SWORDS_SHARES = {"acceptable": 0.5, "conceivable": 0}


class Answer(NamedTuple):
    """The lists are empty where the store can't answer, which scores zero."""

    sentence: LabelledSentence
    ranked: list[str]
    generated: Sequence[str] = ()


def evaluate_substitution(
    rankers: Rankers,
    options: RankRequest,
    parts: Mapping[str, Sequence[LabelledSentence]],
    progress: Progress,
    *,
    swords: bool,
) -> Iterator[Figure]:
    progress.stage("Ranking", sum(map(len, parts.values())))
    answers: dict[str, list[Answer]] = {name: [] for name in ("all", *parts)}
    methods = set()
    for name, part in parts.items():
        requests = [
            structs.replace(s.request, method=options.method, space=options.space, candidates=given)
            for s in part
            for given in (s.request.candidates, None)
        ]
        rankings = rank_all(rankers, requests)
        for sentence, *pair in zip(part, rankings, rankings, strict=True):
            methods |= {ranking.method for ranking in pair if isinstance(ranking, Ranking)}
            for subset in {"all", name}:
                answers[subset].append(Answer(sentence, *map(_words_in, pair)))
            progress.advance(1)
    # Figures without a language model must not pass for those of the method that was asked for.
    method: str = "counts" if methods == {"counts"} else options.method
    if method in ("counts", *MODEL_METHODS) and has_lexicon(rankers.store):
        method += " + lexicon"
    for subset, chosen in answers.items():
        yield from _figures(Run(subset, method), chosen, swords=swords)


def _words_in(ranking: Ranking | SemdbError) -> list[str]:
    return [] if isinstance(ranking, SemdbError) else [s.word for s in ranking.substitutes]


def ranked_words(
    ranker: CountsRanker, scorer: Scorer, use: Use | SemdbError, given: Sequence[str] | None
) -> list[str]:
    return _words_in(attempt(ranker.rank, use, scorer, RankRequest("", "", candidates=given)))


def gap_figures(
    run: Run, answers: Sequence[Answer], coverage: float, *, multiword: bool = False
) -> list[Figure]:
    """The mean GAP of the sentences that have gold substitutes, if any has."""
    gaps, groups = [], []
    for sentence, ranked, _ in answers:
        if gold := {w: n for w, n in sentence.gold.items() if multiword or is_single_word(w)}:
            gaps.append(generalised_average_precision(ranked, gold))
            groups.append(sentence.group)
    return [run.percentage("GAP", gaps, groups, coverage)] if gaps else []


def _figures(run: Run, answers: list[Answer], *, swords: bool) -> Iterator[Figure]:
    coverage = sum(bool(answer.generated) for answer in answers) / len(answers)
    groups = [answer.sentence.group for answer in answers]
    yield from gap_figures(run, answers, coverage, multiword=swords)
    first_is_gold = [any(word in a.sentence.gold for word in a.generated[:1]) for a in answers]
    yield run.percentage("P@1", first_is_gold, groups, coverage)
    if not swords:
        shares = [out_of_ten(answer.generated, answer.sentence.gold) for answer in answers]
        yield run.percentage("out of ten", shares, groups, coverage)
        return
    for name, floor in _SWORDS_SHARES.items():
        hits = offered_and_wanted = 0
        for sentence, _, generated in answers:
            good = {word for word, share in sentence.gold.items() if share > floor}
            hits += len(good.intersection(generated))
            offered_and_wanted += len(generated) + min(len(good), 10)
        figure = run.figure(f"F@10, {name}", 200 * hits / max(offered_and_wanted, 1))
        yield replace(figure, items=len(answers))
