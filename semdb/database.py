"""The public object. Each method imports what it needs, so that a small question starts quickly."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from semdb.errors import SemdbError, UsageError
from semdb.loaded import Loaded, Pretrained
from semdb.progress import SILENT, Progress
from semdb.results.answers import (
    Evaluation,
    Info,
    Preference,
    Ranking,
    Similarity,
    SpaceInfo,
    WordReport,
)
from semdb.store import triples
from semdb.store.connection import Store
from semdb.store.lookup import find_word
from semdb.substitution.requests import RankOptions, Request
from semdb.upkeep import PathLike, Upkeep
from semdb.usage.summary import summarise, summarise_spaces
from semdb.usage.word_report import compare_words, report_word

if TYPE_CHECKING:
    from semdb.arrays import Floats
    from semdb.preferences.structured import Meaning
    from semdb.region_api import Regions


def open(
    path: PathLike | None = None,
    *,
    create: bool = True,
    model: str | None = None,
    encoder: str | None = None,
    progress: Progress = SILENT,
) -> "Database":
    """Open a store; by default `$SEMDB_DB`, else `semdb.db`.

    `model` is a spaCy model and `encoder` an ONNX sentence encoder, each by name or folder.
    """
    store = Store(
        Path(path or os.environ.get("SEMDB_DB") or "semdb.db").expanduser(), create=create
    )
    return Database(store, Pretrained(store, model, encoder, progress), progress)


class Database(Upkeep):
    """A store, with a method for each command. Use it from one thread at a time."""

    def __init__(self, store: Store, pretrained: Pretrained, progress: Progress) -> None:
        super().__init__(store, pretrained, progress)
        self._loaded = Loaded(store, pretrained)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()

    def _current(self) -> Loaded:
        if self._loaded.revision != self._store.revision():
            self._loaded = Loaded(self._store, self._pretrained)
        return self._loaded

    @contextmanager
    def _reading(self, top: int = 0) -> Iterator[Loaded]:
        if top < 0:
            raise UsageError(f"`top` can't be negative, as {top} is.")
        with self._store.transaction(write=False):
            yield self._current()

    def build(
        self, space: str | None = None, *, like: str | None = None, **settings: Any
    ) -> list[SpaceInfo]:
        """Compute one space, or all, from the stored parses. `settings` are `SpaceSettings`."""
        from semdb import building

        with self._store.sole_writer():
            plan = building.requested_plan(self._store, space, like, settings)
            building.build(self._store, plan, self._progress)
        return [info for info in summarise_spaces(self._store) if info.name in plan]

    def drop_space(self, space: str) -> None:
        """Take a space out, with its regions."""
        from semdb import building

        with self._store.sole_writer():
            building.drop_own_space(self._store, space)

    def load_lexicon(self, path: PathLike | None) -> int:
        """Load WordNet's folder or a table of relations, in place of any other. None unloads it."""
        from semdb.store.lexicon import replace_lexicon
        from semdb.substitution.lexicon_files import read_lexicon

        with self._store.sole_writer():
            self._progress.stage("Reading the lexicon")
            return replace_lexicon(self._store, [] if path is None else read_lexicon(Path(path)))

    def refit(self, path: PathLike | None, *, neural: bool = False) -> dict[str, int]:
        """Fit the ranker to labelled sentences. None goes back to the shipped weights."""
        from semdb.evaluation.substitutes import read_labelled
        from semdb.substitution.weights import forget_refitted_weights
        from semdb.usage.refitting import refit

        with self._store.sole_writer():
            if path is None:
                forget_refitted_weights(self._store)
                return {}
            return refit(self._current(), read_labelled(Path(path)), self._progress, neural=neural)

    @property
    def regions(self) -> "Regions":
        """Training, testing and drawing words' regions."""
        from semdb.region_api import Regions

        return Regions(self._current, self._progress)

    def info(self) -> Info:
        with self._reading():
            return summarise(self._store)

    def query(
        self, word: str, *, pos: str | None = None, top: int = 10, space: str = "default"
    ) -> WordReport:
        """A word's neighbors, and the typical fillers of each of its relations."""
        with self._reading(top) as loaded:
            return report_word(loaded, word, pos, top, space)

    def similarity(
        self, a: str, b: str, *, pos: str | None = None, space: str = "default", top: int = 10
    ) -> Similarity:
        """How alike two words are, and the `top` contexts that they share."""
        with self._reading(top) as loaded:
            return compare_words(loaded.space(space), a, b, pos, top)

    def vector(self, word: str, *, pos: str | None = None, space: str = "default") -> "Floats":
        with self._reading() as loaded:
            vectors = loaded.space(space)
            return vectors.vector(vectors.row(find_word(self._store, word, pos)))

    def prefer(
        self,
        word: str,
        relation: str,
        filler: str | None = None,
        *,
        pos: str | None = None,
        direction: str | None = None,
        top: int = 10,
    ) -> Preference:
        """A slot's likeliest fillers, or the probability of one filler, seen or not."""
        from semdb.preferences.plausibility import prefer

        with self._reading(top) as loaded:
            return prefer(
                loaded.preferences, word, relation, filler, pos=pos, direction=direction, top=top
            )

    def meaning(
        self,
        word: str,
        *,
        pos: str | None = None,
        space: str | None = None,
        method: str = "selpref",
        **parameters: float,
    ) -> "Meaning":
        """A word as Erk and Padó's (v, R, R⁻¹). `parameters` are `threshold` and `power`."""
        from semdb.preferences.methods import PaperMethod

        with self._reading() as loaded:
            entry, structured = find_word(self._store, word, pos), loaded.structured(space)
            structured.space.row(entry)
            return structured.meaning(
                entry.lemma, loaded.space().row(entry), PaperMethod(method, **parameters)
            )

    def rank(
        self,
        sentence: str,
        target: str,
        *,
        offset: int | None = None,
        pos: str | None = None,
        candidates: Sequence[str] | None = None,
        **options: Any,
    ) -> Ranking:
        """Substitutes for a word in a sentence, best first. `options` are `RankOptions`."""
        candidates = [candidates] if isinstance(candidates, str) else candidates
        (result,) = self.rank_many([Request(sentence, target, offset, pos, candidates)], **options)
        if isinstance(result, SemdbError):
            raise result
        return result

    def rank_many(self, requests: Sequence[Request], **options: Any) -> list[Ranking | SemdbError]:
        """For each request its ranking, or the error that it met. Quicker than one at a time."""
        from semdb.usage.ranking import rank_all

        settings = RankOptions(**options)
        with self._reading(settings.top) as loaded:
            return rank_all(loaded, requests, settings)

    def evaluate(
        self, task: str, path: PathLike, *, method: str | None = None, space: str | None = None
    ) -> Evaluation:
        """Score the store on a public benchmark, or rerun a paper's experiment."""
        from semdb.evaluation.tasks import evaluate

        with self._reading() as loaded:
            return evaluate(loaded, task, Path(path), method, space, self._progress)

    def triples(self) -> Iterator[tuple[str, str, str, str, str, int]]:
        """(head, head_pos, relation, dependent, dependent_pos, count), in a fixed order."""
        return triples.all_triples(self._store)
