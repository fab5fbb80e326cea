"""Trained regions. One without arrays is defined, and waits to be trained again."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from semdb.store.connection import Store
from semdb.store.failures import damaged

_TYPES = ("f2", "f4", "f8", "i4")
_KEY = "WHERE space_id = ? AND word_id = ? AND kind = ? AND tokens = ?"


class StoredRegion(NamedTuple):
    space_id: int
    word_id: int
    kind: str
    tokens: str
    included: list[int]
    uses: int
    changed_tokens: int

    @property
    def key(self) -> tuple[int, int, str, str]:
        return self.space_id, self.word_id, self.kind, self.tokens


def write_region(store: Store, region: StoredRegion, arrays: Mapping[str, Any]) -> None:
    delete_region(store, region)
    region_id = store.insert(
        "INSERT INTO regions (space_id, word_id, kind, tokens, included, uses, changed_tokens)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        *(*region.key, json.dumps(region.included), region.uses, region.changed_tokens),
    )
    for name, values in arrays.items():
        array = np.asarray(values)
        kind = f"f{array.itemsize}" if array.dtype.kind == "f" else "i4"
        row = region_id, name, kind, json.dumps(array.shape), array.astype(f"<{kind}").tobytes()
        store.run("INSERT INTO region_arrays VALUES (?, ?, ?, ?, ?)", *row)


def stored_regions(store: Store, word_id: int | None = None) -> list[StoredRegion]:
    sql = "SELECT space_id, word_id, kind, tokens, included, uses, changed_tokens FROM regions"
    of_word = f"{sql} WHERE space_id IN (SELECT id FROM spaces) AND word_id = ?"
    rows = store.run(sql) if word_id is None else store.run(of_word, word_id)
    return [
        StoredRegion._make([*key, json.loads(included), uses, changed])
        for *key, included, uses, changed in rows
    ]


def read_arrays(store: Store, region: StoredRegion) -> dict[str, Any]:
    rows = store.run(
        f"SELECT name, type, shape, data FROM region_arrays JOIN regions ON id = region_id {_KEY}",
        *region.key,
    ).fetchall()
    if any(kind not in _TYPES for _, kind, _, _ in rows):
        raise damaged("a region's array has an unknown type")
    return {
        name: np.frombuffer(data, f"<{kind}").reshape(json.loads(shape))
        for name, kind, shape, data in rows
    }


def delete_region(store: Store, region: StoredRegion) -> None:
    store.run(f"DELETE FROM regions {_KEY}", *region.key)


@contextmanager
def untrained_by_rebuild(store: Store, space: str) -> Iterator[None]:
    """Around the replacing of a space: its regions keep their definitions, but lose their weights.

    All regions number their words and slots as the default space does.
    """
    find_id = "SELECT id FROM spaces WHERE name = ?"
    old_id = store.value(find_id, space)
    affected = [r for r in stored_regions(store) if space == "default" or r.space_id == old_id]
    yield
    new_id = store.value(find_id, space)
    for region in affected:
        write_region(
            store, region._replace(space_id=new_id) if region.space_id == old_id else region, {}
        )
