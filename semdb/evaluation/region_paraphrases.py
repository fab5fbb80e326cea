"""The test that Erk (2009) proposed: is a use inside just its paraphrases' regions?"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from semdb.arrays import Ints
from semdb.errors import SemdbError
from semdb.evaluation.figures import Run
from semdb.evaluation.results import Figure
from semdb.evaluation.substitution import Answer, gap_figures
from semdb.progress import Progress
from semdb.regions.region_cache import RegionCache
from semdb.regions.settings import INSIDE_ABOVE, MIN_USES, RegionSettings
from semdb.store.words import Entry
from semdb.substitution.requests import LabelledSentence
from semdb.uses.reading import UseReader
from semdb.uses.use import Use


class Question(NamedTuple):
    sentence: int
    candidate: str
    use: Use


def questions_by_word(
    reader: UseReader, sentences: Sequence[LabelledSentence]
) -> dict[Entry, list[Question]]:
    """Each sentence against each of its candidates, grouped so that a region is trained once."""
    questions = defaultdict(list)
    for number, use in enumerate(reader.read([s.request for s in sentences])):
        if not isinstance(use, SemdbError):
            for text in sentences[number].request.candidates or ():
                word = reader.preferences.space.reading(text, use.word.pos)
                if word and word.frequency >= MIN_USES:
                    questions[word].append(Question(number, text, use))
    return questions


def evaluate_paraphrases(
    reader: UseReader,
    regions: RegionCache,
    settings: RegionSettings,
    parts: Mapping[str, Sequence[LabelledSentence]],
    progress: Progress,
) -> Iterator[Figure]:
    sentences = [sentence for part in parts.values() for sentence in part]
    by_word = questions_by_word(reader, sentences)
    progress.stage("Training and testing regions", len(by_word))
    memberships: list[dict[str, float]] = [{} for _ in sentences]
    for word, questions in by_word.items():
        found = regions.train(word, [], settings).region.membership([q.use for q in questions])
        for question, membership in zip(questions, found.tolist(), strict=True):
            memberships[question.sentence][question.candidate] = membership
        progress.advance(1)

    results = list(zip(sentences, memberships, strict=True))
    in_order = iter(results)
    subsets = {name: list(islice(in_order, len(part))) for name, part in parts.items()}
    for name, subset in ({"all": results} | subsets).items():
        yield from _figures(Run(name, str(settings)), subset)


def _figures(
    run: Run, results: list[tuple[LabelledSentence, dict[str, float]]]
) -> Iterator[Figure]:
    """A candidate without a region is ranked last, and counts as outside."""
    answers, confusion = [], np.zeros((len(results), 2, 2))
    for table, (sentence, membership) in zip(confusion, results, strict=True):
        candidates = sentence.request.candidates or ()
        for word in candidates:
            table[int(word in sentence.gold), int(membership.get(word, 0) > INSIDE_ABOVE)] += 1
        ranked = sorted(candidates, key=lambda word: -membership.get(word, -1))
        answers.append(Answer(sentence, ranked if membership else []))

    def balanced_accuracy(chosen: Ints) -> float:
        table = confusion[chosen].sum(axis=0)
        return float(100 * np.mean(table.diagonal() / np.maximum(table.sum(axis=1), 1)))

    coverage = sum(len(membership) for _, membership in results) / max(confusion.sum(), 1)
    yield from gap_figures(run, answers, coverage)
    figure = run.estimate("balanced accuracy", balanced_accuracy, [s.group for s, _ in results])
    yield replace(figure, items=int(confusion.sum()))
