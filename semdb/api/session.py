"""What every method of the public object works with."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from semdb.cache import ModelCache, Pretrained
from semdb.errors import UsageError
from semdb.progress import ResumingProgress
from semdb.store.connection import Store
from semdb.store.state import recorded_language

PathLike = str | os.PathLike[str]


class Session:
    def __init__(self, store: Store, pretrained: Pretrained, progress: ResumingProgress) -> None:
        self._store, self._pretrained, self._progress = store, pretrained, progress
        self._loaded = ModelCache(store, pretrained)

    @property
    def path(self) -> Path:
        return self._store.path

    @property
    def language(self) -> str | None:
        return recorded_language(self._store)

    def _current(self) -> ModelCache:
        self._progress.begin_job()
        if self._loaded.revision != self._store.revision():
            self._loaded = ModelCache(self._store, self._pretrained)
        return self._loaded

    @contextmanager
    def _reading(self, top: int = 0) -> Iterator[ModelCache]:
        if top < 0:
            raise UsageError(f"`top` can't be negative, as {top} is.")
        with self._store.transaction(write=False):
            yield self._current()


def listed(words: str | Iterable[str]) -> list[str]:
    """One word, or several in anything that can be gone through once."""
    return [words] if isinstance(words, str) else list(words)
