"""The settings of one run."""

import io
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from semdb.corpus.documents import ReadOptions
from semdb.errors import UsageError
from semdb.ingestion.formats import FORMATS
from semdb.parsing.languages import is_language_code

_READING = [option.name for option in fields(ReadOptions)]
_UNSET = (False, "", "auto")


@dataclass(frozen=True)
class IngestOptions:
    # The read options that were given, by name. Each file remembers them.
    reading: dict[str, Any] = field(default_factory=dict)
    model: str | None = None
    language: str | None = None
    collection: str | None = None
    metadata: Path | str | None = None
    workers: int | None = None
    scheduler: str | None = None
    strict: bool = False
    allow_duplicates: bool = False
    prune: bool = False
    replace: bool = False
    keep_both: bool = False

    def __post_init__(self) -> None:
        if self.workers is not None and self.workers < 1:
            raise UsageError(f"--workers must be 1 or more, not {self.workers}.")
        if self.scheduler is not None and not (isinstance(self.scheduler, str) and self.scheduler):
            raise UsageError(
                f"--scheduler takes an address such as tcp://HOST:8786, not {self.scheduler!r}."
            )
        if self.scheduler and self.workers:
            raise UsageError("Give --workers for this machine or --scheduler, but not both.")
        if self.language is not None and not is_language_code(self.language):
            raise UsageError(f"--language takes a code such as en or grc, not {self.language!r}.")
        if self.replace and self.keep_both:
            raise UsageError("Give --replace or --keep-both, but not both.")
        reading = ReadOptions(**self.reading_after({}))
        if (name := reading.input_format) is not None and f".{name}" not in FORMATS:
            names = ", ".join(extension[1:] for extension in FORMATS)
            raise UsageError(f"--input-format takes one of {names}, not {name!r}.")
        try:
            io.TextIOWrapper(io.BytesIO(), reading.encoding or "utf-8")
        except LookupError:
            raise UsageError(
                f"--encoding takes a name such as utf-8 or cp1252, not {reading.encoding!r}."
            ) from None

    def reading_after(self, remembered: dict[str, Any]) -> dict[str, Any]:
        """A file's read options: those given now, and for the rest those that it had."""
        options = remembered | self.reading
        return {name: options[name] for name in _READING if options.get(name, False) not in _UNSET}

    @classmethod
    def from_keywords(cls, **options: Any) -> "IngestOptions":
        """Sort flat keywords into those for readers and those for the run."""
        reading = {
            name: value for name in _READING if (value := options.pop(name, None)) is not None
        }
        if unknown := options.keys() - {f.name for f in fields(cls)}:
            raise UsageError(f"`ingest` has no option {min(unknown)!r}.")
        return cls(reading, **options)
