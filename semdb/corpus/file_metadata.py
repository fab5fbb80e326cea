"""A user's table of metadata, with a row for each file."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from urllib.parse import unquote

import semdb.corpus
from semdb.corpus.cleaning import clean_word
from semdb.corpus.metadata import Fields, field_name, plain_fields
from semdb.corpus.readers import READERS
from semdb.corpus.sources import Source
from semdb.errors import InputError

_KEY_COLUMNS = (
    *("file", "filename", "file_name", "file name", "path", "filepath", "file_path", "file path"),
    *("document", "name", "id"),
)
_ABSOLUTE = re.compile(r"[/~]|[a-z]:/", re.IGNORECASE)

Key = tuple[str, ...]  # the end of a path, without case


class MetadataTable:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            rows = self._read()
        except InputError as error:
            message = f"The metadata table {path}: " + error.message + "."
            raise InputError(message, parameter="metadata", value=path) from None
        keys = _keys(list(rows), path.parent)
        self._rows = {keys[name]: fields for name, fields in rows.items()}
        self._names = {keys[name]: name for name in rows}
        self._matches: defaultdict[Key | None, set[str]] = defaultdict(set)

    def _read(self) -> dict[str, Fields]:
        rows: dict[str, Fields] = {}
        earlier: dict[Key, Fields] = {}
        needs = "a column 'file', for the name of each file"
        for row in semdb.corpus.read_rows(
            self._path, lambda cells: bool(_key_column(cells)), needs
        ):
            column = _key_column(list(row.cells))
            name = _slashed(row.cells[column])
            if key := _parts(name):
                rows[name] = plain_fields(row.fields(without=column))
                if earlier.setdefault(key, rows[name]) != rows[name]:
                    raise InputError(f"{row.place}: {name!r} has a different row further up")
        return rows

    def fields_of(self, source: Source) -> Fields | None:
        """The row that names the longest end of the file's path, with or without its extension."""
        found = (key for key in _ends(source) if key in self._rows)
        key = max(found, key=len, default=None)
        if key and _names_another(key, source):
            key = None
        self._matches[key].add(str(source))
        return self._rows[key] if key else None

    def notes(self) -> list[str]:
        matches = {name: self._matches[key] for key, name in self._names.items()}
        remarks = {
            f"Rows of {self._path} that match no file": [n for n in matches if not matches[n]],
            f"Rows of {self._path} that match several files": [
                name for name, files in matches.items() if len(files) > 1
            ],
            f"Files without a row in {self._path}": sorted(self._matches[None]),
        }
        return [
            f"{remark}: {len(names):,}, such as {names[0]!r}."
            for remark, names in remarks.items()
            if names
        ]


def _key_column(header: list[str]) -> str:
    columns = {field_name(name): name for name in header}
    return next((columns[name] for name in _KEY_COLUMNS if name in columns), "")


def _slashed(cell: str) -> str:
    """Windows copies a path with quotes around it, and a browser as a URL."""
    name = cell.strip().strip('"').replace("\\", "/")
    return unquote(name.removeprefix("file://")) if name.startswith("file://") else name


def _parts(name: str) -> Key:
    return tuple(part for part in clean_word(name).casefold().split("/") if part not in ("", "."))


def _keys(names: list[str], folder: Path) -> dict[str, Key]:
    """What a file's path has to end with, for each row."""
    keys = {name: _parts(name) for name in names}
    for name in names:
        if ".." in keys[name]:
            paths = [base / name for base in (folder, Path())]
            path = next(filter(os.path.exists, paths), paths[0])
            keys[name] = _parts(Path(os.path.realpath(path)).as_posix())
    absolute = {name: Path(os.path.expanduser(name)) for name in filter(_ABSOLUTE.match, names)}  # noqa: PTH111
    folders = {path.parent for path in absolute.values()}
    if any(path.is_absolute() and os.path.isdir(path) for path in folders):  # noqa: PTH112
        return keys | {n: _parts(Path(os.path.realpath(p)).as_posix()) for n, p in absolute.items()}
    # These are another machine's paths. What they all start with says only where the corpus was.
    levels = zip(*(keys[name][:-2] for name in absolute), strict=False)
    shared = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))
    return keys | {name: keys[name][shared:] for name in absolute}


def _ends(source: Source) -> Iterator[Key]:
    paths = [f"{source.collection}/{source.name}"]
    inside = f"/{source.member.filename}" if source.member else ""
    if not source.label:  # a pipe, or a file of another store, has no path here
        on_disk = source.path.absolute(), source.path.resolve()
        paths += [f"{path.as_posix()}{inside}" for path in on_disk]
    for *folders, name in (_parts(path.replace("\\", "/")) for path in paths):
        for short in _without_extensions(name):
            yield from ((*folders[start:], short) for start in range(len(folders) + 1))


def _without_extensions(name: str) -> Iterator[str]:
    """Not every dot starts an extension: the row for 1.txt is not that of 1.2.txt."""
    yield name
    while name := name.rpartition(".")[0]:
        yield name
        if Path(name).suffix not in READERS:
            return


def _names_another(key: Key, source: Source) -> bool:
    """Whether the row is the whole name of a namesake that lies nearer the top of the folder."""
    depth = source.name.count("/") + 1
    if source.member or source.label or not len(key) < depth <= len(source.path.parents):
        return False
    return source.path.parents[depth - 1].joinpath(*source.path.parts[-len(key) :]).exists()
