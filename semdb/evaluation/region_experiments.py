"""Experiments 1 to 3 of Erk (2009), and harder tests on words that a region never saw."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

import loky
import numpy as np
from threadpoolctl import threadpool_limits

from semdb.arrays import Floats, Ints
from semdb.errors import SemdbError
from semdb.evaluation.figures import Run
from semdb.evaluation.region_trials import Trial, own_tokens, trained_hyponyms, unseen_words
from semdb.evaluation.region_verbs import VerbData
from semdb.evaluation.results import Figure
from semdb.progress import Progress
from semdb.regions.erk2009.estimators import make_estimator
from semdb.regions.erk2009.model import token_vectors
from semdb.regions.settings import INSIDE_ABOVE, RegionSettings
from semdb.spaces.build import compute_vectors
from semdb.spaces.settings import PRESETS

# The bands of the paper's Tables 2 and 3: a verb's training tokens, and its senses.
_FREQUENCY_BANDS = ((50, 100), (100, 200), (200, 500))
_SENSE_BANDS = {"1": (1, 1), "2-5": (2, 5), "6-10": (6, 10), "11-20": (11, 20), "21+": (21, 999)}
_THRESHOLDS = 1 / (1 + np.exp(-np.linspace(-9, 2, 45)))  # tried on the verbs kept for tuning

_KINDS = ("centered", "distributed")
_PAPER = [RegionSettings(kind, "avg", "erk2009") for kind in _KINDS]
_VARIANTS = [RegionSettings(k, tokens, "erk2009") for tokens in ("mult", "min") for k in _KINDS]
_OURS = RegionSettings("combined", "avg", "default")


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
        trials = self._usable(own_tokens(data, data.monosemous, test_share=1))
        size = np.array([len(trial.train_inside) for trial in trials]) / data.scale
        for model in (*_PAPER, *_VARIANTS, _OURS):
            counts = self._counts("Experiment 1", model, trials)
            yield from _figures("Table 1", model, counts)
            for low, high in _FREQUENCY_BANDS:
                in_band = (low <= size) & (size < high)
                yield from _figures(f"Table 2, {low}-{high}", model, counts[in_band])

        trials = self._usable(own_tokens(data, data.hypernyms))
        senses = np.array([data.senses(trial.verb) for trial in trials])
        for model in (*_PAPER, _OURS):
            counts = self._counts("Experiment 2", model, trials)
            yield from _figures("Table 3", model, counts)
            for band, (low, high) in _SENSE_BANDS.items():
                in_band = (low <= senses) & (senses <= high)
                yield from _figures(f"Table 3, senses {band}", model, counts[in_band])

        trials = self._usable(trained_hyponyms(data))
        for model in (*_PAPER, _OURS):
            yield from _figures("Table 4", model, self._counts("Experiment 3", model, trials))
        yield from self._unseen_figures("Unseen hyponyms", [*unseen_words(data, synonyms=False)])
        yield from self._unseen_figures("Unseen synonyms", [*unseen_words(data, synonyms=True)])

    def _usable(self, trials: Iterable[Trial], *, tuning: bool = False) -> list[Trial]:
        return [t for t in trials if t.has_tokens and self.data.is_for_tuning(t.verb) == tuning]

    def _unseen_figures(self, name: str, trials: list[Trial]) -> Iterator[Figure]:
        scored, tuning = self._usable(trials), self._usable(trials, tuning=True)
        for model in _PAPER:
            yield from _figures(name, model, self._counts(name, model, scored))
        by_threshold = self._counts(name, _OURS, tuning, _THRESHOLDS).sum(axis=0)
        best = _THRESHOLDS[np.argmax(_f_score(by_threshold))] if tuning else INSIDE_ABOVE
        counts = self._counts(name, _OURS, scored, np.array([INSIDE_ABOVE, best]))
        yield from _figures(name, _OURS, counts[..., 0])
        yield from _figures(name, f"{_OURS}, inside above {best:.2g}", counts[..., 1])

    def _counts(
        self,
        stage: str,
        model: RegionSettings,
        trials: list[Trial],
        cut: Floats | float = INSIDE_ABOVE,
    ) -> Floats:
        """For each trial: true positives, false positives and false negatives, at each `cut`."""
        self._progress.stage(f"{stage}: {model}", len(trials))
        vectors = self.vectors[model.space]

        def points(*tokens: Ints) -> Floats:
            verbs, objects = (vectors[rows] for rows in np.vstack(tokens).T)
            return token_vectors(model.tokens, verbs, objects)

        def run(trial: Trial) -> list[Ints]:
            labels = np.repeat([1, 0], [len(trial.train_inside), len(trial.train_outside)])
            estimator = make_estimator(model.kind, vectors[trial.verb])
            estimator.fit(points(trial.train_inside, trial.train_outside), labels)
            membership = estimator.predict_proba(points(trial.test_inside, trial.test_outside))
            accepted = np.greater.outer(membership[:, 1], cut)
            inside, outside = np.split(accepted, [len(trial.test_inside)])
            return [inside.sum(axis=0), outside.sum(axis=0), (~inside).sum(axis=0)]

        counts = np.zeros((len(trials), 3, *np.shape(cut)))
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
    run, (right, wrong, missed) = Run(subset, str(model)), counts.sum(axis=0)
    yield run.figure("precision", 100 * right / max(right + wrong, 1))
    yield run.figure("recall", 100 * right / max(right + missed, 1))
    yield run.estimate("F", lambda i: float(_f_score(counts[i].sum(axis=0))), range(len(counts)))
