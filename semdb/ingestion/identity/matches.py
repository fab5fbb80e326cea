"""Which stored file each given file is. docs/updating.md has the rules."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

from semdb.corpus.finding import Listing
from semdb.errors import InputError
from semdb.ingestion.identity.paths import FileLocator, holder_on_disk, lies_in
from semdb.ingestion.inputs import Input
from semdb.store import files
from semdb.store.connection import Store
from semdb.store.files import NO_FILE, StoredFile

K = TypeVar("K")
V = TypeVar("V")


class Doubt(NamedTuple):
    """A given file that may be a stored one, or may not. The reason has {} for the stored one."""

    given: Input
    file: StoredFile
    reason: str


class Matches:
    """The stored files, and which of them a run has found again."""

    def __init__(
        self, store: Store, listing: Listing, inputs: Sequence[Input], collection: str | None
    ) -> None:
        self.store, self.inputs = store, inputs
        self.stored = files.stored_files(store)
        roots = dict.fromkeys([*listing.folders, *(p.root for p in listing.places.values())])
        self.where = FileLocator(store.path, roots)
        self.found: dict[int, Input] = {}
        self.doubts: list[Doubt] = []
        # Files that did not move with their folder, and where they would be if they had.
        self.left_behind: dict[int, Path] = {}
        self._collection, self._folders = collection, set(listing.folders)
        self._paths = {place.path for place in listing.places.values()}
        self._locations = set(listing.places)

    def pair(self, given: Input, file: StoredFile) -> None:
        self.found[file.id] = given
        if given.stored:
            given.absorbed.append(file)
        else:
            given.stored = file

    def new_files(self) -> list[Input]:
        """The files on disk that are no stored file, so far."""
        return [given for given in self.inputs if given.place and not given.stored]

    def unfound(self) -> list[StoredFile]:
        """Stored files that a new one could be. A given collection keeps the search to itself."""
        return [
            file
            for file in self.stored
            if file.id not in self.found
            and file.path != NO_FILE
            and self._collection in (None, file.collection)
        ]

    def is_listed(self, file: StoredFile) -> bool:
        return file.location in self._locations

    def is_given(self, path: Path) -> bool:
        """Whether the path lies in one of the folders that were given."""
        return not self._folders.isdisjoint(path.parents)

    def is_on_disk(self, file: StoredFile) -> bool:
        """Whether it is known to be where it was, which a file that has moved is not."""
        if self.is_listed(file):
            return True
        path = self.where.path(file)
        if path is None or path in self._paths:
            return False
        holder = holder_on_disk(path)
        # An archive that has been listed, or a folder, does not have it.
        return holder is not None and holder not in self._folders and not os.path.isdir(holder)  # noqa: PTH112

    def has_gone(self, file: StoredFile) -> bool:
        return self.where.path(file) is not None and not self.is_on_disk(file)

    def can_be_pruned(self, file: StoredFile) -> bool:
        """Whether it has gone from one of the folders that were given."""
        if file.id in self.left_behind:
            return True
        path = self.where.path(file)
        folders = self._folders.intersection(path.parents) if path else set()
        if not folders or self.is_on_disk(file) or self.where.stayed_behind(file):
            return False
        return self.where.is_certain(file) or any(
            given.path and any(lies_in(given.path, folder) for folder in folders)
            for given in self.found.values()
            if given.stored and given.stored.collection == file.collection
        )

    @cached_property
    def tokens(self) -> dict[int, int]:
        return defaultdict(int, files.tokens_by_file(self.store))

    def replace_as_asked(self, inputs: Sequence[Input]) -> None:
        """`replace` answers the run's doubts, and no more. With none, it is meant for namesakes."""
        pairs = [(doubt.given, doubt.file) for doubt in self.doubts]
        if not pairs:
            by_name = grouped((file.name, file) for file in self.unfound())
            pairs = [
                (given, file)
                for given in inputs
                if not (given.stored or given.has_no_file)
                for file in [f for f in by_name[given.source.name] if is_namesake(given, f)][:1]
            ]
        for given, file in pairs:
            if file.id not in self.found:
                given.moved_with_folder |= file.name == given.source.name
                given.overrules = True
                self.pair(given, file)
        self.doubts = []

    def find_in_place(self) -> None:
        """A file that lies where a stored one did is that file."""
        by_location = grouped((file.location, file) for file in self.unfound())
        for given in self.new_files():
            there = [f for f in by_location[given.source.location] if f.id not in self.found]
            if len(there) > 1:  # one path has fed several collections
                there = [file for file in there if file.digest == _digest(given)] or there
            if there:
                self.pair(given, there[-1])
        # Windows and macOS take a path in any case, so one place can have several hashes.
        if new := {str(given.path).casefold(): given for given in self.new_files()}:
            for file in self.unfound():
                path = self.where.as_recorded(file)
                other = new.get(str(path).casefold())
                if path and other and other.path != path and _is_same_file(path, other):
                    self.pair(new.pop(str(path).casefold()), file)
                    other.moved_with_folder = True


def grouped(pairs: Iterable[tuple[K, V]]) -> defaultdict[K, list[V]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups


def is_namesake(given: Input, file: StoredFile) -> bool:
    """A collection's name may have been given its parent, to tell it from another."""
    ours, theirs = (name.rpartition("/")[2] for name in (given.source.collection, file.collection))
    return file.name == given.source.name and ours == theirs


def _is_same_file(path: Path, given: Input) -> bool:
    try:
        return path.samefile(given.source.path)
    except OSError:
        return False


def _digest(given: Input) -> str | None:
    try:
        return given.source.digest
    except InputError:
        return None
