"""The answer to `query`."""

from semdb.errors import NotBuiltError, RareWordError, WordError
from semdb.messages import with_article
from semdb.preferences.association import min_filler_count
from semdb.search.coverage import coverage_notes, other_readings
from semdb.spaces.catalog import find_space, lag_notes
from semdb.store.scope import Scope
from semdb.store.words import Entry
from semdb.words.neighbors import SpaceByName, neighbors_of
from semdb.words.profile import profile
from semdb.words.requests import QueryRequest
from semdb.words.results import WordCount, WordReport


def no_relations_notes(word: Entry) -> list[str]:
    note = f"As {with_article(word.pos)}, {word.lemma!r} has no relations and no neighbors."
    return [] if word.id else [note]


def report_word(scope: Scope, spaces: SpaceByName, request: QueryRequest) -> WordReport:
    """A word without a vector still has its profile, and a function word its frequency."""
    text, top, space, measure = request.word, request.top, request.space, request.measure
    word = scope.present(scope.meant_word(text, request.pos, related=True))
    min_count = request.min_count or min_filler_count(word)
    slots = profile(scope, word, top, measure, min_count)
    neighbors, too_rare, notes = [], None, no_relations_notes(word)
    try:
        if word.id:
            found = neighbors_of(scope, spaces, word, top, space)
            neighbors, notes = found.neighbors, found.notes
    except RareWordError as error:
        too_rare, notes = error.message, lag_notes(scope.store, find_space(scope.store, space))
    except (NotBuiltError, WordError) as error:
        if isinstance(error, NotBuiltError) and space != "default":
            raise
        notes = [error.message]
    return WordReport(
        *word.word,
        word.frequency,
        neighbors,
        slots,
        measure,
        min_count,
        scope.where,
        [WordCount.of(reading.word) for reading in other_readings(scope, text, word)],
        too_rare,
        [*scope.notes, *coverage_notes(scope, text, word), *notes],
    )
