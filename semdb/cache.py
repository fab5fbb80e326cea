"""What is held in memory between questions. Each part is imported and loaded on first use."""

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from semdb.progress import Progress
from semdb.spaces.catalog import find_space
from semdb.store import state
from semdb.store.connection import Store
from semdb.store.scope import Scope
from semdb.store.spaces import stored_spaces

if TYPE_CHECKING:
    from semdb.parsing.parser import Parser
    from semdb.preferences.methods import StructuredSpace
    from semdb.preferences.table import Preferences
    from semdb.regions.keeper import RegionKeeper
    from semdb.spaces.space import Space
    from semdb.store.sentences import SentenceFinder
    from semdb.store.subcorpora import Subcorpus
    from semdb.substitution.encoder import Encoder
    from semdb.substitution.ranker import Ranker
    from semdb.uses.reading import UseReader

_REMEMBERED_SUBCORPORA = 8


class Pretrained:
    """Models from outside the store, which outlive any change to it."""

    def __init__(
        self, store: Store, model: str | None, encoder: str | None, progress: Progress
    ) -> None:
        self._store, self.model, self._encoder, self._progress = store, model, encoder, progress
        self._parser: Parser | None = None
        self._is_fast = False

    def parser(self, bulk: bool) -> "Parser":
        """The fast path starts slowly, so it is loaded only for `bulk`. Then it serves for all."""
        if self._parser is None or (bulk and not self._is_fast):
            self._parser, self._is_fast = self._load_parser(fast=bulk), bulk
        return self._parser

    def _load_parser(self, *, fast: bool) -> "Parser":
        from semdb.parsing.models import choose_model
        from semdb.parsing.parser import Parser

        recorded, language = state.recorded_model(self._store), state.recorded_language(self._store)
        model = choose_model(self.model, recorded, self._progress, language)
        return Parser(model, fast=fast)

    @cached_property
    def encoder(self) -> "Encoder":
        from semdb.substitution.encoder import Encoder

        return Encoder(self._encoder)


class ModelCache:
    """Valid for one revision of the store."""

    def __init__(self, store: Store, pretrained: Pretrained) -> None:
        self.store, self.pretrained = store, pretrained
        self.revision = store.revision()
        self._spaces: dict[str, Space] = {}
        self.subcorpus = lru_cache(_REMEMBERED_SUBCORPORA)(self._subcorpus)

    def _subcorpus(self, where: str | None) -> "Subcorpus":
        from semdb.store.subcorpora import Subcorpus

        return Subcorpus(self.store, where)

    def scope(self, where: str | None, space: str = "default") -> Scope:
        """Without a filter, the documents that `space` was built from."""
        if where is None and space != "default":
            where = find_space(self.store, space).settings.get("where")
        return Scope(self.store) if where is None else self.subcorpus(where)

    @cached_property
    def sentences(self) -> "SentenceFinder":
        from semdb.store.sentences import SentenceFinder

        return SentenceFinder(self.store)

    def space(self, name: str = "default") -> "Space":
        from semdb.spaces.space import Space

        if name not in self._spaces:
            self._spaces[name] = Space(self.store, find_space(self.store, name))
        return self._spaces[name]

    def structured(self, name: str | None = None) -> "StructuredSpace":
        """By default the paper's SYN space if it is built, and else the default space."""
        from semdb.preferences.methods import StructuredSpace

        name = name or ("syn" if "syn" in stored_spaces(self.store) else "default")
        return StructuredSpace(self.space(name), self.preferences)

    @cached_property
    def preferences(self) -> "Preferences":
        from semdb.preferences.table import Preferences

        return Preferences(self.space())

    @cached_property
    def reader(self) -> "UseReader":
        from semdb.uses.reading import UseReader

        return UseReader(self.preferences, self.pretrained.parser)

    @cached_property
    def ranker(self) -> "Ranker":
        from semdb.substitution.extractor import FeatureExtractor
        from semdb.substitution.ranker import Ranker

        return Ranker(FeatureExtractor(self.preferences, self.space("topic")))

    @cached_property
    def regions(self) -> "RegionKeeper":
        from semdb.regions.keeper import RegionKeeper

        return RegionKeeper(self.preferences, self.space)
