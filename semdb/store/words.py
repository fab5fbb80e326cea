"""Looking words up."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from semdb.corpus.cleaning import clean_word
from semdb.parsing.words import Word, function_class, lowered, other_cases
from semdb.store import state
from semdb.store.connection import Store, as_list
from semdb.store.filters import wildcard
from semdb.store.spellings import in_any_case

NO_LEXEME = 0


class Entry(NamedTuple):
    """A word of the corpus. A function word, number or symbol has the id NO_LEXEME."""

    id: int
    lemma: str
    pos: str
    frequency: int

    @property
    def word(self) -> Word:
        return Word(self.lemma, self.pos)


class StoredForm(NamedTuple):
    id: int
    text: str
    particle: str
    frequency: int
    word: Entry  # without a lexeme, its frequency is left at 0


_ENTRY = "SELECT w.id, w.lemma, w.pos, w.frequency FROM"
_FREQUENT_FIRST = "ORDER BY w.frequency DESC, w.lemma, w.pos"


def exactly(store: Store, word: Word) -> Entry | None:
    sql = f"{_ENTRY} lexemes w WHERE lemma = ? AND pos = ? AND frequency > 0"
    return next(map(Entry._make, store.run(sql, *word)), None)


def _folded(store: Store, text: str) -> set[str]:
    """What the column `folded` may hold for a text. It knows no language, so İ and I vary."""
    language = state.recorded_language(store)
    small = lowered(text, language)
    firsts = other_cases(small[:1], language)
    return {text.casefold(), *((first + small[1:]).casefold() for first in firsts)}


def with_lemma(store: Store, lemma: str) -> list[Entry]:
    """Words with this lemma in any case, and the phrasal verbs that are made from it."""
    rows = store.run(
        f"{_ENTRY} json_each(?) CROSS JOIN lexemes w ON folded >= value AND folded < value || '!'"
        " WHERE frequency > 0 AND (folded = value OR pos = 'verb')",
        as_list(_folded(store, lemma)),
    )
    return list(map(Entry._make, rows))


def plural_names(store: Store, singular: str) -> list[Entry]:
    """English taggers make "Indians" a name of its own, and not a form of "Indian"."""
    rows = store.run(
        f"{_ENTRY} lexemes w WHERE folded = ? AND pos = 'propn' AND frequency > 0 AND EXISTS ("
        "SELECT 1 FROM forms f CROSS JOIN analyses a ON a.id = analysis_id"
        " WHERE word_id = w.id AND xpos = 'NNPS' AND f.frequency > 0)",
        f"{singular.casefold()}s",
    )
    return list(map(Entry._make, rows))


def forms_where(store: Store, test: str, *values: object) -> list[StoredForm]:
    language = state.recorded_language(store)
    rows = store.run(
        "SELECT f.id, text, particle, f.frequency, f.lemma, upos, w.id, w.lemma, pos, w.frequency"
        " FROM forms f CROSS JOIN analyses a ON a.id = analysis_id"
        f" LEFT JOIN lexemes w ON w.id = word_id WHERE f.frequency > 0 AND {test}",
        *values,
    )
    forms = []
    for form_id, text, particle, frequency, lemma, upos, word_id, *word in rows:
        if not word_id:
            word = [lowered(lemma or text, language), function_class(lemma, upos), 0]
        entry = Entry(word_id or NO_LEXEME, *word)
        forms.append(StoredForm(form_id, text, particle, frequency, entry))
    return forms


def forms_written(store: Store, text: str) -> list[StoredForm]:
    """The forms that are written like this ("Ran", "gave up"), in any case."""
    test = "text IN (SELECT value FROM json_each(?))"
    found = forms_where(store, test, as_list(in_any_case(store, text)))
    verb, _, particle = text.partition(" ")
    if particle:
        verbs = as_list(in_any_case(store, verb))
        found += forms_where(store, f"{test} AND particle = ?", verbs, particle.lower())
    return found


def with_form(store: Store, text: str) -> list[tuple[Entry, int]]:
    """Words that are sometimes written like this, and how often each is."""
    counts = Counter[Entry]()
    for form in forms_written(store, text):
        if form.word.id and bool(form.particle) <= (" " in text):
            counts[form.word] += form.frequency
    return list(counts.items())


def by_id(store: Store, ids: Iterable[int]) -> dict[int, Entry]:
    sql = f"{_ENTRY} json_each(?) wanted CROSS JOIN lexemes w ON w.id = wanted.value"
    return {row[0]: Entry(*row) for row in store.run(f"{sql} WHERE frequency > 0", as_list(ids))}


def frequent_first(store: Store, min_count: int = 1) -> Iterator[Entry]:
    sql = f"{_ENTRY} lexemes w WHERE frequency >= ? {_FREQUENT_FIRST}"
    return map(Entry._make, store.run(sql, min_count))


def folded_pattern(store: Store, glob: str) -> str:
    return wildcard(lowered(clean_word(glob), state.recorded_language(store)))


def ids_matching(store: Store, glob: str | None, parts_of_speech: Sequence[str]) -> list[int]:
    """In `glob`, * stands for any text and ? for one character."""
    tests = ["folded GLOB ?"] * (glob is not None)
    values = [] if glob is None else [folded_pattern(store, glob)]
    if parts_of_speech:
        tests.append(f"pos IN ({', '.join('?' * len(parts_of_speech))})")
    sql = f"SELECT json_group_array(id) FROM lexemes WHERE {' AND '.join(tests)}"
    return list(json.loads(store.value(sql, *values, *parts_of_speech)))


def starting_with(store: Store, prefix: str, count: int) -> list[Entry]:
    """The most frequent first."""
    rows = store.run(
        f"{_ENTRY} json_each(?) CROSS JOIN lexemes w ON folded >= value"
        f" AND folded < value || char(1114111) WHERE frequency > 0 {_FREQUENT_FIRST} LIMIT ?",
        as_list(_folded(store, prefix)),
        count,
    )
    return list(map(Entry._make, rows))


def forms_starting_with(store: Store, prefix: str, count: int) -> list[StoredForm]:
    """The most frequent ones."""
    return forms_where(
        store,
        "f.id IN (SELECT forms.id FROM json_each(?) CROSS JOIN forms ON text >= value"
        " AND text < value || char(1114111) ORDER BY frequency DESC, text LIMIT ?)",
        as_list(in_any_case(store, prefix)),
        count,
    )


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
