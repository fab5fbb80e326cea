"""Finding the files at or below the paths that a user gives."""

import hashlib
import os
import shutil
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from semdb.corpus import limits
from semdb.corpus.sources import Source, open_archive, plain_errors
from semdb.errors import InputError

STANDARD_INPUT = Path("-")

_SYSTEM_NAMES = frozenset(
    [
        *("thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "__macosx", "__pycache__"),
        *("$recycle.bin", "system volume information", "lost+found", "@eadir"),
    ]
)


@dataclass
class Listing:
    sources: list[Source] = field(default_factory=list)
    # Folders and archives that could not be listed, each with the reason.
    failures: list[tuple[Source, str]] = field(default_factory=list)
    # Collections that were given as a folder or archive, so that what is not listed has gone.
    whole: set[str] = field(default_factory=set)


def list_sources(
    paths: Sequence[Path], *, collection: str | None = None, ignored: Sequence[Path] = ()
) -> Listing:
    """Every file, in a fixed order, without hidden and system files."""
    for path in paths:
        if not path.exists():
            raise InputError(f"There is no file or folder {str(path)!r}.")
    open_archive.cache_clear()
    roots = {path.resolve(): path for path in paths}
    listing, seen = Listing(), {path.resolve() for path in ignored}
    for root, name in _collection_names(sorted(roots)).items():
        path, name = roots[root], collection or name
        if path.is_dir() or _is_archive(path):
            listing.whole.add(name)
        for file, failure in _files_below(path) if path.is_dir() else [(path, None)]:
            if (real := Path(os.path.realpath(file))) in seen:
                continue
            seen.add(real)
            inside = file.relative_to(path).as_posix() if path.is_dir() else file.name
            source = Source(name, plain_name(inside), file)
            if failure:
                listing.failures.append((source, failure))
            elif _is_archive(file):
                _add_members(listing, source, f"{source.name}/" if path.is_dir() else "")
            else:
                listing.sources.append(source)
    return listing


def is_stream(path: Path) -> bool:
    return path == STANDARD_INPUT or path.is_fifo() or path == Path("/dev/stdin")


def save_stream(path: Path, folder: Path) -> Source:
    """Keep piped text, to read it twice. Its content names it, so that it replaces no other."""
    copy = folder / "piped"
    with copy.open("w+b") as file:
        if path == STANDARD_INPUT:
            shutil.copyfileobj(sys.stdin.buffer, file)
        else:
            with path.open("rb") as pipe:
                shutil.copyfileobj(pipe, file)
        file.seek(0)
        name = f"stdin-{hashlib.file_digest(file, 'sha256').hexdigest()[:12]}"
    return Source(name, name, copy, label="standard input" if path == STANDARD_INPUT else str(path))


def _collection_names(roots: list[Path]) -> dict[Path, str]:
    """Each root's own name, with as many of its parents as tell it from its namesakes."""
    namesakes: dict[str, list[Path]] = {}
    for root in roots:
        namesakes.setdefault(root.name, []).append(root)
    names: dict[Path, str] = {}
    for group in namesakes.values():
        depth = 1
        while len({root.parts[-depth:] for root in group}) < len(group):
            depth += 1
        names |= {root: plain_name("/".join(root.parts[-depth:])) for root in group}
    return {root: names[root] for root in roots}


def _files_below(folder: Path) -> Iterator[tuple[Path, str | None]]:
    """Files, and the folders that can't be listed with the reason."""
    visited: set[Path] = set()
    errors: list[OSError] = []
    for parent, folders, files in os.walk(folder, followlinks=True, onerror=errors.append):
        if (real := Path(parent).resolve()) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(filter(_is_visible, folders))
        paths = (Path(parent, name) for name in sorted(filter(_is_visible, files)))
        # A broken link is named later; a socket or device is passed over.
        yield from ((path, None) for path in paths if path.is_file() or not path.exists())
    yield from ((Path(error.filename), f"can't be read: {error.strerror}") for error in errors)


def _is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def _add_members(listing: Listing, archive: Source, prefix: str) -> None:
    try:
        with plain_errors("can't be read as a zip archive"):
            members = open_archive(archive.path).infolist()
            limits.check_expansion(archive.size, sum(member.file_size for member in members))
        if any(member.flag_bits & 1 for member in members):
            raise InputError("is protected by a password; unpack it first")
    except InputError as error:
        listing.failures.append((archive, str(error)))
        return
    for member in sorted(members, key=lambda member: member.filename):
        parts = [
            p for p in member.filename.replace("\\", "/").split("/") if p not in ("", ".", "..")
        ]
        if not member.is_dir() and all(map(_is_visible, parts)):
            name = prefix + plain_name("/".join(parts))
            listing.sources.append(Source(archive.collection, name, archive.path, member))


def _is_visible(name: str) -> bool:
    return not (name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _SYSTEM_NAMES)


def plain_name(name: str) -> str:
    """The same name on every system: macOS decomposes accents, and Linux allows any bytes."""
    return unicodedata.normalize("NFC", name.encode("utf-8", "backslashreplace").decode())
