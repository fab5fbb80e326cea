"""Which spaces the store has, and their stored neighbors. Needs no numpy, so it starts quickly."""

import json
from typing import Any, NamedTuple

from semdb.store.connection import Store
from semdb.store.state import CorpusState

SCORE_UNIT = 10_000


class StoredSpace(NamedTuple):
    id: int
    name: str
    settings: dict[str, Any]
    dimensions: int
    min_count: int
    size: int
    built_at: CorpusState


def stored_spaces(store: Store) -> dict[str, StoredSpace]:
    rows = store.run(
        "SELECT id, name, settings, dimensions, min_count, size, changed_tokens, removals"
        " FROM spaces ORDER BY name"
    )
    return {
        name: StoredSpace(number, name, json.loads(settings), width, floor, size, CorpusState(*at))
        for number, name, settings, width, floor, size, *at in rows
    }


def stored_neighbors(store: Store, space_id: int, word_id: int) -> list[tuple[int, float]] | None:
    """(word id, score), nearest first. None if the word has no vector."""
    sql = "SELECT word_ids, scores FROM nearest WHERE space_id = ? AND word_id = ?"
    for ids, scores in store.run(sql, space_id, word_id).fetchall():
        return [
            (i, s / SCORE_UNIT) for i, s in zip(json.loads(ids), json.loads(scores), strict=True)
        ]
    return None


def drop_space(store: Store, name: str) -> None:
    store.run("DELETE FROM spaces WHERE name = ?", name)
