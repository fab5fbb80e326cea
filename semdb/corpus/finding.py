"""Finding the files at or below the paths that a user gives."""

import hashlib
import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from semdb.corpus.archives import is_archive, members
from semdb.corpus.file_names import is_visible, plain_name
from semdb.corpus.sources import Source, open_archive
from semdb.errors import InputError

STANDARD_INPUT = Path("-")


class Place(NamedTuple):
    """Where a file lies, and the path that the user gave for it. An archive is like a folder."""

    path: Path
    root: Path


@dataclass
class Listing:
    sources: list[Source] = field(default_factory=list)
    # Folders and archives that could not be listed, each with the reason.
    failures: list[tuple[Source, str]] = field(default_factory=list)
    # Of each source, by its location.
    places: dict[str, Place] = field(default_factory=dict)
    # The folders that were given, and the archives that could be listed.
    folders: list[Path] = field(default_factory=list)


def list_sources(
    paths: Sequence[Path], *, collection: str | None = None, ignored: Sequence[Path] = ()
) -> Listing:
    """Every file, in a fixed order, without hidden and system files."""
    for path in paths:
        if not path.exists():
            raise InputError(f"There is no file or folder {str(path)!r}.", value=path)
    open_archive.cache_clear()
    roots = {path.resolve(): path for path in paths}
    listing, seen = Listing(), {path.resolve() for path in ignored}
    for root, name in _collection_names(sorted(roots)).items():
        path, name = roots[root], collection or name
        if is_folder := path.is_dir():
            listing.folders.append(root)
        for file, failure in _files_below(path) if is_folder else [(path, None)]:
            if (real := Path(os.path.realpath(file))) in seen:
                continue
            seen.add(real)
            inside = file.relative_to(path).as_posix() if is_folder else file.name
            source = Source(name, plain_name(inside), file)
            place = Place(root / inside if is_folder else root, root)
            if failure:
                listing.failures.append((source, failure))
            elif is_archive(file):
                _add_members(listing, source, f"{source.name}/" if is_folder else "", place)
            else:
                listing.sources.append(source)
                listing.places[source.location] = place
    return listing


def is_stream(path: Path) -> bool:
    return path == STANDARD_INPUT or path.is_fifo() or path == Path("/dev/stdin")


def save_stream(path: Path, folder: Path) -> Source:
    """Keep piped text, to read it twice."""
    copy = folder / "piped"
    with copy.open("wb") as file:
        if path == STANDARD_INPUT:
            shutil.copyfileobj(sys.stdin.buffer, file)
        else:
            with path.open("rb") as pipe:
                shutil.copyfileobj(pipe, file)
    return named_by_content(
        copy, "stdin", "standard input" if path == STANDARD_INPUT else str(path)
    )


def named_by_content(copy: Path, kind: str, label: str) -> Source:
    """Text that has no file of its own. Its content names it, so that it replaces no other."""
    with copy.open("rb") as file:
        name = f"{kind}-{hashlib.file_digest(file, 'sha256').hexdigest()[:12]}"
    return Source(name, name, copy, label=label)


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
        folders[:] = sorted(filter(is_visible, folders))
        paths = (Path(parent, name) for name in sorted(filter(is_visible, files)))
        # A broken link is named later; a socket or device is passed over.
        yield from ((path, None) for path in paths if path.is_file() or not path.exists())
    yield from ((Path(error.filename), f"can't be read: {error.strerror}") for error in errors)


def _add_members(listing: Listing, archive: Source, prefix: str, place: Place) -> None:
    try:
        found = members(archive, prefix)
    except InputError as error:
        listing.failures.append((archive, error.message))
        return
    listing.sources += found
    listing.folders.append(place.path)
    for member in found:
        path = place.path / member.name.removeprefix(prefix)
        listing.places[member.location] = Place(path, place.root)
