"""The store at a path, even when another file takes its place."""

from pathlib import Path

import semdb
from semdb.errors import StoreError


class FollowedStore:
    """An open file would go on answering, and quoting, after it was deleted or replaced."""

    def __init__(self, path: Path, model: str | None = None) -> None:
        self._model = model
        self._database = semdb.open(path, read_only=True, model=model)
        self.path = self._database.path.resolve()
        self._file = self.version()[0]

    def version(self) -> tuple[int, int]:
        """Which file is there, and when it last changed."""
        try:
            found = self.path.stat()
        except FileNotFoundError:
            raise StoreError(f"{self.path.name} has been moved or deleted.") from None
        return found.st_ino, found.st_mtime_ns

    def database(self) -> semdb.Database:
        if (file := self.version()[0]) != self._file:
            reopened = semdb.open(self.path, read_only=True, model=self._model)
            self._database.close()
            self._database, self._file = reopened, file
        return self._database

    def close(self) -> None:
        self._database.close()
