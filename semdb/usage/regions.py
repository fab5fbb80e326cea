"""The answers to the `region` commands."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from semdb.arrays import Ints, Mask
from semdb.errors import RareWordError, SemdbError, UsageError
from semdb.loaded import Loaded
from semdb.progress import Progress
from semdb.regions.keeper import Trained
from semdb.regions.probes import Probe
from semdb.regions.settings import MIN_USES, RegionSettings
from semdb.results.regions import (
    BoundingContext,
    HoldingRegions,
    RegionInfo,
    RegionList,
    RegionOutline,
    Verdict,
)
from semdb.spaces.catalog import lag_notes
from semdb.spaces.similarity import best_first
from semdb.store import regions, words
from semdb.store.lexicon import has_lexicon, relations_of
from semdb.store.lookup import check_pos, find_word, readings
from semdb.store.regions import StoredRegion
from semdb.store.spaces import stored_spaces
from semdb.store.words import Entry
from semdb.substitution.explanations import describe
from semdb.substitution.ranker import SHORTLIST
from semdb.substitution.requests import Request
from semdb.substitution.uses import Context, Use

_OUTLINE_CONTEXTS = 150
_OUTLINE_NEIGHBORS = 8


def train_regions(
    loaded: Loaded,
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
            notes += (
                []
                if below
                else [f"The lexicon has no hyponyms of {word.lemma!r} that the corpus knows."]
            )
            members += below
        with store.transaction():
            region = loaded.regions.train(
                word, [m for m in dict.fromkeys(members) if m != word], settings
            )
            loaded.regions.save(word, settings, region)
        trained.append(region.record)
        progress.advance(1)
    return RegionList(_described(loaded, trained), notes)


def _hyponyms(loaded: Loaded, word: Entry) -> list[Entry]:
    names = {
        r.other for r in relations_of(loaded.store, word.lemma, word.pos) if r.relation == "hyponym"
    }
    found = (loaded.ranker.entry(name, word.pos) for name in sorted(names))
    return [entry for entry in found if entry and entry.lemma.casefold() in names]


def list_regions(loaded: Loaded) -> RegionList:
    return RegionList(_described(loaded, regions.stored_regions(loaded.store)))


def drop_regions(
    loaded: Loaded, texts: Sequence[str] | None, pos: str | None, kind: str | None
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
    return RegionList(_described(loaded, stored))


def _described(loaded: Loaded, records: Sequence[StoredRegion]) -> list[RegionInfo]:
    entries = words.by_id(loaded.store, {i for r in records for i in (r.word_id, *r.included)})
    spaces = {space.id: name for name, space in stored_spaces(loaded.store).items()}
    described = [
        RegionInfo(
            *(
                entries[r.word_id].lemma,
                entries[r.word_id].pos,
                r.kind,
                r.tokens,
                spaces[r.space_id],
                r.uses,
            ),
            included=[entries[i].lemma for i in r.included if i in entries],
        )
        for r in records
        if r.word_id in entries
    ]
    return sorted(
        described, key=lambda info: (info.word, info.pos, info.kind, info.tokens, info.space)
    )


def classify_all(
    loaded: Loaded,
    questions: Sequence[tuple[Request, str]],
    settings: RegionSettings,
    examples: int,
) -> list[Verdict | SemdbError]:
    """For each (use, word): whether the use lies in the word's region."""
    answers: list[Verdict | SemdbError] = []
    loaded.space(settings.space)
    for (_, text), use in zip(
        questions, loaded.reader.read([request for request, _ in questions]), strict=True
    ):
        try:
            if isinstance(use, SemdbError):
                raise use
            word = find_word(loaded.store, text, use.word.pos)
            verdict = _verdict(
                loaded, use, word, loaded.regions.region(word, settings, keep=True), examples
            )
            answers.append(replace(verdict, notes=loaded.ranker.notes(use)))
        except SemdbError as error:
            answers.append(error)
    return answers


def holding_regions(
    loaded: Loaded, request: Request, settings: RegionSettings, top: int, examples: int
) -> HoldingRegions:
    use = loaded.reader.read_one(request)
    candidates = loaded.ranker.witnesses.candidates.generate(use)
    contenders = loaded.ranker.shortlist(use, candidates, max(SHORTLIST, top))
    trained = [
        (word, loaded.regions.region(word, settings))
        for word in contenders
        if loaded.regions.is_possible(word, settings)
    ]
    membership = np.array([region.region.membership([use.probe])[0] for _, region in trained])
    holding = [
        _verdict(loaded, use, trained[i][0], trained[i][1], examples)
        for i in best_first(membership, top)
        if membership[i] > 0.5
    ]
    notes = (
        []
        if holding
        else [f"None of the {len(trained)} likeliest words has a region that holds this use."]
    )
    return HoldingRegions(
        use.word.lemma, use.word.pos, holding, [*notes, *loaded.ranker.notes(use)]
    )


def _verdict(loaded: Loaded, use: Use, word: Entry, trained: Trained, examples: int) -> Verdict:
    membership = float(trained.region.membership([use.probe])[0])
    nearest = (
        loaded.regions.uses.nearest(trained.region.members[0], use.probe.links, examples)
        if examples
        else []
    )
    return Verdict(
        word.lemma, round(membership, 4), membership > 0.5, use.word.lemma, use.word.pos, nearest
    )


def outline_region(
    loaded: Loaded, text: str, pos: str | None, settings: RegionSettings, top: int
) -> RegionOutline:
    if settings.tokens == "sentence":
        raise UsageError("Sentence tokens have no single contexts to show. Choose other --tokens.")
    preferences, word = loaded.preferences, find_word(loaded.store, text, pos)
    record, region, _ = loaded.regions.region(word, settings, keep=True)
    row = region.members[0]
    own = preferences.typical_contexts(row, _OUTLINE_CONTEXTS)
    similar = loaded.space().stored_neighbors(row)[0][:_OUTLINE_NEIGHBORS].tolist()
    theirs = [preferences.typical_contexts(other, _OUTLINE_CONTEXTS // 5) for other in similar]
    columns = np.unique(np.concatenate([own, *theirs]))
    if not len(columns):
        raise RareWordError(f"{word.lemma!r} ({word.pos}) has no dependencies in the corpus.")
    pairs = [divmod(column, preferences.columns.width) for column in columns.tolist()]
    degree = region.suitability([Probe(row, [pair]) for pair in pairs])
    counts = preferences.counts_of(row).at(columns)

    def listed(order: Ints, wanted: Mask) -> list[BoundingContext]:
        return [
            BoundingContext(
                describe(preferences, Context(pairs[i][0], pairs[i][1], filler.lemma), word.lemma),
                int(counts[i]),
                round(float(degree[i]), 3),
            )
            for i in order[wanted[order]][:top].tolist()
            for filler in loaded.ranker.witnesses.candidates.entries([pairs[i][1]])
        ]

    rising = np.argsort(degree, kind="stable")
    inside = degree > 0.5
    return RegionOutline(
        _described(loaded, [record])[0],
        listed(rising[::-1], inside),
        listed(rising, inside),
        listed(rising[::-1], ~inside),
    )
