"""Numbering token forms, words, labels and relations."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any, Literal

from semdb.parsing.words import Form, Word, lowered
from semdb.store import state
from semdb.store.connection import Store, as_list
from semdb.store.corrections import corrected_word, stored_corrections

CLEANUP_WAITS = "cleanup_waits"
_REMEMBERED_FORMS = 300_000  # chosen by hand

Names = Literal["labels", "relations"]


def name_ids(store: Store, table: Names, names: Iterable[str]) -> list[int]:
    """The id of each name, which is added if it is new."""
    names = list(names)
    sql = f"INSERT OR IGNORE INTO {table} (name) SELECT value FROM json_each(?)"
    store.run(sql, as_list(names))
    ids = {name: number for number, name in names_by_id(store, table).items()}
    return [ids[name] for name in names]


def names_by_id(store: Store, table: Names) -> dict[int, str]:
    return dict(store.run(f"SELECT id, name FROM {table}"))


def word_ids(store: Store, words: Sequence[Word | None]) -> list[int | None]:
    """The id of each word, which is added if it is new."""
    wanted = dict.fromkeys(filter(None, words))
    rows = store.run(
        "SELECT lemma, pos, lexemes.id FROM json_each(?) CROSS JOIN lexemes ON lemma = value",
        as_list({word.lemma for word in wanted}),
    )
    ids = {(lemma, pos): number for lemma, pos, number in rows}
    new = [word for word in wanted if word not in ids]
    rows_to_add = [(*word, word.lemma.casefold()) for word in new]
    ids.update(zip(new, _append(store, "lexemes (lemma, pos, folded)", rows_to_add), strict=True))
    return [word and ids[word] for word in words]


def _append(store: Store, table_and_columns: str, rows: Sequence[Sequence[Any]]) -> range:
    """Add rows, and return their ids, which SQLite gives out one after another."""
    marks = ", ".join("?" * (table_and_columns.count(",") + 1))
    store.run_many(f"INSERT INTO {table_and_columns} VALUES ({marks})", rows)
    stop = store.value("SELECT last_insert_rowid()") + 1
    return range(stop - len(rows), stop)


class FormNumbers:
    """Gives forms their ids, remembering a bounded number. Use it within one writing job."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._corrections = stored_corrections(store)
        self._ids: dict[Form, int] = {}
        analyses = store.run("SELECT upos, xpos, feats, id FROM analyses")
        self._analyses: dict[tuple[str, ...], int] = {tuple(tags): i for *tags, i in analyses}

    def ids(self, forms: Sequence[Form]) -> list[int]:
        if len(self._ids) > _REMEMBERED_FORMS:
            self._ids.clear()
        ids = list(map(self._ids.get, forms, repeat(0)))
        if unknown := [index for index, number in enumerate(ids) if not number]:
            self._look_up(list(dict.fromkeys(forms[index] for index in unknown)))
            for index in unknown:
                ids[index] = self._ids[forms[index]]
        return ids

    def _look_up(self, forms: list[Form]) -> None:
        """Remember the ids of these distinct forms, adding those that the store lacks."""
        keys = {(f.text, f.lemma, self._analysis_id(f), f.particle, f.surface): f for f in forms}
        for *key, form_id in self._store.run(
            "SELECT text, lemma, analysis_id, particle, surface, forms.id"
            " FROM json_each(?) CROSS JOIN forms ON text = value",
            as_list({form.text for form in forms}),
        ).fetchall():
            if form := keys.pop(tuple(key), None):
                self._ids[form] = form_id
        language = state.recorded_language(self._store)
        words = [corrected_word(_cased(f, language), self._corrections) for f in keys.values()]
        rows = [(*key, word) for key, word in zip(keys, word_ids(self._store, words), strict=True)]
        table = "forms (text, lemma, analysis_id, particle, surface, word_id)"
        self._ids.update(zip(keys.values(), _append(self._store, table, rows), strict=True))

    def _analysis_id(self, form: Form) -> int:
        analysis = form.upos, form.xpos, form.feats
        if analysis not in self._analyses:
            self._analyses[analysis] = self._store.insert(
                "INSERT INTO analyses (upos, xpos, feats) VALUES (?, ?, ?)", *analysis
            )
        return self._analyses[analysis]


def _cased(form: Form, language: str | None) -> Form:
    """`Form.word` does not know the language, on which the lower case of I depends."""
    if "I" not in form.lemma or form.upos == "PROPN":
        return form
    return form._replace(lemma=lowered(form.lemma, language))


def load_forms(store: Store, ids: Sequence[int]) -> tuple[list[Form], list[int]]:
    """The forms with these ids, and the id of each one's word (0 for none)."""
    rows = store.run(
        "SELECT text, lemma, upos, xpos, feats, particle, surface, coalesce(word_id, 0)"
        " FROM json_each(?) wanted CROSS JOIN forms ON forms.id = wanted.value"
        " CROSS JOIN analyses ON analyses.id = analysis_id",
        as_list(ids),
    ).fetchall()
    return [Form._make(form) for *form, _ in rows], [word_id for *_, word_id in rows]


def reassign_words(store: Store) -> int:
    """Give every form the word that the corrections now ask for. Returns how many changed."""
    corrections, language = stored_corrections(store), state.recorded_language(store)
    rows = store.run(
        "SELECT f.id, w.lemma, w.pos, text, f.lemma, upos, xpos, feats, particle FROM forms f"
        " CROSS JOIN analyses a ON a.id = analysis_id CROSS JOIN lexemes w ON w.id = word_id"
    )
    changes = {
        form_id: word
        for form_id, lemma, pos, *form in rows
        if (word := corrected_word(_cased(Form(*form), language), corrections)) != (lemma, pos)
    }
    store.run_many(
        "UPDATE forms SET word_id = ? WHERE id = ?",
        zip(word_ids(store, list(changes.values())), changes, strict=True),
    )
    return len(changes)


def drop_unused(store: Store) -> None:
    """Forget the forms and words of removed text, unless text that waits may need them."""
    if store.value("SELECT 1 FROM documents WHERE NOT counted"):
        state.set_setting(store, CLEANUP_WAITS, 1)
    else:
        store.run("DELETE FROM settings WHERE name = ?", CLEANUP_WAITS)
        store.run("DELETE FROM forms WHERE frequency = 0")
        store.run("DELETE FROM lexemes WHERE frequency = 0")
