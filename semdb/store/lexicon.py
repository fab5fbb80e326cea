"""The user's table of word relations."""

from collections.abc import Iterable
from typing import NamedTuple

from semdb.store.connection import Store


class Relation(NamedTuple):
    """`other` is a `relation` of `word`. Senses count from 1, commonest first."""

    word: str
    pos: str
    sense: int
    relation: str
    other: str
    other_sense: int


def replace_lexicon(store: Store, relations: Iterable[Relation]) -> int:
    with store.transaction():
        store.run("DELETE FROM lexicon")
        store.run_many("INSERT OR IGNORE INTO lexicon VALUES (?, ?, ?, ?, ?, ?)", relations)
    return int(store.value("SELECT count(*) FROM lexicon"))


def has_lexicon(store: Store) -> bool:
    return bool(store.value("SELECT 1 FROM lexicon LIMIT 1"))


def relations_of(store: Store, word: str, pos: str) -> list[Relation]:
    rows = store.run(
        "SELECT * FROM lexicon WHERE word = ? AND pos IN (?, '')", word.casefold(), pos
    )
    return [Relation(*row) for row in rows]
