"""Function words, numbers and symbols. They have no lexeme, so each is a set of forms."""

from functools import lru_cache

from semdb.store import words
from semdb.store.connection import Store
from semdb.store.words import NO_LEXEME, Entry, StoredForm

# A word that is this much rarer than the function word of its spelling is a tagging error.
MISTAGGED_SHARE = 0.01  # chosen by hand


def function_word(store: Store, lemma: str, pos: str) -> Entry:
    return Entry(NO_LEXEME, lemma, pos, sum(f.frequency for f in forms_of(store, lemma, pos)))


def forms_of(store: Store, lemma: str, pos: str) -> list[StoredForm]:
    """Those with the lemma, and mistagged ones, such as the odd "must" taken for a noun."""
    written = words.forms_written(store, lemma)
    own = [
        form
        for form in dict.fromkeys([*written, *inflected_forms(store, lemma)])
        if (form.word.id, form.word.lemma, form.word.pos) == (NO_LEXEME, lemma, pos)
    ]
    limit = MISTAGGED_SHARE * sum(form.frequency for form in own)
    return own + [
        form
        for form in written
        if form.word.id and form.word.lemma == lemma and form.word.frequency < limit
    ]


def inflected_forms(store: Store, lemma: str) -> list[StoredForm]:
    """Forms that are not spelled like their lemma, such as "was" and "'ll"."""
    return [form for form in _inflected(store, store.revision()) if form.word.lemma == lemma]


@lru_cache(maxsize=1)
def _inflected(store: Store, revision: tuple[int, int]) -> list[StoredForm]:
    """No index leads to them, so they are read once."""
    return words.forms_where(store, "word_id IS NULL AND f.lemma != text COLLATE NOCASE")
