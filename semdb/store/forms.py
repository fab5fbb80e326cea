"""Numbering token forms, words, labels and relations."""

from collections.abc import Iterable, Sequence
from typing import Literal

from semdb.parsing.words import Form, Word
from semdb.store.connection import Store, as_list
from semdb.store.corrections import corrected_word, stored_corrections

_REMEMBERED_FORMS = 300_000

Names = Literal["labels", "relations"]


def name_ids(store: Store, table: Names, names: Iterable[str]) -> list[int]:
    """The id of each name, which is added if it is new."""
    names = list(names)
    store.run(
        f"INSERT OR IGNORE INTO {table} (name) SELECT value FROM json_each(?)", as_list(names)
    )
    ids = {name: number for number, name in names_by_id(store, table).items()}
    return [ids[name] for name in names]


def names_by_id(store: Store, table: Names) -> dict[int, str]:
    return dict(store.run(f"SELECT id, name FROM {table}"))


def word_id(store: Store, word: Word | None) -> int | None:
    """The word's id, which is added if it is new."""
    if word is None:
        return None
    known: int | None = store.value("SELECT id FROM lexemes WHERE lemma = ? AND pos = ?", *word)
    return known or store.insert(
        "INSERT INTO lexemes (lemma, pos, folded) VALUES (?, ?, ?)", *word, word.lemma.casefold()
    )


class FormNumbers:
    """Gives forms their ids, remembering a bounded number. Use it within one writing job."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._corrections = stored_corrections(store)
        self._ids: dict[Form, int] = {}
        self._analyses: dict[tuple[str, str, str], int] = {
            tuple(row[1:]): row[0]
            for row in store.run("SELECT id, upos, xpos, feats FROM analyses")
        }

    def ids(self, forms: Iterable[Form]) -> list[int]:
        if len(self._ids) > _REMEMBERED_FORMS:
            self._ids.clear()
        return [self._ids.get(form) or self._look_up(form) for form in forms]

    def _look_up(self, form: Form) -> int:
        analysis = form.upos, form.xpos, form.feats
        if analysis not in self._analyses:
            self._analyses[analysis] = self._store.insert(
                "INSERT INTO analyses (upos, xpos, feats) VALUES (?, ?, ?)", *analysis
            )
        key = form.text, form.lemma, self._analyses[analysis], form.particle, form.surface
        self._ids[form] = self._store.value(
            "SELECT id FROM forms WHERE text = ? AND lemma = ? AND analysis_id = ?"
            " AND particle = ? AND surface IS ?",
            *key,
        ) or self._store.insert(
            "INSERT INTO forms (text, lemma, analysis_id, particle, surface, word_id)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            *key,
            word_id(self._store, corrected_word(form, self._corrections)),
        )
        return self._ids[form]


def load_forms(store: Store, ids: Sequence[int]) -> tuple[list[Form], list[int]]:
    """The forms with these ids, and the id of each one's word (0 for none)."""
    rows = store.run(
        "SELECT text, lemma, upos, xpos, feats, particle, surface, coalesce(word_id, 0)"
        " FROM json_each(?) wanted CROSS JOIN forms ON forms.id = wanted.value"
        " CROSS JOIN analyses ON analyses.id = analysis_id",
        as_list(ids),
    ).fetchall()
    return [Form._make(row[:7]) for row in rows], [row[7] for row in rows]


def reassign_words(store: Store) -> int:
    """Give every form the word that the corrections now ask for. Returns how many changed."""
    corrections = stored_corrections(store)
    rows = store.run(
        "SELECT f.id, w.lemma, w.pos, text, f.lemma, upos, xpos, feats, particle FROM forms f"
        " CROSS JOIN analyses a ON a.id = analysis_id CROSS JOIN lexemes w ON w.id = word_id"
    )
    changes = [
        (word, form_id)
        for form_id, lemma, pos, *form in rows
        if (word := corrected_word(Form(*form), corrections)) != (lemma, pos)
    ]
    store.run_many(
        "UPDATE forms SET word_id = ? WHERE id = ?",
        [(word_id(store, word), form_id) for word, form_id in changes],
    )
    return len(changes)


def drop_unused(store: Store) -> None:
    """Forget the forms and words of removed text, unless text that waits may need them."""
    if not store.value("SELECT 1 FROM documents WHERE NOT counted"):
        store.run("DELETE FROM forms WHERE frequency = 0")
        store.run("DELETE FROM lexemes WHERE frequency = 0")
