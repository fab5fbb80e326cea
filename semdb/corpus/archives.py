"""Archives, which are read like folders."""

from pathlib import Path

from semdb.corpus import limits
from semdb.corpus.file_names import is_visible, plain_name
from semdb.corpus.sources import COMPRESSED, Source, open_archive, plain_errors

ARCHIVES = (".zip", ".tar", ".tgz", ".tbz", ".tbz2", ".txz", ".tzst")
_ENDINGS = (*ARCHIVES, *(f".tar{suffix}" for suffix in COMPRESSED))


def is_archive(path: Path) -> bool:
    return path.name.lower().endswith(_ENDINGS) and not path.is_dir()


def members(archive: Source, prefix: str) -> list[Source]:
    """The visible files of an archive, each named `prefix` and its path inside."""
    with plain_errors("can't be read as an archive"):
        files = open_archive(archive.path).files()
        limits.check_expansion(archive.size, sum(member.file_size for member in files))
    found = {}
    for member in files:
        parts = [
            p for p in member.filename.replace("\\", "/").split("/") if p not in ("", ".", "..")
        ]
        if all(map(is_visible, parts)):
            name = prefix + plain_name("/".join(parts))
            # An updated archive holds a file twice, and unpacking it leaves the later one.
            found[name] = Source(archive.collection, name, archive.path, member)
    return [found[name] for name in sorted(found)]
