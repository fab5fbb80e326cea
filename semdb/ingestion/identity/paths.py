"""The paths that a store keeps of its files, and whether those files are still there."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from itertools import islice, takewhile
from operator import eq
from pathlib import Path, PurePath

from semdb.corpus.sources import Source
from semdb.store.files import StoredFile

_USER = "~"
# Bounds on the search, chosen by hand: misses in a collection, sibling folders, and given paths.
_SEARCHES, _NEIGHBORS, _ROOTS = 100, 500, 3
_DRIVE = re.compile(r"[A-Za-z]:\\?")


def location_of(path: Path) -> str:
    return Source("", "", path).location


def home_folder() -> Path:
    return Path(os.path.realpath(os.path.expanduser("~")))  # noqa: PTH111 (Path.home can raise)


def kept_path(path: PurePath, store_folder: PurePath, home: PurePath) -> str | None:
    """The way from the store to a file, with ~ for the name of the user's home folder.

    None if that would name someone else's home, or a network share.
    """
    start, parts = store_folder.parts, path.parts
    shared = sum(takewhile(bool, map(eq, start, parts)))
    if not (shared or _DRIVE.fullmatch(path.anchor)):
        return None
    homes = home.parent.parts
    passes_a_home = 1 < len(homes) < len(parts) - 1 and parts[: len(homes)] == homes
    if passes_a_home and shared <= len(homes) and parts[len(homes)] != home.name:
        return None
    up = [".."] * (len(start) - shared) if shared else []
    way = "/".join([*up, *(_USER if p == home.name else p.rstrip("\\") for p in parts[shared:])])
    return way if way.isprintable() else None


def full_path(kept: str, store_folder: Path, home: Path) -> Path | None:
    """The reverse of `kept_path`. Stores get passed on, so no network share is named."""
    if not kept.isprintable() or kept.startswith(("/", "\\")):
        return None
    parts = (home.name if part == _USER else part for part in kept.split("/"))
    return Path(os.path.normpath(store_folder / "/".join(parts)))


def lies_in(path: PurePath, folder: PurePath) -> bool:
    return path.parts[: len(folder.parts)] == folder.parts


class FileLocator:
    """Where stored files lie. Nothing is done with such a path but to ask if it exists."""

    def __init__(self, store_path: Path, roots: Iterable[Path]) -> None:
        self.folder, self.home = store_path.resolve().parent, home_folder()
        self._roots = list(roots)
        self._paths: dict[int, Path | None] = {}
        self._hits: dict[str, set[Path]] = defaultdict(set)
        self._misses: Counter[str] = Counter()

    def kept(self, path: Path) -> str | None:
        return kept_path(path, self.folder, self.home)

    def as_recorded(self, file: StoredFile) -> Path | None:
        """Right for as long as the store and the file stay together."""
        return full_path(file.path, self.folder, self.home) if file.path else None

    def path(self, file: StoredFile) -> Path | None:
        """The recorded path while it leads somewhere, else one nearby with the recorded hash."""
        if file.id not in self._paths:
            recorded = self.as_recorded(file)
            holds = recorded and (os.path.isdir(recorded.parent) or _has_location(recorded, file))  # noqa: PTH112
            self._paths[file.id] = recorded if holds else self._search(file) or recorded
        return self._paths[file.id]

    def stayed_behind(self, file: StoredFile) -> bool:
        """Whether the store has been taken to a new place, and the file is still in the old one."""
        original = None if self.is_certain(file) else self._search(file)
        return original is not None and holder_on_disk(original) is not None

    def _search(self, file: StoredFile) -> Path | None:
        """Files of a collection mostly share a folder, so the search soon narrows or ends."""
        hits, misses = self._hits[file.collection], self._misses
        guesses = self._bases[:1]
        if misses[file.collection] < _SEARCHES:
            near = self._bases + ([] if misses[file.collection] else self._neighbors)
            guesses = [*near, *(base / file.collection for base in near)]
        for base in (*hits, *guesses):
            if _has_location(base / file.name, file):
                hits.add(base)
                return base / file.name
        misses[file.collection] += 1
        return None

    def is_certain(self, file: StoredFile) -> bool:
        """False if the store has moved, and the file may or may not have moved with it."""
        return (path := self.path(file)) is not None and _has_location(path, file)

    @cached_property
    def _bases(self) -> list[Path]:
        starts = [*self._roots[:_ROOTS], self.folder]
        return list(dict.fromkeys(base for start in starts for base in (start, *start.parents)))

    @cached_property
    def _neighbors(self) -> list[Path]:
        """For 2020/texts, 2019 and its like."""
        with suppress(OSError, IndexError):
            return list(islice(self._roots[0].parents[1].iterdir(), _NEIGHBORS))
        return []


def _has_location(path: Path, file: StoredFile) -> bool:
    return location_of(path) == file.location


def holder_on_disk(path: Path) -> Path | None:
    """The file itself, or the archive that it was in. One that can't be looked at is there."""
    for place in (path, *path.parents):
        try:
            place.lstat()
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return place
        return place if place == path or place.is_file() else None
    return None


def without_user(path: Path, home: Path) -> tuple[str, ...]:
    """The last folders of a path, as far as they can go into a name."""
    parts = path.relative_to(home).parts if lies_in(path, home) else path.parts[1:]
    return tuple(part for part in parts if part != home.name)
