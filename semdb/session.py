"""An open store, with the transactions and locks that each kind of call needs."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from semdb.cache import ModelCache, PretrainedModels
from semdb.errors import StoreError
from semdb.progress import ResumingProgress
from semdb.store.connection import Store


class Session:
    def __init__(
        self, store: Store, pretrained: PretrainedModels, progress: ResumingProgress
    ) -> None:
        self.store, self.pretrained, self.progress = store, pretrained, progress
        self._cache = ModelCache(store, pretrained)

    def _current(self) -> ModelCache:
        self.progress.begin_job()
        if self._cache.revision != self.store.revision():
            self._cache = ModelCache(self.store, self.pretrained)
        return self._cache

    @contextmanager
    def reading(self) -> Iterator[ModelCache]:
        """One consistent view of the file."""
        with self.store.transaction(write=False):
            yield self._current()

    @contextmanager
    def writing(self) -> Iterator[ModelCache]:
        """Keeps other writers out. The cache is of the file as it was before the job."""
        with self.store.sole_writer():
            yield self._current()

    @contextmanager
    def reading_regions(self) -> Iterator[ModelCache]:
        """Regions trained on the way are stored afterwards, if the file can be written now."""
        with self.reading() as cache:
            yield cache
        if cache.regions.unsaved:
            with suppress(StoreError), self.store.sole_writer(), self.store.transaction():
                if cache is self._current():
                    cache.regions.save_all()
                    cache.revision = self.store.revision()
            cache.regions.unsaved.clear()
