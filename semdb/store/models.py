"""Trained weights and other parameters, by name."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from semdb.store.connection import Store
from semdb.store.spaces import missing_from_build

# Every build of the default space has left these, so a store that lacks one is damaged.
PREFERENCES, _ = BUILT_MODELS = ("preferences", "ranker")


def read_model(store: Store, name: str) -> Any:
    text = store.value("SELECT parameters FROM models WHERE name = ?", name)
    if text is None and name in BUILT_MODELS:
        raise missing_from_build(f"the model {name!r}")
    return None if text is None else json.loads(text)


def write_model(store: Store, name: str, parameters: Any) -> None:
    store.run("INSERT OR REPLACE INTO models VALUES (?, ?)", name, json.dumps(parameters))


def drop_model(store: Store, name: str) -> None:
    store.run("DELETE FROM models WHERE name = ?", name)


class ShippedModel(NamedTuple):
    """Trained numbers that ship as a JSON file. Each build of the default space stores a copy.

    The copy keeps a store's answers the same when a later release ships other numbers.
    """

    name: str  # in the table `models`
    file: Path

    def copy_into(self, store: Store) -> None:
        write_model(store, self.name, json.loads(self.file.read_bytes()))

    def read(self, store: Store) -> Any:
        """The store's copy, or the file for a store that was built before the model shipped."""
        return read_model(store, self.name) or json.loads(self.file.read_bytes())
