"""The test that Erk (2009) proposed: is a use inside just its paraphrases' regions?"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from semdb.arrays import Ints, encode
from semdb.cache import ModelCache
from semdb.errors import SemdbError
from semdb.evaluation.figures import percentage
from semdb.evaluation.metrics import bootstrap_interval, generalised_average_precision
from semdb.evaluation.results import Figure
from semdb.evaluation.substitutes import is_single_word
from semdb.progress import Progress
from semdb.regions.settings import MIN_USES, RegionSettings
from semdb.store.words import Entry
from semdb.substitution.requests import LabelledSentence
from semdb.uses.use import UseContexts


class Question(NamedTuple):
    sentence: int
    candidate: str
    probe: UseContexts


def questions_by_word(
    cache: ModelCache, sentences: Sequence[LabelledSentence]
) -> dict[Entry, list[Question]]:
    """Each sentence against each of its candidates, grouped so that a region is trained once."""
    questions = defaultdict(list)
    for number, use in enumerate(cache.reader.read([s.request for s in sentences])):
        if not isinstance(use, SemdbError):
            for text in sentences[number].request.candidates or ():
                if (
                    word := cache.space("default").reading(text, use.word.pos)
                ) and word.frequency >= MIN_USES:
                    questions[word].append(Question(number, text, use))
    return questions


def evaluate_paraphrases(
    cache: ModelCache,
    parts: Mapping[str, Sequence[LabelledSentence]],
    settings: RegionSettings,
    progress: Progress,
) -> list[Figure]:
    sentences = [sentence for part in parts.values() for sentence in part]
    by_word = questions_by_word(cache, sentences)
    progress.stage("Training and testing regions", len(by_word))
    memberships: list[dict[str, float]] = [{} for _ in sentences]
    for word, questions in by_word.items():
        region = cache.regions.train(word, [], settings).region
        for question, degree in zip(
            questions, region.membership([q.probe for q in questions]), strict=True
        ):
            memberships[question.sentence][question.candidate] = float(degree)
        progress.advance(1)

    answers = list(zip(sentences, memberships, strict=True))
    subsets, start = {"all": answers}, 0
    for name, part in parts.items():
        subsets[name], start = answers[start : start + len(part)], start + len(part)
    method = f"{settings.kind}, {settings.tokens} ({settings.space})"
    return [figure for name, subset in subsets.items() for figure in _figures(name, method, subset)]


def _figures(
    subset: str, method: str, answers: list[tuple[LabelledSentence, dict[str, float]]]
) -> Iterator[Figure]:
    """A candidate without a region is ranked last, and counts as outside."""
    gaps, groups, tallies = [], [], np.zeros((len(answers), 2, 2))
    for tally, (sentence, membership) in zip(tallies, answers, strict=True):
        candidates = sentence.request.candidates or ()
        for word in candidates:
            tally[int(word in sentence.gold), int(membership.get(word, 0) > 0.5)] += 1
        if gold := {word: votes for word, votes in sentence.gold.items() if is_single_word(word)}:
            ranked = (
                sorted(candidates, key=lambda word: -membership.get(word, -1)) if membership else []
            )
            gaps.append(generalised_average_precision(ranked, gold))
            groups.append(sentence.group)

    def balanced_accuracy(chosen: Ints) -> float:
        table = tallies[chosen].sum(axis=0)
        return float(100 * np.mean(table.diagonal() / np.maximum(table.sum(axis=1), 1)))

    coverage = sum(len(membership) for _, membership in answers) / max(tallies.sum(), 1)
    yield percentage(subset, method, "GAP", gaps, groups, coverage)
    low, high = bootstrap_interval(balanced_accuracy, encode(s.group for s, _ in answers)[1])
    value = balanced_accuracy(np.arange(len(answers)))
    yield Figure(
        subset,
        method,
        "balanced accuracy",
        round(value, 1),
        round(low, 1),
        round(high, 1),
        int(tallies.sum()),
    )
