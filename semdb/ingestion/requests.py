"""What an ingest can be asked for."""

import io
from typing import Any, Self

import msgspec

import semdb.ingestion
import semdb.parsing
from semdb.errors import OptionError, UsageError
from semdb.messages import naming, option
from semdb.questions.options import about
from semdb.questions.request import FilePath, Request

# The fields of `ReadOptions`, which each file remembers.
_READING = ("encoding", "input_format", "text_field", "sentence_per_line")
_UNSET = (False, "", "auto")


class ReparseRequest(Request, kw_only=True):
    """Parse again, from the store's own text, whatever was parsed by older rules."""

    build: bool = about("Bring the vectors up to date afterwards.", True)
    workers: int | None = about("Parsing processes. By default, one for each core.", ge=1)
    scheduler: str | None = about("Parse on a Dask cluster, such as tcp://HOST:8786.")
    model: str | None = about("A spaCy model's name or folder, else $SEMDB_MODEL.")

    def check(self) -> None:
        if self.scheduler == "":
            raise self._wrong("scheduler", "an address such as tcp://HOST:8786")
        if self.scheduler and self.workers:
            raise UsageError(
                naming("Give {workers} for this machine or {scheduler}, but not both.")
            )

    def _wrong(self, name: str, expected: str) -> OptionError:
        value = getattr(self, name)
        message = option(name) + f" takes {expected}, not {value!r}."
        return OptionError(message, parameter=name, value=value)

    def using(self, model: str | None) -> Self:
        """With the model that the store was opened with, unless the request names its own."""
        return msgspec.structs.replace(self, model=self.model or model)


class IngestRequest(ReparseRequest):
    """Read, parse and store files, folders or texts.

    `texts` takes strings, dicts with a `text` and metadata, or a DataFrame. They can come in
    place of `paths` too, as long as the strings are plainly not paths.
    """

    paths: Any = about("Folders and files.")
    texts: Any = about("Strings, dicts or a DataFrame.")
    language: str | None = about("The text's language, as a code such as en or de.")
    input_format: str | None = about("Read every file as this format: txt, jsonl, csv and so on.")
    metadata: FilePath | None = about("A CSV or TSV table of metadata, with a column 'file'.")
    collection: str | None = about("The collection's name. By default, that of the folder.")
    encoding: str | None = about("The files' encoding, if detection errs.")
    text_field: str | None = about("The field of a record that holds its text.")
    sentence_per_line: bool | None = about("Never join one line to the next.")
    strict: bool = about("Stop at the first bad file or record.", False)
    allow_duplicates: bool = about("Count a file even if it is a copy of another.", False)
    prune: bool = about(
        "Remove text that has gone: deleted files, and the end of one cut short.", False
    )
    replace: bool = about("A namesake of a stored file is its new version.", False)
    keep_both: bool = about("A file that may be a stored one, moved, is not.", False)

    def check(self) -> None:
        super().check()
        if (self.paths is None) == (self.texts is None):
            raise UsageError("Give `ingest` either paths or `texts`.")
        if self.replace and self.keep_both:
            raise UsageError(naming("Give {replace} or {keep_both}, but not both."))
        if self.language is not None and not semdb.parsing.is_language_code(self.language):
            raise self._wrong("language", "a code such as en or grc")
        reading, formats = self.reading_after({}), [f[1:] for f in semdb.ingestion.FORMATS]
        if reading.get("input_format", formats[0]) not in formats:
            raise self._wrong("input_format", f"one of {', '.join(formats)}")
        try:
            io.TextIOWrapper(io.BytesIO(), reading.get("encoding", "utf-8"))
        except LookupError:
            raise self._wrong("encoding", "a name such as utf-8 or cp1252") from None

    @property
    def reading(self) -> dict[str, Any]:
        """The read options that are given."""
        return {name: value for name in _READING if (value := getattr(self, name)) is not None}

    def reading_after(self, remembered: dict[str, Any]) -> dict[str, Any]:
        """A file's read options: those given now, and for the rest those that it had."""
        options = remembered | self.reading
        return {name: options[name] for name in _READING if options.get(name, False) not in _UNSET}
