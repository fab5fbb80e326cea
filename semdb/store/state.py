"""Facts about the store as a whole."""

from typing import Any, NamedTuple

from semdb.store.connection import Store


class CorpusState(NamedTuple):
    """Two counters that only grow. A derived thing records them, and so knows when it lags."""

    changed_tokens: int
    removals: int


def setting(store: Store, name: str) -> Any:
    return store.value("SELECT value FROM settings WHERE name = ?", name)


def set_setting(store: Store, name: str, value: str | int) -> None:
    store.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)


def add_to(store: Store, name: str, amount: int) -> None:
    set_setting(store, name, (setting(store, name) or 0) + amount)


def corpus_state(store: Store) -> CorpusState:
    return CorpusState(*(setting(store, name) or 0 for name in CorpusState._fields))


def token_count(store: Store) -> int:
    return int(setting(store, "tokens") or 0)


def recorded_model(store: Store) -> tuple[str, str] | None:
    """The name and version of the spaCy model that parsed the store's text."""
    name = setting(store, "model")
    return (str(name), str(setting(store, "model_version"))) if name else None


def recorded_language(store: Store) -> str | None:
    language = setting(store, "language")
    return str(language) if language else None


def documents_parsed_before(store: Store, rules: int) -> int:
    return int(store.value("SELECT count(*) FROM documents WHERE counted AND rules < ?", rules))


def record_model(store: Store, name: str, version: str) -> None:
    set_setting(store, "model", name)
    set_setting(store, "model_version", version)
