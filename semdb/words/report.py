"""The answer to `query`."""

from semdb.cache import ModelCache
from semdb.errors import NotBuiltError, RareWordError, WordError
from semdb.messages import with_article
from semdb.search.coverage import coverage_notes, other_readings
from semdb.spaces.catalog import find_space, lag_notes
from semdb.store.scope import Scope
from semdb.store.words import Entry
from semdb.words.neighbors import neighbors_of
from semdb.words.profile import min_count_for, profile
from semdb.words.results import Measure, WordCount, WordReport


def word_count(entry: Entry) -> WordCount:
    return WordCount(entry.lemma, entry.pos, entry.frequency)


def no_relations_notes(word: Entry) -> list[str]:
    note = f"As {with_article(word.pos)}, {word.lemma!r} has no relations and no neighbors."
    return [] if word.id else [note]


def report_word(
    loaded: ModelCache,
    scope: Scope,
    text: str,
    pos: str | None,
    *,
    top: int,
    space: str,
    measure: Measure,
    min_count: int | None,
) -> WordReport:
    """A word without a vector still has its profile, and a function word its frequency."""
    word = scope.present(scope.meant_word(text, pos, related=True))
    min_count = min_count or min_count_for(word)
    slots = profile(scope, word, top, measure, min_count)
    neighbors, too_rare, notes = [], None, no_relations_notes(word)
    try:
        if word.id:
            found = neighbors_of(loaded, scope, word, top, space)
            neighbors, notes = found.neighbors, found.notes
    except RareWordError as error:
        too_rare, notes = str(error), lag_notes(loaded.store, find_space(loaded.store, space))
    except (NotBuiltError, WordError) as error:
        if isinstance(error, NotBuiltError) and space != "default":
            raise
        notes = [str(error)]
    return WordReport(
        *word[1:],
        neighbors,
        slots,
        measure,
        min_count,
        scope.where,
        [word_count(reading.word) for reading in other_readings(scope, text, word)],
        too_rare,
        [*scope.notes, *coverage_notes(scope, text, word), *notes],
    )
