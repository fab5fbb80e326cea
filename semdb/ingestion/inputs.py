"""A file that a run has been given, and what the run finds out about it."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from semdb.corpus.checksums import start_checksums
from semdb.corpus.documents import ReadOptions
from semdb.corpus.finding import Place
from semdb.corpus.readers import Reader
from semdb.corpus.sources import Source
from semdb.ingestion.shards import ShardFile
from semdb.store.files import StoredFile


@dataclass(eq=False)
class Input:
    source: Source
    # None for text that is piped, in memory, or in another store.
    place: Place | None = None
    # The stored file that this is, perhaps changed or moved.
    stored: StoredFile | None = None
    moved_with_folder: bool = False
    # Stored files that have gone, and whose text this one now has too.
    absorbed: list[StoredFile] = field(default_factory=list)
    # Both None if it can't be read.
    digest: str | None = None
    reader: Reader | None = None
    # The read options that are in force for it, by name.
    options: dict[str, Any] | None = None
    is_export: bool = False  # of semdb's own
    # The user has said that this replaces the stored file, whatever it lacks.
    overrules: bool = False

    @property
    def reading(self) -> ReadOptions:
        return ReadOptions(**(self.options or {}))

    @property
    def path(self) -> Path | None:
        return self.place.path if self.place else None

    @property
    def has_no_file(self) -> bool:
        """Whether it was piped, or given in memory."""
        return self.place is None and not isinstance(self.source, ShardFile)

    @cached_property
    def size_and_starts(self) -> tuple[int | None, bytes | None]:
        if isinstance(self.source, ShardFile):
            return self.source.file.size, self.source.file.starts
        file = self.stored
        is_known = file and file.finished and file.starts is not None and not self.is_changed
        return self.source.size, file.starts if file and is_known else start_checksums(self.source)

    @property
    def is_changed(self) -> bool:
        return self.stored is not None and self.digest not in (None, self.stored.digest)
