"""Finding a word's region in memory or in the store, or training it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from semdb.arrays import Floats
from semdb.errors import RareWordError
from semdb.messages import command, times
from semdb.preferences.table import Preferences
from semdb.regions.context_region import ContextModel
from semdb.regions.settings import MIN_USES, RegionSettings
from semdb.spaces.space import Space
from semdb.store import regions, state, words
from semdb.store.regions import StoredRegion
from semdb.store.words import Entry
from semdb.uses.stored import CorpusUses
from semdb.uses.use import UseContexts

if TYPE_CHECKING:
    from semdb.regions.token_region import TokenModel

_REMEMBERED = 3000


class Region(Protocol):
    members: list[int]

    def arrays(self) -> dict[str, Any]: ...
    def membership(self, probes: Sequence[UseContexts]) -> Floats: ...
    def suitability(self, probes: Sequence[UseContexts]) -> Floats: ...


class Trained(NamedTuple):
    record: StoredRegion
    region: Region
    is_saved: bool = False


class RegionKeeper:
    def __init__(self, preferences: Preferences, spaces: Callable[[str], Space]) -> None:
        self.preferences, self.space = preferences, spaces
        self._default, self._store = preferences.space, preferences.space.store
        self._token_models: dict[tuple[str, str], TokenModel] = {}
        self._in_memory: dict[tuple[int, RegionSettings], Trained] = {}
        self.unsaved: dict[tuple[Entry, RegionSettings], Trained] = {}

    @cached_property
    def uses(self) -> CorpusUses:
        return CorpusUses(self.preferences)

    @cached_property
    def context_model(self) -> ContextModel:
        return ContextModel(self.preferences, self.space("topic"))

    def region(self, word: Entry, settings: RegionSettings, *, keep: bool = False) -> Trained:
        """The stored region, or else one trained now. With `keep`, that is noted in `unsaved`."""
        key = word.id, settings
        if key not in self._in_memory:
            self._remember(key, self._restore_or_train(word, settings))
        trained = self._in_memory[key]
        if keep and not trained.is_saved:
            self.unsaved[word, settings] = trained
        return trained

    def train(self, word: Entry, included: Sequence[Entry], settings: RegionSettings) -> Trained:
        uses = word.frequency + sum(entry.frequency for entry in included)
        if uses < MIN_USES:
            raise RareWordError(
                f"{word.lemma!r} ({word.pos}) occurs {times(uses)}, and a region needs {MIN_USES}"
                " uses. Add text, or widen the region with "
                + command("regions.train", include="WORDS")
                + "."
            )
        space = self.space(settings.space)
        space.row(word)
        members = [self._default.row(entry) for entry in (word, *included)]
        region = self._model(settings).train(members, settings.kind)
        changed = state.corpus_state(self._store).changed_tokens
        ids = [entry.id for entry in included]
        return Trained(
            StoredRegion(
                space.stored.id, word.id, settings.kind, settings.tokens, ids, uses, changed
            ),
            region,
        )

    def save(self, word: Entry, settings: RegionSettings, trained: Trained) -> None:
        regions.write_region(self._store, trained.record, trained.region.arrays())
        self._remember((word.id, settings), trained._replace(is_saved=True))

    def save_all(self) -> None:
        for (word, settings), trained in self.unsaved.items():
            self.save(word, settings, trained)

    def _remember(self, key: tuple[int, RegionSettings], trained: Trained) -> None:
        # Regions of token vectors hold their exemplars, and so take far more room.
        if len(self._in_memory) >= (
            _REMEMBERED if key[1].tokens == "context" else _REMEMBERED // 30
        ):
            self._in_memory.clear()
        self._in_memory[key] = trained

    def included(self, word: Entry, settings: RegionSettings) -> list[Entry]:
        """The words that widen the stored region, as far as the corpus still has them."""
        return self._included_in(self._record(word, settings))

    def _included_in(self, record: StoredRegion | None) -> list[Entry]:
        entries = words.by_id(self._store, record.included).values() if record else []
        return [entry for entry in entries if self._default.has(entry)]

    def is_possible(self, word: Entry, settings: RegionSettings) -> bool:
        if not self.space(settings.space).has(word):
            return False
        return (
            word.frequency >= MIN_USES
            or sum(e.frequency for e in (word, *self.included(word, settings))) >= MIN_USES
        )

    def _record(self, word: Entry, settings: RegionSettings) -> StoredRegion | None:
        key = self.space(settings.space).stored.id, word.id, settings.kind, settings.tokens
        return next((r for r in regions.stored_regions(self._store, word.id) if r[:4] == key), None)

    def _restore_or_train(self, word: Entry, settings: RegionSettings) -> Trained:
        record = self._record(word, settings)
        included = self._included_in(record)
        if record and (arrays := regions.read_arrays(self._store, record)):
            members = [self._default.row(entry) for entry in (word, *included)]
            with suppress(KeyError):  # with an array missing it is as untrained as with none
                region = self._model(settings).restore(members, settings.kind, arrays)
                return Trained(record, region, is_saved=True)
        return self.train(word, included, settings)

    def _model(self, settings: RegionSettings) -> "ContextModel | TokenModel":
        if settings.tokens == "context":
            return self.context_model
        from semdb.regions.token_region import TokenModel

        key = settings.space, settings.tokens
        if key not in self._token_models:
            self._token_models[key] = TokenModel(
                self._default, self.space(settings.space), self.uses, settings.tokens
            )
        return self._token_models[key]
