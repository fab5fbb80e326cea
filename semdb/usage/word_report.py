"""The answer to `query`, and to `similarity`."""

from typing import TYPE_CHECKING

from semdb.errors import NotBuiltError, RareWordError
from semdb.loaded import Loaded
from semdb.results.words import Neighbor, Similarity, WordCount, WordReport
from semdb.spaces.catalog import find_space, lag_notes, no_vector_error
from semdb.spaces.settings import STORED_NEIGHBORS
from semdb.store import words
from semdb.store.lookup import find_word, readings
from semdb.store.spaces import stored_neighbors
from semdb.store.words import Entry
from semdb.usage.profile import profile, shared_contexts

if TYPE_CHECKING:
    from semdb.spaces.space import Space


def word_count(entry: Entry) -> WordCount:
    return WordCount(entry.lemma, entry.pos, entry.frequency)


def report_word(loaded: Loaded, text: str, pos: str | None, top: int, space: str) -> WordReport:
    store = loaded.store
    word = find_word(store, text, pos)
    others = [word_count(entry) for entry in readings(store, text) if entry != word]
    too_rare, nearest = None, None
    try:
        stored = find_space(store, space)
    except NotBuiltError as error:
        if space != "default":
            raise
        notes = [str(error)]
    else:
        notes = lag_notes(store, stored)
        nearest = stored_neighbors(store, stored.id, word.id)
        if nearest is None:
            reason = no_vector_error(store, stored, word)
            too_rare = str(reason) if isinstance(reason, RareWordError) else None
            notes += [] if too_rare else [str(reason)]
        elif top > STORED_NEIGHBORS:
            vectors = loaded.space(space)
            rows, scores = vectors.search_neighbors(vectors.row(word), top)
            nearest = list(
                zip(vectors.vocabulary.word_id[rows].tolist(), scores.tolist(), strict=True)
            )
    nearest = (nearest or [])[:top]
    entries = words.by_id(store, [word_id for word_id, _ in nearest])
    neighbors = [
        Neighbor(entries[i].lemma, entries[i].pos, round(score, 4))
        for i, score in nearest
        if i in entries
    ]
    return WordReport(
        word.lemma,
        word.pos,
        word.frequency,
        neighbors,
        profile(store, word, top),
        "logdice",
        1,
        None,
        others,
        too_rare,
        notes,
    )


def find_pair(space: "Space", a: str, b: str, pos: str | None) -> tuple[Entry, Entry]:
    """Two words, read with one part of speech if both are at all common with it."""
    first, second = find_word(space.store, a, pos), find_word(space.store, b, pos)
    if first.pos == second.pos or not space.settings.same_pos:
        return first, second
    floor = space.stored.min_count
    pairs = [
        (x, y)
        for x in readings(space.store, a)
        for y in readings(space.store, b)
        if x.pos == y.pos
        and x.frequency >= max(floor, first.frequency / 20)
        and y.frequency >= max(floor, second.frequency / 20)
    ]
    return max(
        pairs, key=lambda pair: pair[0].frequency * pair[1].frequency, default=(first, second)
    )


def compare_words(space: "Space", a: str, b: str, pos: str | None, top: int) -> Similarity:
    first, second = find_pair(space, a, b, pos)
    score = float(space.similarities(space.row(first), [space.row(second)])[0])
    shared = shared_contexts(space.store, first, second, top) if top else []
    return Similarity(
        word_count(first),
        word_count(second),
        round(score, 4),
        shared,
        lag_notes(space.store, space.stored),
    )
