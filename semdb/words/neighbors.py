"""A word's nearest words, from a stored space or from a subcorpus's counts."""

from collections.abc import Callable
from dataclasses import replace

import semdb.spaces
import semdb.store
import semdb.words
from semdb.spaces.catalog import find_space, lag_notes, no_vector_error
from semdb.spaces.settings import STORED_NEIGHBORS
from semdb.store import words
from semdb.store.scope import Scope
from semdb.store.spaces import stored_neighbors
from semdb.store.words import Entry
from semdb.words.requests import NeighborsRequest
from semdb.words.results import Neighbor, Neighbors

SpaceByName = Callable[[str], "semdb.spaces.Space"]


def find_neighbors(scope: Scope, spaces: SpaceByName, request: NeighborsRequest) -> Neighbors:
    word = scope.find_word(request.word, request.pos)
    found = neighbors_of(scope, spaces, word, request.top, request.space)
    return replace(found, notes=[*scope.notes, *found.notes])


def neighbors_of(scope: Scope, spaces: SpaceByName, word: Entry, top: int, space: str) -> Neighbors:
    """The default space knows only the whole corpus, so a subcorpus answers from its counts."""
    store, notes = scope.store, []
    if scope.where is not None and space == "default":
        assert isinstance(scope, semdb.store.Subcorpus)
        nearest = semdb.words.neighbors_by_counts(scope, word, top)
    else:
        stored = find_space(store, space)
        notes = lag_notes(store, stored)
        if (kept := stored_neighbors(store, stored.id, word.id)) is None:
            raise no_vector_error(store, stored, word)
        nearest = kept[:top]
        if top > STORED_NEIGHBORS:
            vectors = spaces(space)
            rows, scores = vectors.search_neighbors(vectors.row(word), top)
            ids = vectors.vocabulary.word_id[rows]
            nearest = list(zip(ids.tolist(), scores.tolist(), strict=True))
        if stored.settings.get("where") != scope.where:
            notes.append(f"The neighbors are those of the space {space!r}, whatever the filter.")
    entries = words.by_id(store, [word_id for word_id, _ in nearest])
    neighbors = [Neighbor(*entries[i].word, round(s, 4)) for i, s in nearest if i in entries]
    return Neighbors(word.lemma, word.pos, neighbors, notes)
