"""Trained weights and other parameters, by name."""

import json
from typing import Any

from semdb.store.connection import Store
from semdb.store.spaces import missing_from_build

# Every build of the default space leaves these.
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
