"""Finding a word's region in memory or in the store, or else training it by the right model."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache, cached_property
from typing import NamedTuple

import semdb.regions
from semdb.errors import RareWordError
from semdb.messages import command, times
from semdb.preferences.table import Preferences
from semdb.regions.context.model import ContextModel, ContextRegion
from semdb.regions.settings import MIN_USES, RegionSettings, model_of
from semdb.spaces.space import Space
from semdb.store import regions, state, words
from semdb.store.regions import StoredRegion
from semdb.store.words import Entry
from semdb.uses.stored import CorpusUses
from semdb.uses.use import UseContexts

# The paper's regions hold their exemplars, and so take far more room.
_REMEMBERED = {"context": 3000, "erk2009": 100}


class Trained(NamedTuple):
    record: StoredRegion
    region: "ContextRegion | semdb.regions.TokenRegion"
    is_saved: bool = False


class RegionCache:
    def __init__(self, preferences: Preferences, spaces: Callable[[str], Space]) -> None:
        self.preferences, self.space = preferences, spaces
        self._default, self._store = preferences.space, preferences.space.store
        self._model = cache(self._make_model)
        self._in_memory: dict[tuple[int, RegionSettings], Trained] = {}
        self.unsaved: dict[tuple[Entry, RegionSettings], Trained] = {}

    @cached_property
    def corpus(self) -> CorpusUses:
        return CorpusUses(self.preferences)

    def _make_model(self, settings: RegionSettings) -> "ContextModel | semdb.regions.TokenModel":
        if model_of(settings.tokens) == "context":
            return ContextModel(self.preferences, self.space("topic"), settings.kind)
        return semdb.regions.TokenModel(self.corpus, self.space(settings.space), settings)

    def find(self, word: Entry, settings: RegionSettings, *, keep: bool = False) -> Trained:
        """The stored region, or else one trained now. With `keep`, that is noted in `unsaved`."""
        if (word.id, settings) not in self._in_memory:
            self._remember(word, settings, self._restore_or_train(word, settings))
        trained = self._in_memory[word.id, settings]
        if keep and not trained.is_saved:
            self.unsaved[word, settings] = trained
        return trained

    def memberships(
        self, use: UseContexts, candidates: Iterable[Entry], settings: RegionSettings
    ) -> dict[Entry, float]:
        """The use's membership in the region of each candidate that can have one."""
        return {
            word: float(self.find(word, settings).region.membership([use])[0])
            for word in candidates
            if self._is_possible(word, settings)
        }

    def train(self, word: Entry, included: Sequence[Entry], settings: RegionSettings) -> Trained:
        uses = sum(entry.frequency for entry in (word, *included))
        if uses < MIN_USES:
            raise RareWordError(
                f"{word.lemma!r} ({word.pos}) occurs {times(uses)}, and a region needs {MIN_USES}"
                " uses. Add text, or widen the region with "
                + command("regions.train", include="WORDS")
                + "."
            )
        space = self.space(settings.space)
        space.row(word)  # raises if it has no vector
        rows = [self._default.row(entry) for entry in (word, *included)]
        changed = state.corpus_state(self._store).changed_tokens
        key = space.stored.id, word.id, settings.kind, settings.tokens
        record = StoredRegion(*key, [entry.id for entry in included], uses, changed)
        return Trained(record, self._model(settings).train(rows))

    def save(self, word: Entry, settings: RegionSettings, trained: Trained) -> None:
        regions.write_region(self._store, trained.record, trained.region.arrays())
        self._remember(word, settings, trained._replace(is_saved=True))

    def save_all(self) -> None:
        for (word, settings), trained in self.unsaved.items():
            self.save(word, settings, trained)

    def _remember(self, word: Entry, settings: RegionSettings, trained: Trained) -> None:
        if len(self._in_memory) >= _REMEMBERED[model_of(settings.tokens)]:
            self._in_memory.clear()
        self._in_memory[word.id, settings] = trained

    def included(self, word: Entry, settings: RegionSettings) -> list[Entry]:
        """The words that widen the stored region, as far as the corpus still has them."""
        record = self._record(word, settings)
        entries = words.by_id(self._store, record.included).values() if record else []
        return list(filter(self._default.has, entries))

    def _is_possible(self, word: Entry, settings: RegionSettings) -> bool:
        return self.space(settings.space).has(word) and (
            word.frequency >= MIN_USES
            or sum(e.frequency for e in (word, *self.included(word, settings))) >= MIN_USES
        )

    def _record(self, word: Entry, settings: RegionSettings) -> StoredRegion | None:
        wanted = self.space(settings.space).stored.id, settings.kind, settings.tokens
        stored = regions.stored_regions(self._store, word.id)
        return next((r for r in stored if (r.space_id, r.kind, r.tokens) == wanted), None)

    def _restore_or_train(self, word: Entry, settings: RegionSettings) -> Trained:
        record, included = self._record(word, settings), self.included(word, settings)
        if record and (arrays := regions.read_arrays(self._store, record)):
            rows = [self._default.row(entry) for entry in (word, *included)]
            with suppress(KeyError):  # with an array missing it is as untrained as with none
                return Trained(record, self._model(settings).restore(rows, arrays), is_saved=True)
        return self.train(word, included, settings)
