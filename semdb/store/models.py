"""Trained weights and other parameters, by name."""

import json
from typing import Any

from semdb.store.connection import Store


def read_model(store: Store, name: str) -> Any:
    text = store.value("SELECT parameters FROM models WHERE name = ?", name)
    return None if text is None else json.loads(text)


def write_model(store: Store, name: str, parameters: Any) -> None:
    store.run("INSERT OR REPLACE INTO models VALUES (?, ?)", name, json.dumps(parameters))


def drop_model(store: Store, name: str) -> None:
    store.run("DELETE FROM models WHERE name = ?", name)
