"""Finding the files to ingest, and opening them as bytes or text."""

import hashlib
import io
import lzma
import os
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import IO, TextIO

import chardet
from xopen import xopen

from semdb.errors import InputError

_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")
_SAMPLE_BYTES = 200_000


@dataclass
class Source:
    """A file, and its name within its collection."""

    collection: str
    name: str
    path: Path
    _raw: IO[bytes] | None = None

    def __str__(self) -> str:
        return str(self.path)

    @property
    def extension(self) -> str:
        """The extension that tells the format, under any compression."""
        name = PurePosixPath(self.name.lower())
        return PurePosixPath(name.stem).suffix if name.suffix in _COMPRESSED else name.suffix

    @property
    def location(self) -> str:
        """Recognises this file when it is reached by another path, without giving the path away."""
        return hashlib.sha256(os.fsencode(self.path.resolve())).hexdigest()[:32]

    @cached_property
    def size(self) -> int:
        return self.path.stat().st_size

    def bytes_read(self) -> int:
        """How far into the file on disk reading has got."""
        return self.size if self._raw is None or self._raw.closed else self._raw.tell()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.path.open("rb") as self._raw, xopen(self._raw, "rb", threads=0) as stream:
                yield stream
        except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
            raise InputError(
                f"can't be read: {getattr(error, 'strerror', None) or error}"
            ) from None

    @contextmanager
    def open_text(self, encoding: str | None) -> Iterator[TextIO]:
        encoding = encoding or self.encoding
        with self.open() as stream:
            try:
                yield io.TextIOWrapper(stream, encoding=encoding)
            except UnicodeError:
                raise InputError(
                    f"is not all {encoding} text; name its encoding with --encoding"
                ) from None

    @cached_property
    def digest(self) -> str:
        with self.open() as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[arg-type]

    @cached_property
    def encoding(self) -> str:
        # A stretch of plain ASCII says nothing about the rest, so sample the first one that is not.
        with self.open() as stream:
            blocks = iter(lambda: stream.read(_SAMPLE_BYTES), b"")
            sample = next((block for block in blocks if not block.isascii() or b"\0" in block), b"")
        encoding = chardet.detect(sample, prefer_superset=True)["encoding"]
        if encoding is None:
            raise InputError("holds binary data, not text")
        return encoding


def find_sources(paths: Sequence[Path]) -> list[Source]:
    """Every file at or below the paths, in a fixed order, without hidden and system files."""
    for path in paths:
        if not path.exists():
            raise InputError(f"There is no file or folder {str(path)!r}.")
    roots = {path.resolve(): path for path in paths}
    namesakes = Counter(root.name for root in roots)
    sources: dict[Path, Source] = {}
    for root, path in sorted(roots.items()):
        depth = 1
        while (
            namesakes[root.name] > 1
            and [r.parts[-depth:] for r in roots].count(root.parts[-depth:]) > 1
        ):
            depth += 1
        collection = _printable("/".join(root.parts[-depth:]))
        for file in _files_below(path) if path.is_dir() else [path]:
            name = file.relative_to(path).as_posix() if path.is_dir() else file.name
            sources.setdefault(file.resolve(), Source(collection, _printable(name), file))
    return list(sources.values())


def _files_below(folder: Path) -> Iterator[Path]:
    visited: set[Path] = set()
    for parent, folders, files in os.walk(folder, followlinks=True, onerror=_refuse_folder):
        if (real := Path(parent).resolve()) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(filter(is_visible, folders))
        paths = (Path(parent, name) for name in sorted(filter(is_visible, files)))
        yield from (path for path in paths if path.is_file() or not path.exists())


def _refuse_folder(error: OSError) -> None:
    raise InputError(f"The folder {error.filename} can't be read: {error.strerror}.")


def is_visible(name: str) -> bool:
    return not (name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _SYSTEM_FILES)


def _printable(name: str) -> str:
    return name.encode("utf-8", "backslashreplace").decode()
