"""A user's table of metadata, with a row for each file."""

from pathlib import Path, PurePosixPath

from semdb.corpus.cleaning import clean_word
from semdb.corpus.documents import Problem
from semdb.corpus.metadata import Fields, field_name, plain_fields
from semdb.corpus.sources import Source
from semdb.corpus.tables import Table
from semdb.errors import InputError

_KEY_COLUMNS = ("file", "filename", "file_name", "file name", "path", "document", "name", "id")


class MetadataTable:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._rows: dict[str, Fields] = {}
        self._used: set[str] = set()
        try:
            self._read(Table(Source("", path.name, path), None, lambda row: bool(_key_column(row))))
        except InputError as error:
            raise InputError(f"The metadata table {path}: {error}.") from None

    def _read(self, table: Table) -> None:
        if not (column := _key_column(table.header)):
            raise InputError(
                "it needs a column named 'file', with the name of each file. Its columns are:"
                f" {', '.join(table.header) or 'none'}"
            )
        for row in table.rows():
            if isinstance(row, Problem):
                raise InputError(row.reason)
            key, fields = _key(row.cells.pop(column, "")), plain_fields(row.cells)
            if key and self._rows.setdefault(key, fields) != fields:
                raise InputError(f"line {row.line}: {key!r} has a different row further up")

    def fields_of(self, source: Source) -> Fields | None:
        """The row that names the longest end of the file's path, with or without its extension."""
        parts = _key(f"{source.collection}/{source.name}").split("/")
        for start in range(len(parts)):
            name = "/".join(parts[start:])
            path = PurePosixPath(name)
            for key in (
                name,
                name.removesuffix(path.suffix),
                name.removesuffix("".join(path.suffixes)),
            ):
                if key in self._rows:
                    self._used.add(key)
                    return self._rows[key]
        return None

    def notes(self) -> list[str]:
        unused = [key for key in self._rows if key not in self._used]
        note = f"Rows of {self._path} that match no file: {len(unused):,}, such as"
        return [f"{note} {unused[0]!r}."] if unused else []


def _key_column(header: list[str]) -> str | None:
    columns = {field_name(name): name for name in header}
    return next((columns[name] for name in _KEY_COLUMNS if name in columns), None)


def _key(name: str) -> str:
    return clean_word(name).replace("\\", "/").removeprefix("./").casefold()
