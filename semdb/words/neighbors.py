"""A word's nearest words, from a stored space or from a subcorpus's counts."""

from semdb.cache import ModelCache
from semdb.spaces.catalog import find_space, lag_notes, no_vector_error
from semdb.spaces.settings import STORED_NEIGHBORS
from semdb.store import words
from semdb.store.scope import Scope
from semdb.store.spaces import stored_neighbors
from semdb.store.words import Entry
from semdb.words.results import Neighbor, Neighbors


def neighbors_of(loaded: ModelCache, scope: Scope, word: Entry, top: int, space: str) -> Neighbors:
    """The default space knows only the whole corpus, so a subcorpus answers from its counts."""
    store, notes = loaded.store, []
    if scope.where is not None and space == "default":
        from semdb.words.counted_neighbors import counted_neighbors

        nearest = counted_neighbors(loaded.subcorpus(scope.where), word, top)
    else:
        stored = find_space(store, space)
        notes = lag_notes(store, stored)
        if (kept := stored_neighbors(store, stored.id, word.id)) is None:
            raise no_vector_error(store, stored, word)
        nearest = kept[:top]
        if top > STORED_NEIGHBORS:
            vectors = loaded.space(space)
            rows, scores = vectors.search_neighbors(vectors.row(word), top)
            ids = vectors.vocabulary.word_id[rows]
            nearest = list(zip(ids.tolist(), scores.tolist(), strict=True))
        if stored.settings.get("where") != scope.where:
            notes.append(f"The neighbors are those of the space {space!r}, whatever the filter.")
    entries = words.by_id(store, [word_id for word_id, _ in nearest])
    neighbors = [Neighbor(*entries[i][1:3], round(s, 4)) for i, s in nearest if i in entries]
    return Neighbors(word.lemma, word.pos, neighbors, notes)
