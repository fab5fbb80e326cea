"""Looking words up."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from semdb.corpus.cleaning import clean_word
from semdb.parsing.words import Word
from semdb.store.connection import Store, as_list
from semdb.store.filters import wildcard


class Entry(NamedTuple):
    """A word of the corpus."""

    id: int
    lemma: str
    pos: str
    frequency: int


_ENTRY = "SELECT w.id, w.lemma, w.pos, w.frequency FROM"
_FREQUENT_FIRST = "ORDER BY w.frequency DESC, w.lemma, w.pos"


def exactly(store: Store, word: Word) -> Entry | None:
    sql = f"{_ENTRY} lexemes w WHERE lemma = ? AND pos = ? AND frequency > 0"
    return next(map(Entry._make, store.run(sql, *word)), None)


def with_lemma(store: Store, lemma: str) -> list[Entry]:
    """Words with this lemma in any case, most frequent first."""
    sql = f"{_ENTRY} lexemes w WHERE folded = ? AND frequency > 0 {_FREQUENT_FIRST}"
    return [Entry(*row) for row in store.run(sql, lemma.casefold())]


def with_form(store: Store, text: str) -> list[tuple[Entry, int]]:
    """Words that are sometimes written like this ("Ran", "gave up"), and how often each is."""
    first, _, particle = text.partition(" ")
    found: list[tuple[int, str, str, int, int]] = []
    for written, rest in {(text, ""), (first, particle.lower())}:
        found += store.run(
            "SELECT w.id, w.lemma, w.pos, w.frequency, sum(f.frequency)"
            " FROM forms f CROSS JOIN lexemes w ON w.id = f.word_id"
            " WHERE text IN (?, ?, ?, ?) AND particle = ? AND f.frequency > 0 GROUP BY w.id",
            written,
            written.lower(),
            written.capitalize(),
            written.upper(),
            rest,
        )
    return [(Entry(*row[:4]), row[4]) for row in found]


def by_id(store: Store, ids: Iterable[int]) -> dict[int, Entry]:
    sql = f"{_ENTRY} json_each(?) wanted CROSS JOIN lexemes w ON w.id = wanted.value"
    return {row[0]: Entry(*row) for row in store.run(f"{sql} WHERE frequency > 0", as_list(ids))}


def frequent_first(store: Store, min_count: int = 1) -> Iterator[Entry]:
    sql = f"{_ENTRY} lexemes w WHERE frequency >= ? {_FREQUENT_FIRST}"
    return map(Entry._make, store.run(sql, min_count))


def ids_matching(store: Store, glob: str | None, parts_of_speech: Sequence[str]) -> list[int]:
    """In `glob`, * stands for any text and ? for one character."""
    tests = ["folded GLOB ?"] * (glob is not None)
    values = [] if glob is None else [wildcard(clean_word(glob))]
    if parts_of_speech:
        tests.append(f"pos IN ({', '.join('?' * len(parts_of_speech))})")
    sql = f"SELECT json_group_array(id) FROM lexemes WHERE {' AND '.join(tests)}"
    return list(json.loads(store.value(sql, *values, *parts_of_speech)))


def starting_with(store: Store, prefix: str, count: int) -> list[Entry]:
    """The most frequent first."""
    prefix = clean_word(prefix).casefold()
    sql = f"{_ENTRY} lexemes w WHERE folded >= ? AND folded < ? AND frequency > 0"
    rows = store.run(f"{sql} {_FREQUENT_FIRST} LIMIT ?", prefix, prefix + "\U0010ffff", count)
    return list(map(Entry._make, rows))


def folded_lemmas(store: Store, min_count: int) -> list[str]:
    """Lemmas without case, most frequent first. In a large corpus, the rarest are mostly typos."""
    is_large = last_id(store) > 100_000
    sql = f"SELECT folded FROM lexemes w WHERE frequency >= ? {_FREQUENT_FIRST}"
    return store.column(sql, max(min_count, 5 if is_large else 1))


def is_function_word(store: Store, text: str) -> bool:
    sql = "SELECT 1 FROM forms WHERE text IN (?, ?) AND word_id IS NULL AND frequency > 0"
    return bool(store.value(sql, text, text.lower()))


def inflections(store: Store, word_id: int) -> list[tuple[str, str, str, int]]:
    """(text, xpos, feats, frequency) for each form of a word, most frequent first."""
    return store.run(
        "SELECT text, xpos, feats, frequency FROM forms CROSS JOIN analyses a ON a.id = analysis_id"
        " WHERE word_id = ? AND frequency > 0 ORDER BY frequency DESC, text, xpos, feats",
        word_id,
    ).fetchall()


def last_id(store: Store) -> int:
    return int(store.value("SELECT max(id) FROM lexemes") or 0)


def word_count(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM lexemes WHERE frequency > 0"))
