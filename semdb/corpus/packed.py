"""Zip and tar files, opened so that their members can be read in any order."""

import tarfile
import tempfile
import weakref
import zipfile
from functools import lru_cache
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

from xopen import xopen

from semdb.corpus import limits
from semdb.errors import InputError


class Member(NamedTuple):
    filename: str
    file_size: int
    compress_size: int
    entry: Any  # the ZipInfo or TarInfo


class Zip:
    def __init__(self, file: Path | IO[bytes]) -> None:
        self._zip = zipfile.ZipFile(file)

    def files(self) -> list[Member]:
        entries = self._zip.infolist()
        if any(entry.flag_bits & 1 for entry in entries):
            raise InputError("is protected by a password; unpack it first")
        return [
            Member(_name_of(entry), entry.file_size, entry.compress_size, entry)
            for entry in entries
            if not entry.is_dir()
        ]

    def open(self, member: Member) -> IO[bytes]:
        return self._zip.open(member.entry)


def _name_of(entry: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and zipfile then reads them as DOS's."""
    try:
        return entry.filename.encode("cp437").decode()
    except UnicodeError:
        return entry.filename


class Tar:
    def __init__(self, path: Path) -> None:
        # A compressed stream starts again for each step back, so it is expanded once, to disk.
        is_plain = _starts_with_header(path)
        self._file: IO[bytes] = path.open("rb") if is_plain else tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        if not is_plain:
            with path.open("rb") as raw, xopen(raw, "rb", threads=0) as stream:
                while block := stream.read(limits.BLOCK_BYTES):
                    self._file.write(block)
                    limits.check_expansion(path.stat().st_size, self._file.tell())
            self._file.seek(0)
        self._tar = tarfile.TarFile(fileobj=self._file, encoding="utf-8")

    def files(self) -> list[Member]:
        """Links are left out: what they stand for is a member too, or is not in the archive."""
        entries = self._tar.getmembers()
        # tarfile takes a damaged or missing header for the end, which should be only zeros.
        self._file.seek(self._tar.offset)
        end = self._file.read(limits.BLOCK_BYTES)
        if not end or end.strip(b"\0"):
            raise tarfile.ReadError("it is cut short or damaged")
        return [Member(e.name, e.size, e.size, e) for e in entries if e.isfile()]

    def open(self, member: Member) -> IO[bytes]:
        file: Any = self._tar.extractfile(member.entry)
        file.raw.name = member.filename  # not the archive's, since xopen goes by the extension
        return cast(IO[bytes], file)


def _starts_with_header(path: Path) -> bool:
    """The name is no guide: browsers drop a .gz, or expand the file and keep it."""
    with path.open("rb") as file:
        return is_tar(file.read(tarfile.BLOCKSIZE))


def is_tar(start: bytes) -> bool:
    return start[257:262] == b"ustar"


@lru_cache(maxsize=4)
def open_archive(path: Path) -> Zip | Tar:
    """The last few stay open, since opening one again for each member would be quadratic."""
    return Zip(path) if path.suffix.lower() == ".zip" else Tar(path)
