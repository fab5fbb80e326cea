"""The settings of one run, and its account of itself."""

from collections import Counter
from dataclasses import dataclass, field, fields
from typing import Any

from semdb.corpus.documents import ReadOptions
from semdb.errors import InputError
from semdb.progress import Progress

_WARNINGS_PER_FILE = 5


@dataclass(frozen=True)
class IngestOptions:
    reading: ReadOptions = field(default_factory=ReadOptions)
    model: str | None = None
    workers: int | None = None
    strict: bool = False
    allow_duplicates: bool = False

    @classmethod
    def from_keywords(cls, **options: Any) -> "IngestOptions":
        """Sort flat keywords into those for readers and those for the run."""
        reading = {f.name: options.pop(f.name) for f in fields(ReadOptions) if f.name in options}
        return cls(ReadOptions(**reading), **options)


class Skips:
    """Names what a run leaves out, or stops a strict run there."""

    def __init__(self, progress: Progress, *, strict: bool) -> None:
        self._progress, self._strict = progress, strict
        self.by_file: Counter[str] = Counter()
        self.messages: list[str] = []

    def add(self, file: str, reason: str, *, harmless: bool = False) -> None:
        if self._strict and not harmless:
            raise InputError(f"{file}: {reason}")
        self.by_file[file] += 1
        if self.by_file[file] <= _WARNINGS_PER_FILE:
            self.messages.append(f"{file}: {reason}")
            self._progress.warn(f"Skipped {file}: {reason}")
        elif self.by_file[file] == _WARNINGS_PER_FILE + 1:
            self._progress.warn(f"Skipping more of {file} without naming each place.")
