"""Training, listing and dropping stored regions."""

from collections.abc import Sequence

from semdb.cache import ModelCache
from semdb.errors import SemdbError, UsageError
from semdb.progress import Progress
from semdb.regions.results import RegionInfo, RegionList
from semdb.regions.settings import MIN_USES, RegionSettings
from semdb.spaces.catalog import lag_notes
from semdb.store import regions, words
from semdb.store.lexicon import has_lexicon, relations_of
from semdb.store.lookup import check_pos, find_word, readings
from semdb.store.regions import StoredRegion
from semdb.store.spaces import stored_spaces
from semdb.store.words import Entry


def train_regions(
    loaded: ModelCache,
    texts: Sequence[str],
    settings: RegionSettings,
    progress: Progress,
    *,
    pos: str | None,
    min_count: int | None,
    include: Sequence[str],
    hyponyms: bool,
) -> RegionList:
    store = loaded.store
    check_pos(pos)
    if bool(texts) == (min_count is not None):
        raise UsageError(
            "Name the words to train, or give --min-count for all that are so frequent."
        )
    if hyponyms and not has_lexicon(store):
        raise SemdbError("Hyponyms come from a lexicon. Load one with `semdb lexicon PATH`.")
    chosen = [find_word(store, text, pos) for text in texts]
    if min_count is not None:
        frequent = words.frequent_first(store, max(min_count, MIN_USES))
        wanted = [
            entry for entry in frequent if entry.pos in ([pos] if pos else ["noun", "verb", "adj"])
        ]
        chosen = [
            entry for entry in wanted if loaded.space(settings.space).rows([entry.id])[0] >= 0
        ]

    progress.stage("Training regions", len(chosen))
    trained, notes = [], lag_notes(store, loaded.space(settings.space).stored)
    for word in chosen:
        members = [find_word(store, text, word.pos) for text in include]
        if min_count is not None:  # nobody named this word, so what it includes stays
            members += loaded.regions.included(word, settings)
        if hyponyms:
            below = _hyponyms(loaded, word)
            if not below:
                notes.append(f"The corpus has none of the lexicon's hyponyms of {word.lemma!r}.")
            members += below
        with store.transaction():
            region = loaded.regions.train(
                word, [m for m in dict.fromkeys(members) if m != word], settings
            )
            loaded.regions.save(word, settings, region)
        trained.append(region.record)
        progress.advance(1)
    return RegionList(describe_regions(loaded, trained), notes)


def _hyponyms(loaded: ModelCache, word: Entry) -> list[Entry]:
    names = {
        r.other for r in relations_of(loaded.store, word.lemma, word.pos) if r.relation == "hyponym"
    }
    found = (loaded.ranker.entry(name, word.pos) for name in sorted(names))
    return [entry for entry in found if entry and entry.lemma.casefold() in names]


def list_regions(loaded: ModelCache) -> RegionList:
    return RegionList(describe_regions(loaded, regions.stored_regions(loaded.store)))


def drop_regions(
    loaded: ModelCache, texts: Sequence[str] | None, pos: str | None, kind: str | None
) -> RegionList:
    """Drop the regions of these words, or with None of all."""
    stored = [r for r in regions.stored_regions(loaded.store) if kind in (None, r.kind)]
    entries = words.by_id(loaded.store, {region.word_id for region in stored})
    stored = [
        r for r in stored if pos is None or (r.word_id in entries and entries[r.word_id].pos == pos)
    ]
    if texts is not None:
        named = {text: {e.id for e in readings(loaded.store, text, pos)} for text in texts}
        for text, ids in named.items():
            if not any(region.word_id in ids for region in stored):
                raise SemdbError(
                    f"{text!r} has no such region. `semdb region list` shows those there are."
                )
        stored = [
            region for region in stored if any(region.word_id in ids for ids in named.values())
        ]
    with loaded.store.transaction():
        for region in stored:
            regions.delete_region(loaded.store, region)
    return RegionList(describe_regions(loaded, stored))


def describe_regions(loaded: ModelCache, records: Sequence[StoredRegion]) -> list[RegionInfo]:
    entries = words.by_id(loaded.store, {i for r in records for i in (r.word_id, *r.included)})
    spaces = {space.id: name for name, space in stored_spaces(loaded.store).items()}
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
