"""Training, listing and dropping stored regions."""

from collections.abc import Sequence

from semdb.errors import SemdbError
from semdb.progress import Progress
from semdb.regions.keeper import RegionKeeper
from semdb.regions.requests import DropRequest, TrainRequest
from semdb.regions.results import RegionInfo, RegionList
from semdb.regions.settings import MIN_USES
from semdb.spaces.space import Space
from semdb.store import regions, words
from semdb.store.connection import Store
from semdb.store.lexicon import has_lexicon, relations_of
from semdb.store.lookup import find_word, readings
from semdb.store.regions import StoredRegion
from semdb.store.spaces import stored_spaces
from semdb.store.words import Entry


def train_regions(keeper: RegionKeeper, request: TrainRequest, progress: Progress) -> RegionList:
    texts, pos, min_count, hyponyms = (
        request.words,
        request.pos,
        request.min_count,
        request.hyponyms,
    )
    settings, space = request.settings, keeper.space(request.space)
    store = space.store
    if hyponyms and not has_lexicon(store):
        raise SemdbError("Hyponyms come from a lexicon. Load one with `semdb lexicon PATH`.")
    chosen = [find_word(store, text, pos) for text in texts]
    if min_count is not None:
        frequent = words.frequent_first(store, max(min_count, MIN_USES))
        wanted = [
            entry for entry in frequent if entry.pos in ([pos] if pos else ["noun", "verb", "adj"])
        ]
        chosen = list(filter(space.has, wanted))

    progress.stage("Training regions", len(chosen))
    trained, notes = [], [*space.lag_notes]
    for word in chosen:
        members = [find_word(store, text, word.pos) for text in request.include]
        if min_count is not None:  # nobody named this word, so what it includes stays
            members += keeper.included(word, settings)
        if hyponyms:
            below = _hyponyms(keeper.preferences.space, word)
            if not below:
                notes.append(f"The corpus has none of the lexicon's hyponyms of {word.lemma!r}.")
            members += below
        with store.transaction():
            region = keeper.train(word, [m for m in dict.fromkeys(members) if m != word], settings)
            keeper.save(word, settings, region)
        trained.append(region.record)
        progress.advance(1)
    return RegionList(describe_regions(store, trained), notes)


def _hyponyms(space: Space, word: Entry) -> list[Entry]:
    names = {
        r.other for r in relations_of(space.store, word.lemma, word.pos) if r.relation == "hyponym"
    }
    found = (space.reading(name, word.pos) for name in sorted(names))
    return [entry for entry in found if entry and entry.lemma.casefold() in names]


def list_regions(store: Store) -> RegionList:
    return RegionList(describe_regions(store, regions.stored_regions(store)))


def drop_regions(store: Store, request: DropRequest) -> RegionList:
    texts, pos, kind = request.words, request.pos, request.kind
    stored = [r for r in regions.stored_regions(store) if kind in (None, r.kind)]
    entries = words.by_id(store, {region.word_id for region in stored})
    stored = [
        r for r in stored if pos is None or (r.word_id in entries and entries[r.word_id].pos == pos)
    ]
    if texts is not None:
        named = {text: {e.id for e in readings(store, text, pos)} for text in texts}
        for text, ids in named.items():
            if not any(region.word_id in ids for region in stored):
                raise SemdbError(
                    f"{text!r} has no such region. `semdb region list` shows those there are."
                )
        stored = [
            region for region in stored if any(region.word_id in ids for ids in named.values())
        ]
    with store.transaction():
        for region in stored:
            regions.delete_region(store, region)
    return RegionList(describe_regions(store, stored))


def describe_regions(store: Store, records: Sequence[StoredRegion]) -> list[RegionInfo]:
    entries = words.by_id(store, {i for r in records for i in (r.word_id, *r.included)})
    spaces = {space.id: name for name, space in stored_spaces(store).items()}
    described = [
        RegionInfo(
            entries[r.word_id].lemma,
            entries[r.word_id].pos,
            r.kind,
            r.tokens,
            spaces[r.space_id],
            r.uses,
            included=[entries[i].lemma for i in r.included if i in entries],
        )
        for r in records
        if r.word_id in entries
    ]
    return sorted(
        described, key=lambda info: (info.word, info.pos, info.kind, info.tokens, info.space)
    )
