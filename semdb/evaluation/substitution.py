"""Lexical substitution: ranking given candidates, and generating them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from semdb.cache import ModelCache
from semdb.errors import SemdbError
from semdb.evaluation.figures import percentage
from semdb.evaluation.metrics import generalised_average_precision, out_of_ten
from semdb.evaluation.results import Figure
from semdb.evaluation.substitutes import is_single_word
from semdb.progress import Progress
from semdb.questions.batches import attempt
from semdb.substitution.ranker import Ranker, Scorer
from semdb.substitution.requests import LabelledSentence, RankRequest
from semdb.uses.use import Use


class _Answer(NamedTuple):
    """Both lists are empty where the store can't answer, which scores zero."""

    sentence: LabelledSentence
    ranked: list[str]
    generated: list[str]


def evaluate_substitution(
    cache: ModelCache,
    parts: Mapping[str, Sequence[LabelledSentence]],
    options: RankRequest,
    progress: Progress,
    *,
    swords: bool = False,
) -> list[Figure]:
    scorer = cache.scorer(options)
    progress.stage("Ranking", sum(map(len, parts.values())))
    answers: dict[str, list[_Answer]] = {name: [] for name in parts}
    for name, sentences in parts.items():
        for sentence, use in zip(
            sentences, cache.reader.read([s.request for s in sentences]), strict=True
        ):
            lists = [
                ranked_words(cache.ranker, use, given, scorer)
                for given in (sentence.request.candidates, None)
            ]
            answers[name].append(_Answer(sentence, *lists))
            progress.advance(1)
    if len(answers) > 1:
        answers = {"all": [answer for part in answers.values() for answer in part], **answers}
    method = options.method + (
        " + lexicon" if cache.ranker.has_lexicon and options.method in ("default", "neural") else ""
    )
    return [
        figure
        for name, part in answers.items()
        for figure in _figures(name, method, part, swords=swords)
    ]


def ranked_words(
    ranker: Ranker, use: Use | SemdbError, given: Sequence[str] | None, scorer: Scorer
) -> list[str]:
    ranking = attempt(ranker.rank, use, scorer, RankRequest("", "", candidates=given))
    return [] if isinstance(ranking, SemdbError) else [s.word for s in ranking.substitutes]


def _figures(subset: str, method: str, answers: list[_Answer], *, swords: bool) -> Iterator[Figure]:
    coverage = sum(bool(answer.generated) for answer in answers) / len(answers)

    def figure(measure: str, values: list[tuple[float, _Answer]]) -> Figure:
        return percentage(
            subset,
            method,
            measure,
            [v for v, _ in values],
            [a.sentence.group for _, a in values],
            coverage,
        )

    golds = [
        ({w: n for w, n in a.sentence.gold.items() if swords or is_single_word(w)}, a)
        for a in answers
    ]
    if gaps := [(generalised_average_precision(a.ranked, gold), a) for gold, a in golds if gold]:
        yield figure("GAP", gaps)
    yield figure(
        "P@1", [(float(any(w in a.sentence.gold for w in a.generated[:1])), a) for a in answers]
    )
    if not swords:
        yield figure("out of ten", [(out_of_ten(a.generated, a.sentence.gold), a) for a in answers])
        return
    for name, floor in (("acceptable", 0.5), ("conceivable", 0)):
        good = [{word for word, share in a.sentence.gold.items() if share > floor} for a in answers]
        hits = sum(
            len(words.intersection(a.generated)) for words, a in zip(good, answers, strict=True)
        )
        offered_and_wanted = sum(len(a.generated) for a in answers) + sum(
            min(len(words), 10) for words in good
        )
        yield Figure(
            subset,
            method,
            f"F@10, {name}",
            round(200 * hits / max(offered_and_wanted, 1), 1),
            items=len(answers),
        )
