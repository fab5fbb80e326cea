"""Archives, which are read like folders."""

from pathlib import Path

from semdb.corpus import limits
from semdb.corpus.file_names import is_visible, plain_name
from semdb.corpus.sources import Source, open_archive, plain_errors
from semdb.errors import InputError


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def members(archive: Source, prefix: str) -> list[Source]:
    """The visible files of an archive, each named `prefix` and its path inside."""
    with plain_errors("can't be read as a zip archive"):
        entries = open_archive(archive.path).infolist()
        limits.check_expansion(archive.size, sum(member.file_size for member in entries))
    if any(member.flag_bits & 1 for member in entries):
        raise InputError("is protected by a password; unpack it first")
    found = []
    for member in sorted(entries, key=lambda member: member.filename):
        parts = [
            p for p in member.filename.replace("\\", "/").split("/") if p not in ("", ".", "..")
        ]
        if not member.is_dir() and all(map(is_visible, parts)):
            name = prefix + plain_name("/".join(parts))
            found.append(Source(archive.collection, name, archive.path, member))
    return found
