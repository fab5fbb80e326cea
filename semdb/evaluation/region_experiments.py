"""Experiments 1 to 3 of Erk (2009), and harder tests on words that a region never saw."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import loky
import numpy as np
from threadpoolctl import threadpool_limits

from semdb.arrays import Floats, Ints
from semdb.errors import SemdbError
from semdb.evaluation.metrics import bootstrap_interval
from semdb.evaluation.region_trials import Trial, own_tokens, trained_hyponyms, unseen_words
from semdb.evaluation.results import Figure
from semdb.evaluation.verb_sets import VerbData
from semdb.progress import Progress
from semdb.regions.estimators import make_estimator
from semdb.regions.tokens import token_vectors
from semdb.spaces.build import compute_vectors
from semdb.spaces.settings import PRESETS

_THRESHOLDS = 1 / (1 + np.exp(-np.linspace(-9, 2, 45)))
_SENSE_BANDS = ((1, 1), (2, 5), (6, 10), (11, 20), (21, 999))
_FREQUENCY_BANDS = ((50, 100), (100, 200), (200, 500))


class Model(NamedTuple):
    kind: str
    tokens: str
    space: str

    def __str__(self) -> str:
        return f"{self.kind}, {self.tokens} ({self.space})"


LITERAL = [Model(kind, "avg", "erk2009") for kind in ("centered", "distributed")]
OURS = Model("combined", "avg", "default")


class Experiments:
    def __init__(self, data: VerbData, progress: Progress) -> None:
        if not (data.monosemous and data.hypernyms):
            raise SemdbError(
                "The corpus is too small for these experiments: too few verbs have enough objects."
            )
        self.data, self._progress = data, progress
        self.vectors = {
            name: np.ascontiguousarray(compute_vectors(PRESETS[name], data.counts, progress, name))
            for name in ("erk2009", "default")
        }

    def figures(self) -> Iterator[Figure]:
        data = self.data
        others = [
            Model(kind, tokens, "erk2009")
            for tokens in ("mult", "min")
            for kind in ("centered", "distributed")
        ]
        trials = self._scored(own_tokens(data, data.monosemous, test_share=1))
        for model in (*LITERAL, *others, OURS):
            counts = self._counts("Experiment 1", model, trials)
            yield from _figures("Table 1", model, counts)
            size = np.array([len(trial.train_inside) for trial in trials]) / data.scale
            for low, high in _FREQUENCY_BANDS:
                yield from _figures(
                    f"Table 2, {low}-{high}", model, counts[(low <= size) & (size < high)]
                )

        trials = self._scored(own_tokens(data, data.hypernyms))
        senses = np.array([data.senses(trial.verb) for trial in trials])
        for model in (*LITERAL, OURS):
            counts = self._counts("Experiment 2", model, trials)
            yield from _figures("Table 3", model, counts)
            for low, high in _SENSE_BANDS:
                band = f"{low}" if low == high else f"{low}+" if high == 999 else f"{low}-{high}"
                yield from _figures(
                    f"Table 3, senses {band}", model, counts[(low <= senses) & (senses <= high)]
                )

        trials = self._scored(trained_hyponyms(data))
        for model in (*LITERAL, OURS):
            yield from _figures("Table 4", model, self._counts("Experiment 3", model, trials))
        yield from self._unseen_figures("Unseen hyponyms", unseen_words(data, synonyms=False))
        yield from self._unseen_figures("Unseen synonyms", unseen_words(data, synonyms=True))

    def _scored(self, trials: Iterable[Trial], *, development: bool = False) -> list[Trial]:
        return [
            t
            for t in trials
            if all(map(len, t[1:])) and self.data.is_for_development(t.verb) == development
        ]

    def _unseen_figures(self, name: str, all_trials: Iterator[Trial]) -> Iterator[Figure]:
        trials = list(all_trials)
        scored, tuning = (self._scored(trials, development=d) for d in (False, True))
        for model in LITERAL:
            yield from _figures(name, model, self._counts(name, model, scored))
        by_threshold = self._counts(name, OURS, tuning, _THRESHOLDS)
        best = _THRESHOLDS[np.argmax(_f_score(by_threshold.sum(axis=0)))] if tuning else 0.5
        counts = self._counts(name, OURS, scored, np.array([0.5, best]))
        yield from _figures(name, OURS, counts[..., 0])
        yield from _figures(name, f"{OURS}, inside above {best:.2g}", counts[..., 1])

    def _counts(
        self, stage: str, model: Model, trials: Sequence[Trial], threshold: Floats | float = 0.5
    ) -> Floats:
        """For each trial: true positives, false positives and false negatives."""
        self._progress.stage(f"{stage}: {model}", len(trials))
        vectors = self.vectors[model.space]

        def points(*tokens: Ints) -> Floats:
            verbs, objects = (vectors[rows] for rows in np.vstack(tokens).T)
            return token_vectors(model.tokens, verbs, objects)

        def run(trial: Trial) -> list[Ints]:
            labels = np.repeat([1, 0], [len(trial.train_inside), len(trial.train_outside)])
            estimator = make_estimator(model.kind, vectors[trial.verb])
            estimator.fit(points(trial.train_inside, trial.train_outside), labels)
            membership = estimator.predict_proba(points(trial.test_inside, trial.test_outside))[
                :, 1
            ]
            inside, outside = np.split(
                np.greater.outer(membership, threshold), [len(trial.test_inside)]
            )
            return [inside.sum(axis=0), outside.sum(axis=0), (~inside).sum(axis=0)]

        counts = np.zeros((len(trials), 3, *np.shape(threshold)))
        with threadpool_limits(1), ThreadPoolExecutor(loky.cpu_count()) as threads:
            for row, result in zip(counts, threads.map(run, trials), strict=True):
                row[:] = result
                self._progress.advance(1)
        return counts


def _f_score(counts: Floats) -> Floats:
    right, wrong, missed = counts
    return np.asarray(200 * right / np.maximum(2 * right + wrong + missed, 1))


def _figures(subset: str, model: object, counts: Floats) -> Iterator[Figure]:
    """Figures over all tokens. `items` is the number of verbs, which the interval resamples."""
    if not len(counts):
        return
    right, wrong, missed = total = counts.sum(axis=0)
    for measure, others in (("precision", wrong), ("recall", missed)):
        yield Figure(
            subset, str(model), measure, round(float(100 * right / max(right + others, 1)), 1)
        )
    interval = bootstrap_interval(
        lambda chosen: float(_f_score(counts[chosen].sum(axis=0))), np.arange(len(counts))
    )
    low, high = (round(bound, 1) for bound in interval)
    yield Figure(subset, str(model), "F", round(float(_f_score(total)), 1), low, high, len(counts))
