"""A space's sparse matrix of weights, with the names of its rows and columns."""

from typing import NamedTuple

from scipy import sparse

from semdb.parsing.words import PARTS_OF_SPEECH, Word
from semdb.spaces.build import after_cut, weights_of
from semdb.spaces.counts import Counts
from semdb.spaces.selections import corpus_of
from semdb.spaces.settings import SpaceSettings
from semdb.store.connection import Store
from semdb.store.spaces import StoredSpace


class Context(NamedTuple):
    """Only a typed context has a relation and direction. A function word has no `pos`."""

    relation: str
    direction: str
    word: str
    pos: str


def labelled_matrix(
    store: Store, space: StoredSpace
) -> tuple[sparse.csr_array, list[Word], list[Context]]:
    """Counted afresh, with the space's settings and its cut. The matrix is all in memory."""
    settings = SpaceSettings(**space.settings)
    counts = Counts(corpus_of(store, settings.where), space.min_count)
    weights = weights_of(counts, after_cut(settings, space.cut))
    parts = (PARTS_OF_SPEECH[pos] for pos in counts.vocabulary.pos)
    words = list(map(Word, counts.lemmas, parts))
    if settings.contexts == "typed":
        _, columns = counts.typed(settings.window)
        fillers = [*words, *(Word(text, "") for text in columns.spellings)]
        places = map(columns.split, weights.contexts.tolist())
        contexts = [Context(*columns.slots[index], *fillers[filler]) for index, filler in places]
    else:
        contexts = [Context("", "", *words[column]) for column in weights.contexts]
    return sparse.vstack(list(weights.blocks), "csr"), words, contexts
