"""Which spaces the store has, and their stored neighbors. Needs no numpy, so it starts quickly."""

import json
from typing import Any, NamedTuple

from semdb.errors import StoreError
from semdb.store.connection import Store
from semdb.store.failures import damaged
from semdb.store.state import CorpusState

SCORE_UNIT = 10_000


class Selection(NamedTuple):
    """The documents that a space's filter chose."""

    newest_id: int  # in the whole store, at that time
    digest: str
    tokens: int


class Cut(NamedTuple):
    """How a space was made to fit its memory. Its `min_count` says which words were kept."""

    max_contexts: int
    uncut_min_count: int
    uncut_memory: int


class Origin(NamedTuple):
    built_at: CorpusState
    selection: Selection | None
    cut: Cut | None


class StoredSpace(NamedTuple):
    id: int
    name: str
    settings: dict[str, Any]
    dimensions: int
    min_count: int
    size: int
    built_at: CorpusState
    selection: Selection | None
    cut: Cut | None


def stored_spaces(store: Store) -> dict[str, StoredSpace]:
    rows = store.run(
        "SELECT id, name, settings, dimensions, min_count, size, changed_tokens, removals"
        " FROM spaces ORDER BY name"
    )
    spaces = {}
    for number, name, written, dimensions, min_count, size, *built_at in rows:
        settings = json.loads(written)
        selection, cut = settings.pop("selection", None), settings.pop("cut", None)
        origin = CorpusState(*built_at), selection and Selection(**selection), cut and Cut(**cut)
        spaces[name] = StoredSpace(number, name, settings, dimensions, min_count, size, *origin)
    return spaces


def settings_json(settings: dict[str, Any], origin: Origin) -> str:
    """The `settings` column, which also holds what came of the filter and the budget."""
    results = {"selection": origin.selection, "cut": origin.cut}
    return json.dumps(settings | {key: part._asdict() for key, part in results.items() if part})


def stored_neighbors(store: Store, space_id: int, word_id: int) -> list[tuple[int, float]] | None:
    """(word id, score), nearest first. None if the word has no vector."""
    sql = "SELECT word_ids, scores FROM nearest WHERE space_id = ? AND word_id = ?"
    for ids, scores in store.run(sql, space_id, word_id).fetchall():
        return [
            (i, s / SCORE_UNIT) for i, s in zip(json.loads(ids), json.loads(scores), strict=True)
        ]
    if store.value("SELECT 1 FROM vectors WHERE space_id = ? AND word_id = ?", space_id, word_id):
        raise missing_from_build("a word's neighbors")
    return None


def missing_from_build(what: str) -> StoreError:
    return damaged(f"it lacks {what}. `semdb build` mends that")


def drop_space(store: Store, name: str) -> None:
    store.run("DELETE FROM spaces WHERE name = ?", name)
