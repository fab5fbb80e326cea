"""Methods that rank substitutes, and that tune and score the ranker."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from semdb.api.session import PathLike, Session, listed
from semdb.errors import SemdbError
from semdb.evaluation.results import Evaluation
from semdb.substitution.requests import RankOptions, Request
from semdb.substitution.results import Ranking


class Substitutes(Session):
    def rank(
        self,
        sentence: str,
        target: str,
        *,
        offset: int | None = None,
        pos: str | None = None,
        candidates: Iterable[str] | None = None,
        **options: Any,
    ) -> Ranking:
        """Substitutes for a word in a sentence, best first. `options` are `RankOptions`."""
        words = None if candidates is None else listed(candidates)
        (result,) = self.rank_many([Request(sentence, target, offset, pos, words)], **options)
        if isinstance(result, SemdbError):
            raise result
        return result

    def rank_many(self, requests: Iterable[Request], **options: Any) -> list[Ranking | SemdbError]:
        """For each request its ranking, or the error that it met. Quicker than one at a time."""
        from semdb.substitution.ranking import rank_all

        settings = RankOptions(**options)
        requests = [
            r if r.candidates is None else r._replace(candidates=listed(r.candidates))
            for r in requests
        ]
        with self._reading(settings.top) as loaded:
            return rank_all(loaded, requests, settings)

    def load_lexicon(self, path: PathLike | None) -> int:
        """Load WordNet's folder or a table of relations, in place of any other. None unloads it."""
        from semdb.store.inputs import record_input
        from semdb.store.lexicon import replace_lexicon
        from semdb.substitution.lexicon_files import read_lexicon

        with self._store.sole_writer():
            if path is None:
                return replace_lexicon(self._store, [])
            self._progress.stage("Reading the lexicon")
            relations = read_lexicon(file := Path(path).expanduser())
            record_input(self._store, file)
            return replace_lexicon(self._store, relations)

    def refit(self, path: PathLike | None, *, neural: bool = False) -> dict[str, int]:
        """Fit the ranker to labelled sentences. None goes back to the shipped weights."""
        from semdb.evaluation.substitutes import read_labelled
        from semdb.store.inputs import record_input
        from semdb.substitution.refitting import refit
        from semdb.substitution.weights import forget_refitted_weights

        with self._store.sole_writer():
            if path is None:
                forget_refitted_weights(self._store)
                return {}
            labelled = read_labelled(file := Path(path).expanduser())
            used = refit(self._current(), labelled, self._progress, neural=neural)
            record_input(self._store, file)
            return used

    def evaluate(
        self, task: str, path: PathLike, *, method: str | None = None, space: str | None = None
    ) -> Evaluation:
        """Score the store on a public benchmark, or rerun a paper's experiment."""
        from semdb.evaluation.tasks import evaluate

        with self._reading() as loaded:
            return evaluate(loaded, task, Path(path).expanduser(), method, space, self._progress)
