"""The public object. Each method hands a checked request, and the models that it needs, to the
subject that answers it. The request's class lists the method's parameters.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import semdb.building
import semdb.comparison
import semdb.evaluation
import semdb.exporting
import semdb.ingestion
import semdb.preferences
import semdb.regions
import semdb.search
import semdb.senses
import semdb.store
import semdb.substitution
import semdb.summary
import semdb.uses
import semdb.words
from semdb.building.requests import BuildRequest
from semdb.cache import PretrainedModels
from semdb.comparison.requests import CompareRequest, SubcorporaRequest, TrendRequest
from semdb.errors import SemdbError
from semdb.evaluation.requests import EvaluationRequest
from semdb.exporting import requests as exports
from semdb.ingestion.requests import IngestRequest, ReparseRequest
from semdb.preferences.requests import MeaningRequest, PreferRequest
from semdb.progress import SILENT, Progress, ResumingProgress
from semdb.questions.batches import answer_valid, attempt, sole
from semdb.questions.request import FilePath, described_by, listed, takes
from semdb.regions import requests as regions
from semdb.search.requests import ExamplesRequest
from semdb.senses.requests import SensesRequest
from semdb.session import Session
from semdb.store.connection import Store
from semdb.store.lookup import find_word
from semdb.store.spaces import stored_spaces
from semdb.store.state import recorded_language
from semdb.substitution.requests import RankRequest
from semdb.uses.requests import TokensRequest
from semdb.words import requests as word_requests

if TYPE_CHECKING:
    from semdb.arrays import Floats
    from semdb.building.build import Report

# What `rank_many` and `prefer_many` take, by their public names.
Request, SlotQuestion = RankRequest, PreferRequest


def open(
    path: FilePath | None = None,
    *,
    create: bool = True,
    read_only: bool = False,
    model: str | None = None,
    encoder: str | None = None,
    progress: Progress = SILENT,
) -> Database:
    """Open a store; by default `$SEMDB_DB`, else `semdb.db`.

    With `read_only` the file is never written, not even to keep a region trained on the way.
    `model` is a spaCy model and `encoder` a masked language model, each by name or folder.
    """
    file = Path(path or os.environ.get("SEMDB_DB") or "semdb.db").expanduser()
    store = Store(file, create=create and not read_only, read_only=read_only)
    progress = ResumingProgress(progress)
    pretrained = PretrainedModels(store, _anchored(model), _anchored(encoder), progress)
    return Database(Session(store, pretrained, progress))


def _anchored(name: str | None) -> str | None:
    """Models load later, perhaps from another working directory."""
    return str(Path(name).absolute()) if name and Path(name).is_dir() else name


class Database:
    """What `semdb.open` gives, with a method for each command. It serves one thread at a time."""

    def __init__(self, session: Session) -> None:
        self._store, self._progress = session.store, session.progress
        self._reading, self._writing = session.reading, session.writing
        self._model = session.pretrained.model
        self.path = session.store.path
        self.regions = Regions(session)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()

    @property
    def language(self) -> str | None:
        return recorded_language(self._store)

    # Changing the text

    @takes(IngestRequest)
    def ingest(self, request: IngestRequest) -> semdb.ingestion.IngestReport:
        with self._writing():
            report = semdb.ingestion.ingest(self._store, request.using(self._model), self._progress)
            return self._rebuilt(report, request.build, first_time_too=True)

    @takes(ReparseRequest)
    def reparse(self, request: ReparseRequest) -> semdb.ingestion.ReparseReport:
        with self._writing():
            report = semdb.ingestion.reparse(
                self._store, request.using(self._model), self._progress
            )
            return self._rebuilt(report, request.build)

    def remove(
        self, names: FilePath | Iterable[FilePath], *, build: bool = True, dry_run: bool = False
    ) -> semdb.ingestion.RemovalReport:
        """Take out documents, by their name or that of their file, folder or collection."""
        given = [os.fspath(name) for name in listed(names)]
        if dry_run:
            return semdb.ingestion.preview_removal(self._store, given)
        with (
            self._writing(),
            semdb.ingestion.removing(self._store, given, self._progress) as report,
        ):
            return self._rebuilt(report, build)

    def correct(
        self, table: FilePath | None, *, build: bool = True
    ) -> semdb.ingestion.CorrectionReport:
        """Apply a table of lemma corrections, in place of any earlier one. None undoes them."""
        with self._writing():
            report = semdb.ingestion.apply_corrections(self._store, _path(table), self._progress)
            return self._rebuilt(report, build)

    def _rebuilt(self, report: Report, wanted: bool, *, first_time_too: bool = False) -> Report:
        if not (wanted and (first_time_too or stored_spaces(self._store))):
            return report
        return semdb.building.catch_up(self._store, report, self._progress)

    def check(self) -> semdb.store.CheckReport:
        """Verify the file, and every count against the stored parses. Changes nothing."""
        with self._reading():
            return semdb.store.check(self._store, self._progress)

    # Spaces

    @takes(BuildRequest)
    def build(self, request: BuildRequest) -> list[semdb.summary.SpaceInfo]:
        with self._writing():
            return semdb.building.build_on_request(self._store, request, self._progress)

    def drop_space(self, space: str) -> None:
        """Take a space out, with its regions."""
        with self._writing():
            semdb.building.drop_own_space(self._store, space)

    def info(self) -> semdb.summary.Info:
        with self._reading():
            return semdb.summary.summarise(self._store)

    def spaces(self) -> list[semdb.summary.SpaceInfo]:
        with self._reading():
            return semdb.summary.summarise_spaces(self._store)

    # Words

    @takes(word_requests.QueryRequest)
    def query(self, request: word_requests.QueryRequest) -> semdb.words.WordReport:
        with self._reading() as cache:
            scope = cache.scope(request.where, request.space)
            return semdb.words.report_word(scope, cache.space, request)

    @takes(word_requests.NeighborsRequest)
    def neighbors(self, request: word_requests.NeighborsRequest) -> semdb.words.Neighbors:
        with self._reading() as cache:
            scope = cache.scope(request.where, request.space)
            return semdb.words.find_neighbors(scope, cache.space, request)

    @takes(word_requests.CompletionRequest)
    def complete(self, request: word_requests.CompletionRequest) -> list[semdb.words.WordCount]:
        with self._reading():
            return semdb.words.complete(self._store, request)

    @takes(word_requests.SimilarityRequest)
    def similarity(self, request: word_requests.SimilarityRequest) -> semdb.words.Similarity:
        return sole(self.similarity_many([request]))

    def similarity_many(
        self, pairs: Iterable[word_requests.SimilarityRequest], **options: Any
    ) -> list[semdb.words.Similarity | SemdbError]:
        """For each pair its similarity, or the error that it met."""
        requests = word_requests.SimilarityRequest.read_each(pairs, options)
        with self._reading() as cache:
            return [
                attempt(semdb.words.similarity_of, cache.scope, cache.space, r) for r in requests
            ]

    @takes(word_requests.VectorRequest)
    def vector(self, request: word_requests.VectorRequest) -> Floats:
        with self._reading() as cache:
            space = cache.space(request.space)
            return space.vector(space.row(find_word(self._store, request.word, request.pos)))

    @takes(word_requests.WordMapRequest)
    def word_map(self, request: word_requests.WordMapRequest) -> semdb.words.WordMap:
        with self._reading() as cache:
            return semdb.words.map_words(cache.space(request.space), request)

    @takes(word_requests.WordListRequest)
    def words(self, request: word_requests.WordListRequest) -> semdb.words.WordList:
        with self._reading() as cache:
            return semdb.words.list_words(cache.subcorpus(request.where), request)

    @takes(PreferRequest)
    def prefer(self, request: PreferRequest) -> semdb.preferences.Preference:
        return sole(self.prefer_many([request]))

    def prefer_many(
        self, questions: Iterable[PreferRequest], **options: Any
    ) -> list[semdb.preferences.Preference | SemdbError]:
        """For each question its answer, or the error that it met. Quicker than one at a time."""
        requests = PreferRequest.read_each(questions, options)
        with self._reading() as cache:
            return answer_valid(requests, partial(semdb.preferences.prefer_all, cache.preferences))

    @takes(MeaningRequest)
    def meaning(self, request: MeaningRequest) -> semdb.preferences.Meaning:
        with self._reading() as cache:
            return cache.structured(request.space).meaning(request)

    # Sentences of the corpus

    @takes(ExamplesRequest)
    def examples(self, request: ExamplesRequest) -> semdb.search.Examples:
        with self._reading() as cache:
            return semdb.search.find_examples(cache.scope(request.where), cache.sentences, request)

    @takes(SensesRequest)
    def senses(self, request: SensesRequest) -> semdb.senses.Senses:
        with self._reading() as cache:
            scope = cache.scope(request.where)
            return semdb.senses.find_senses(
                scope, cache.sentences, cache.reader, cache.topic, cache.ranker, request
            )

    # Comparisons

    @takes(CompareRequest)
    def compare(self, request: CompareRequest) -> semdb.comparison.Comparison:
        with self._reading() as cache:
            if request.b is None:
                return semdb.comparison.compare_across(cache.subcorpus, cache.space, request)
            return semdb.comparison.compare_words(cache.scope(request.where), cache.space, request)

    @takes(SubcorporaRequest)
    def compare_subcorpora(
        self, request: SubcorporaRequest
    ) -> semdb.comparison.SubcorpusComparison:
        with self._reading() as cache:
            return semdb.comparison.compare_subcorpora(cache.subcorpus, cache.sentences, request)

    @described_by(TrendRequest)
    def trend(self, *words: str | Iterable[str], **options: Any) -> semdb.comparison.Trend:
        request = TrendRequest.read({"words": listed(*words), **options})
        with self._reading() as cache:
            trend = semdb.comparison.count_trend(
                cache.subcorpus(request.where), cache.sentences, request
            )
        if request.plot is not None:
            with semdb.exporting.picture_file(request.plot, self._store) as file:
                semdb.comparison.draw_trend(trend, file)
        return trend

    # A word in a sentence

    @takes(TokensRequest)
    def tokens(self, request: TokensRequest) -> semdb.uses.Tokens:
        with self._reading() as cache:
            return semdb.uses.read_tokens(cache.pretrained.parser, request)

    @takes(RankRequest)
    def rank(self, request: RankRequest) -> semdb.substitution.Ranking:
        return sole(self.rank_many([request]))

    def rank_many(
        self, requests: Iterable[RankRequest], **options: Any
    ) -> list[semdb.substitution.Ranking | SemdbError]:
        """For each request its ranking, or the error that it met. Quicker than one at a time."""
        checked = RankRequest.read_each(requests, options)
        with self._reading() as cache:
            return answer_valid(checked, partial(semdb.substitution.rank_all, cache))

    def load_lexicon(self, path: FilePath | None) -> int:
        """Load WordNet's folder or a table of relations, in place of any other. None unloads it."""
        with self._writing():
            return semdb.substitution.load_lexicon(self._store, _path(path), self._progress)

    def refit(self, path: FilePath | None, *, neural: bool = False) -> dict[str, int]:
        """Fit the ranker to labelled sentences. None goes back to the shipped weights."""
        with self._writing() as cache:
            if (file := _path(path)) is None:
                semdb.substitution.reset_weights(self._store)
                return {}
            labelled = semdb.evaluation.read_labelled(file)
            used = semdb.substitution.refit(cache, labelled, self._progress, neural=neural)
            semdb.store.record_input(self._store, file)
            return used

    @takes(EvaluationRequest)
    def evaluate(self, request: EvaluationRequest) -> semdb.evaluation.Evaluation:
        with self._reading() as cache:
            return semdb.evaluation.evaluate(cache, request, self._progress)

    # Exports

    def triples(self) -> Iterator[tuple[str, str, str, str, str, int]]:
        """(head, head_pos, relation, dependent, dependent_pos, count), in a fixed order."""
        return semdb.exporting.iterate_triples(self._store)

    @takes(exports.TriplesExport)
    def export_triples(self, request: exports.TriplesExport) -> int:
        with self._reading():
            return semdb.exporting.export_triples(self._store, request)

    @takes(exports.VectorsExport)
    def export_vectors(self, request: exports.VectorsExport) -> int:
        with self._reading() as cache:
            return semdb.exporting.export_vectors(
                cache.space(request.space), request, self._progress
            )

    @takes(exports.NeighborsExport)
    def export_neighbors(self, request: exports.NeighborsExport) -> int:
        with self._reading():
            return semdb.exporting.export_neighbors(self._store, request, self._progress)

    @takes(exports.MatrixExport)
    def export_matrix(self, request: exports.MatrixExport) -> int:
        with self._reading():
            return semdb.exporting.export_matrix(self._store, request, self._progress)

    @takes(exports.ConlluExport)
    def export_conllu(self, request: exports.ConlluExport) -> int:
        with self._reading():
            return semdb.exporting.export_conllu(self._store, request, self._progress)


class Regions:
    """Training, testing and drawing words' regions, reached as `database.regions`."""

    def __init__(self, session: Session) -> None:
        self._store, self._progress = session.store, session.progress
        self._reading, self._writing = session.reading_regions, session.writing

    @described_by(regions.TrainRequest)
    def train(self, *words: str | Iterable[str], **options: Any) -> semdb.regions.RegionList:
        request = regions.TrainRequest.read({"words": listed(*words), **options})
        with self._writing() as cache:
            return semdb.regions.train_regions(cache.regions, request, self._progress)

    def stored(self) -> semdb.regions.RegionList:
        return semdb.regions.list_regions(self._store)

    @described_by(regions.DropRequest)
    def drop(self, words: Iterable[str] | None, **options: Any) -> semdb.regions.RegionList:
        request = regions.DropRequest.read({"words": words, **options})
        with self._writing():
            return semdb.regions.drop_regions(self._store, request)

    @takes(regions.ClassifyRequest)
    def classify(self, request: regions.ClassifyRequest) -> semdb.regions.Verdict:
        return sole(self.classify_many([request]))

    def classify_many(
        self, questions: Iterable[tuple[RankRequest, str] | regions.ClassifyRequest], **options: Any
    ) -> list[semdb.regions.Verdict | SemdbError]:
        """For each use and word a verdict, or the error that it met. Quicker than one at a time."""
        requests = regions.ClassifyRequest.read_each(map(_as_classifying, questions), options)
        with self._reading() as cache:
            return answer_valid(
                requests, partial(semdb.regions.classify_all, cache.reader, cache.regions)
            )

    @takes(regions.HoldingRequest)
    def holding(self, request: regions.HoldingRequest) -> semdb.regions.HoldingRegions:
        with self._reading() as cache:
            return semdb.regions.holding_regions(cache.reader, cache.regions, cache.ranker, request)

    @takes(regions.OutlineRequest)
    def outline(self, request: regions.OutlineRequest) -> semdb.regions.RegionOutline:
        with self._reading() as cache:
            return semdb.regions.outline_region(cache.regions, request)

    @takes(regions.RegionMapRequest)
    def map(self, request: regions.RegionMapRequest) -> semdb.regions.RegionMap:
        with self._reading() as cache:
            return semdb.regions.map_regions(cache.reader, cache.regions, cache.ranker, request)

    def plot(self, words: Iterable[str], path: FilePath, **options: Any) -> None:
        """Write what `map` gives for these words and options as a PNG or SVG picture."""
        with semdb.exporting.picture_file(path, self._store) as file:
            chart = self.map(listed(words), **options)
            semdb.regions.draw_regions(chart, options.get("sentence"), file)


def _as_classifying(
    question: tuple[RankRequest, str] | regions.ClassifyRequest,
) -> regions.ClassifyRequest:
    if isinstance(question, regions.ClassifyRequest):
        return question
    use, word = question
    return regions.ClassifyRequest(use.sentence, use.target, word, use.offset, use.pos, examples=0)


def _path(given: FilePath | None) -> Path | None:
    return None if given is None else Path(given).expanduser()
