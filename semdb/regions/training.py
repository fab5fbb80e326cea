"""Training, listing and dropping stored regions."""

from collections.abc import Sequence
from operator import attrgetter

from semdb.errors import SemdbError
from semdb.progress import Progress
from semdb.regions.region_cache import RegionCache
from semdb.regions.requests import DropRequest, TrainRequest
from semdb.regions.results import RegionInfo, RegionList
from semdb.regions.settings import MIN_USES, model_of
from semdb.spaces.space import Space
from semdb.store import regions, words
from semdb.store.connection import Store
from semdb.store.lexicon import has_lexicon, relations_of
from semdb.store.lookup import find_word, readings
from semdb.store.regions import StoredRegion
from semdb.store.spaces import stored_spaces
from semdb.store.words import Entry

_PARTS_OF_SPEECH = ("noun", "verb", "adj")  # those that `min_count` trains, unless one is named


def train_regions(cache: RegionCache, request: TrainRequest, progress: Progress) -> RegionList:
    settings, space = request.settings, cache.space(request.space)
    store = space.store
    if request.hyponyms and not has_lexicon(store):
        raise SemdbError("Hyponyms come from a lexicon. Load one with `semdb lexicon PATH`.")
    chosen = [find_word(store, text, request.pos) for text in request.words]
    if request.min_count is not None:
        wanted = [request.pos] if request.pos else _PARTS_OF_SPEECH
        frequent = words.frequent_first(store, max(request.min_count, MIN_USES))
        chosen = [word for word in frequent if word.pos in wanted and space.has(word)]

    progress.stage("Training regions", len(chosen))
    trained, notes = [], [*space.lag_notes]
    for word in chosen:
        members = [find_word(store, text, word.pos) for text in request.include]
        if request.min_count is not None:  # nobody named this word, so what it includes stays
            members += cache.included(word, settings)
        if request.hyponyms:
            below = _hyponyms(cache.preferences.space, word)
            if not below:
                notes.append(f"The corpus has none of the lexicon's hyponyms of {word.lemma!r}.")
            members += below
        with store.transaction():
            region = cache.train(word, [m for m in dict.fromkeys(members) if m != word], settings)
            cache.save(word, settings, region)
        trained.append(region.record)
        progress.advance(1)
    return RegionList(describe_regions(store, trained), notes)


def _hyponyms(space: Space, word: Entry) -> list[Entry]:
    related = relations_of(space.store, word.lemma, word.pos)
    names = {link.other for link in related if link.relation == "hyponym"}
    found = (space.reading(name, word.pos) for name in sorted(names))
    return [entry for entry in found if entry and entry.lemma.casefold() in names]


def list_regions(store: Store) -> RegionList:
    return RegionList(describe_regions(store, regions.stored_regions(store)))


def drop_regions(store: Store, request: DropRequest) -> RegionList:
    chosen = [r for r in regions.stored_regions(store) if request.kind in (None, r.kind)]
    if request.pos:
        pos_of = {i: e.pos for i, e in words.by_id(store, {r.word_id for r in chosen}).items()}
        chosen = [region for region in chosen if pos_of.get(region.word_id) == request.pos]
    if request.words is not None:
        named: set[int] = set()
        for text in request.words:
            ids = {entry.id for entry in readings(store, text, request.pos)}
            if ids.isdisjoint(region.word_id for region in chosen):
                raise SemdbError(
                    f"{text!r} has no such region. `semdb region list` shows those there are."
                )
            named |= ids
        chosen = [region for region in chosen if region.word_id in named]
    with store.transaction():
        for region in chosen:
            regions.delete_region(store, region)
    return RegionList(describe_regions(store, chosen))


def describe_regions(store: Store, records: Sequence[StoredRegion]) -> list[RegionInfo]:
    """In alphabetical order, without the words that have left the corpus."""
    entries = words.by_id(store, {i for r in records for i in (r.word_id, *r.included)})
    spaces = {space.id: name for name, space in stored_spaces(store).items()}

    def describe(record: StoredRegion, word: Entry) -> RegionInfo:
        settings = record.kind, record.tokens, spaces[record.space_id]
        included = [entries[i].lemma for i in record.included if i in entries]
        model = model_of(record.tokens)
        return RegionInfo(word.lemma, word.pos, *settings, record.uses, included, model)

    described = [describe(r, entries[r.word_id]) for r in records if r.word_id in entries]
    return sorted(described, key=attrgetter("word", "pos", "kind", "tokens", "space"))
