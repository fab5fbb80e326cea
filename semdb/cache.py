"""What stays in memory between questions. Each part is imported and loaded on first use."""

from __future__ import annotations

import os
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import semdb.parsing
import semdb.preferences
import semdb.pretrained
import semdb.regions
import semdb.spaces
import semdb.store
import semdb.substitution
import semdb.uses
from semdb.errors import ModelError
from semdb.preferences.requests import PAPER_METHODS
from semdb.pretrained.hub import DEFAULT_MODEL
from semdb.progress import Progress
from semdb.spaces.catalog import find_space
from semdb.spaces.settings import STANDARD_SPACES
from semdb.store import state
from semdb.store.connection import Store
from semdb.store.scope import Scope
from semdb.store.spaces import stored_spaces
from semdb.substitution.requests import RankRequest

_REMEMBERED_SUBCORPORA = 8


class LanguageSources(NamedTuple):
    """What is known of a language at large, and notes on what could not be had."""

    model: semdb.pretrained.LanguageModel | None
    wordnet: semdb.pretrained.WordNet | None
    notes: list[str]


class PretrainedModels:
    """Models from outside the store, which outlive any change to it."""

    def __init__(
        self, store: Store, model: str | None, encoder: str | None, progress: Progress
    ) -> None:
        self._store, self.model, self._encoder, self._progress = store, model, encoder, progress
        self._parser: semdb.parsing.Parser | None = None
        self._is_fast = False
        self.for_language = cache(self._load)

    def parser(self, bulk: bool) -> semdb.parsing.Parser:
        """The fast path starts slowly, so it is loaded only for `bulk`. Then it serves for all."""
        if self._parser is None or (bulk and not self._is_fast):
            recorded = state.recorded_model(self._store)
            language = state.recorded_language(self._store)
            model = semdb.parsing.choose_model(self.model, recorded, self._progress, language)
            self._parser, self._is_fast = semdb.parsing.Parser(model, fast=bulk), bulk
        return self._parser

    def _load(self, language: str | None) -> LanguageSources:
        """What can't be had is done without, with a note, unless the user asked for it by name."""
        named, is_english = (
            self._encoder or os.environ.get("SEMDB_ENCODER"),
            language in (None, "en"),
        )
        model = wordnet = None
        try:
            if named or is_english:
                files = semdb.pretrained.find_model(named or DEFAULT_MODEL, self._progress)
                model = semdb.pretrained.LanguageModel(files)
            if is_english:
                wordnet = semdb.pretrained.english_wordnet(self._progress)
        except ModelError as error:
            if named and not model:
                raise
            without = "WordNet" if model else "the language model"
            return LanguageSources(
                model, None, [error.message + f" This answer is without {without}."]
            )
        return LanguageSources(model, wordnet, [])


class ModelCache:
    """Builds each subject's models from those below it. Valid for one revision of the store."""

    def __init__(self, store: Store, pretrained: PretrainedModels) -> None:
        self.store, self.pretrained = store, pretrained
        self.revision = store.revision()
        self.subcorpus = lru_cache(_REMEMBERED_SUBCORPORA)(self._subcorpus)
        self.space, self.structured = cache(self._space), cache(self._structured)

    def _subcorpus(self, where: str | None) -> semdb.store.Subcorpus:
        return semdb.store.Subcorpus(self.store, where)

    def scope(self, where: str | None, space: str = "default") -> Scope:
        """Without a filter, the documents that `space` was built from."""
        if where is None and space != "default":
            where = find_space(self.store, space).settings.get("where")
        return Scope(self.store) if where is None else self.subcorpus(where)

    @cached_property
    def sentences(self) -> semdb.store.SentenceFinder:
        return semdb.store.SentenceFinder(self.store)

    def _space(self, name: str) -> semdb.spaces.Space:
        return semdb.spaces.Space(self.store, find_space(self.store, name))

    @cached_property
    def preferences(self) -> semdb.preferences.Preferences:
        return semdb.preferences.Preferences(self.space("default"))

    @cached_property
    def topic(self) -> semdb.spaces.AlignedSpace:
        """The topic space, with the rows of the default one."""
        return semdb.spaces.AlignedSpace(self.space("topic"), self.space("default"))

    def _structured(self, name: str | None) -> semdb.preferences.StructuredSpace:
        """By default the paper's SYN space if it is built, and else the default space."""
        name = name or ("syn" if "syn" in stored_spaces(self.store) else "default")
        return semdb.preferences.StructuredSpace(self.space(name), self.preferences)

    @cached_property
    def mentions(self) -> semdb.uses.MentionFinder:
        return semdb.uses.MentionFinder(self.store, self.pretrained.parser)

    @cached_property
    def reader(self) -> semdb.uses.UseReader:
        return semdb.uses.UseReader(self.preferences, self.mentions)

    @cached_property
    def ranker(self) -> semdb.substitution.CountsRanker:
        return semdb.substitution.CountsRanker(self.preferences, self.topic)

    @cached_property
    def combined(self) -> semdb.substitution.CombinedRanker | list[str]:
        """Or, if there is no language model, the notes that say why."""
        model, wordnet, notes = self.pretrained.for_language(state.recorded_language(self.store))
        if model is None:
            return notes
        is_built = stored_spaces(self.store).keys() >= {*STANDARD_SPACES}
        counts, reader = (self.ranker, self.reader) if is_built else (None, None)
        extractor = semdb.substitution.Extractor(self.store, model, wordnet, counts)
        return semdb.substitution.CombinedRanker(self.store, extractor, reader, notes)

    @cached_property
    def regions(self) -> semdb.regions.RegionCache:
        return semdb.regions.RegionCache(self.preferences, self.space)

    def scorer(self, request: RankRequest) -> semdb.substitution.Scorer:
        """What scores the corpus's words by the request's method, without a language model."""
        if request.method in PAPER_METHODS:
            return semdb.substitution.paper_scorer(self.structured(request.space), request)
        if request.method == "region":
            return semdb.regions.membership_scorer(self.regions, self.ranker, request.top)
        return self.ranker.score
