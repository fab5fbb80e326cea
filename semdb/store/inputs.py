"""The files other than texts that went into the store, such as a lexicon table."""

from pathlib import Path

from semdb.corpus.sources import Source
from semdb.store.connection import Store
from semdb.store.state import set_setting, setting


def record_input(store: Store, path: Path) -> None:
    set_setting(store, _key(path), 1)


def is_recorded_input(store: Store, path: Path) -> bool:
    return bool(setting(store, _key(path)))


def _key(path: Path) -> str:
    return f"input {Source('', path.name, path).location}"
