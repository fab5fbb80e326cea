"""One input file, opened as bytes or as text."""

import hashlib
import io
import os
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import IO, TextIO

from xopen import xopen

from semdb.corpus import limits
from semdb.corpus.encodings import Decoding, choose_decoding
from semdb.corpus.packed import Member
from semdb.corpus.packed import open_archive as open_archive
from semdb.errors import InputError
from semdb.messages import option

COMPRESSED = (".gz", ".bz2", ".xz", ".zst", ".zstd")


@dataclass
class Source:
    """A file, or a member of an archive, and its name within its collection."""

    collection: str
    name: str
    path: Path
    member: Member | None = None
    label: str | None = None  # what messages call it, if not by its path
    _raw: IO[bytes] | None = None
    _decodings: dict[str | None, Decoding] = field(default_factory=dict)
    # What a reader could not make out, in a file that it read all the same.
    warnings: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        inside = f"/{self.member.filename}" if self.member else ""
        return f"{self.label or self.path}{inside}"

    @property
    def key(self) -> tuple[str, str]:
        return self.collection, self.name

    @property
    def extension(self) -> str:
        """The extension that tells the format, under any compression."""
        name = self._file_name
        return PurePosixPath(name.stem).suffix if self.is_compressed else name.suffix

    @property
    def is_compressed(self) -> bool:
        return self._file_name.suffix in COMPRESSED

    @property
    def _file_name(self) -> PurePosixPath:
        return PurePosixPath((self.member.filename if self.member else self.path.name).lower())

    @cached_property
    def location(self) -> str:
        """Recognises this file when it is reached by another path, without giving the path away."""
        inside = f"/{self.member.filename}" if self.member else ""
        return hashlib.sha256(os.fsencode(f"{self.path.resolve()}{inside}")).hexdigest()[:32]

    @cached_property
    def size(self) -> int:
        return self.member.file_size if self.member else self.path.stat().st_size

    def bytes_read(self) -> int:
        """How far into `size` reading has got."""
        return self.size if self._raw is None or self._raw.closed else self._raw.tell()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with plain_errors("can't be read"), ExitStack() as stack:
            self._raw = stack.enter_context(
                open_archive(self.path).open(self.member) if self.member else self.path.open("rb")
            )
            yield stack.enter_context(xopen(self._raw, "rb", threads=0))

    @contextmanager
    def open_text(self, encoding: str | None) -> Iterator[TextIO]:
        if encoding not in self._decodings:
            self._decodings[encoding] = choose_decoding(self._blocks(), encoding)
        encoding, errors, _ = self._decodings[encoding]
        with self.open() as stream:
            try:
                file = io.TextIOWrapper(stream, encoding, errors)
                yield file
            except UnicodeError:
                raise InputError(
                    f"is not all {encoding} text; name its encoding with " + option("encoding")
                ) from None

    def lines(self, encoding: str | None) -> Generator[str, None, None]:
        """Lines without byte-order marks, which joined files have in the middle too."""
        with self.open_text(encoding) as file:
            for number, line in enumerate(iter(lambda: file.readline(limits.RECORD_SIZE), ""), 1):
                if len(line) == limits.RECORD_SIZE:
                    raise limits.too_large(f"line {number}")
                yield line.lstrip("\ufeff").removesuffix("\x1a")  # DOS ends a file with that

    def whole_text(self, encoding: str | None) -> str:
        self._check_whole_size()
        with self.open_text(encoding) as file:
            return file.read().replace("\ufeff", "").replace("\0", "").removesuffix("\x1a")

    def whole_bytes(self) -> bytes:
        self._check_whole_size()
        with self.open() as stream:
            return stream.read()

    def _check_whole_size(self) -> None:
        if self._digest_and_size[1] > limits.RECORD_SIZE:
            raise limits.too_large("this format is read whole, and the file")

    @property
    def digest(self) -> str:
        """Of the uncompressed bytes. Getting it also proves that all of them can be read."""
        return self._digest_and_size[0]

    @cached_property
    def _digest_and_size(self) -> tuple[str, int]:
        digest, size = hashlib.sha256(), 0
        for block in self._blocks():
            digest.update(block)
            size += len(block)
        return digest.hexdigest(), size

    def _blocks(self) -> Iterator[bytes]:
        size = 0
        with self.open() as stream:
            while block := stream.read(limits.BLOCK_BYTES):
                size += len(block)
                limits.check_expansion(
                    self.member.compress_size if self.member else self.size, size
                )
                yield block

    @property
    def detected_encoding(self) -> str | None:
        """What reading has found out about the encoding, in words for the user."""
        return next((found.remark for found in self._decodings.values()), None)


@contextmanager
def plain_errors(failure: str) -> Iterator[None]:
    """Decompressors and file parsers meet damaged data with errors of every class."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        cause = getattr(error, "strerror", None) or str(error) or type(error).__name__
        raise InputError(f"{failure}: {cause[:200]}") from error
