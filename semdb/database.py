"""The public object. Its methods are in `api`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Self

from semdb.api.building import Building
from semdb.api.comparisons import Comparisons
from semdb.api.evidence import Evidence
from semdb.api.exports import Exports
from semdb.api.maps import Maps
from semdb.api.session import PathLike
from semdb.api.substitutes import Substitutes
from semdb.api.upkeep import Upkeep
from semdb.api.words import Words
from semdb.cache import Pretrained
from semdb.progress import SILENT, Progress, ResumingProgress
from semdb.store.connection import Store

if TYPE_CHECKING:
    from semdb.api.regions import Regions


def open(
    path: PathLike | None = None,
    *,
    create: bool = True,
    read_only: bool = False,
    model: str | None = None,
    encoder: str | None = None,
    progress: Progress = SILENT,
) -> "Database":
    """Open a store; by default `$SEMDB_DB`, else `semdb.db`.

    With `read_only` the file is never written, not even to keep a region trained on the way.
    `model` is a spaCy model and `encoder` an ONNX sentence encoder, each by name or folder.
    """
    file = Path(path or os.environ.get("SEMDB_DB") or "semdb.db").expanduser()
    store = Store(file, create=create and not read_only, read_only=read_only)
    progress = ResumingProgress(progress)
    pretrained = Pretrained(store, _anchored(model), _anchored(encoder), progress)
    return Database(store, pretrained, progress)


def _anchored(name: str | None) -> str | None:
    """Models load later, perhaps from another working directory."""
    return str(Path(name).absolute()) if name and Path(name).is_dir() else name


class Database(Upkeep, Building, Words, Evidence, Comparisons, Substitutes, Maps, Exports):
    """A store, with a method for each command. Use it from one thread at a time."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()

    @property
    def regions(self) -> "Regions":
        """Training, testing and drawing words' regions."""
        from semdb.api.regions import Regions

        return Regions(self._current, self._progress)
