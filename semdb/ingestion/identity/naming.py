"""The collection and name that each given file has in the store. No two files share both."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import count, product
from pathlib import Path, PurePosixPath

from semdb.corpus.file_names import plain_name
from semdb.ingestion.identity.matches import Matches, grouped
from semdb.ingestion.identity.paths import lies_in, without_user
from semdb.ingestion.inputs import Input
from semdb.ingestion.run_log import RunLog
from semdb.store.files import StoredFile

# A folder on disk -> its collection, and what the names of its files begin with.
Folders = dict[Path, tuple[str, str]]


def name_files(
    matches: Matches, inputs: Sequence[Input], collection: str | None, log: RunLog
) -> None:
    """A new file joins its folder's collection. A namesake from elsewhere gets a longer name."""
    settled: list[tuple[Path | None, StoredFile]] = []
    unnamed: list[Input] = []
    for given in inputs:
        if (file := given.stored) and _keeps_its_name(given, file):
            given.source.collection, given.source.name = file.key
            settled.append((given.path, file))
        else:
            unnamed.append(given)
    if not unnamed:
        return
    met = _folders(settled)
    taken = {file.key for file in matches.stored}
    collections = grouped((file.collection, file) for file in matches.stored)
    used = {*collections, *(given.source.collection for given in unnamed)}
    stored_folders = cache(lambda name: _folders(_samples(matches, collections[name])))
    for root, group in grouped((g.place and g.place.root, g) for g in unnamed).items():
        name = group[0].source.collection
        # Without `collection`, a path of which the store has nothing starts a collection.
        around = met if collection or root in met else _below(met, root)
        near = [stored_folders(name), around] if root else []
        unjoined = [given for given in group if not _join_folder(given, near)]
        own = {given.stored.id for given in group if given.stored}
        is_taken = any(file.id not in own for file in collections[name])
        if root and unjoined and is_taken and not collection:
            used.add(longer := next(n for n in _longer_names(name, root, matches) if n not in used))
            for given in unjoined:
                given.source.collection = longer
            log.notes.append(
                f"The store has a collection {name!r} from another place, so this is {longer!r}."
            )
        for given in group:
            _take_free_name(given, taken, matches)


def _below(folders: Folders, root: Path | None) -> Folders:
    if root is None or root.is_file():
        return {}
    return {folder: known for folder, known in folders.items() if lies_in(folder, root)}


def _keeps_its_name(given: Input, file: StoredFile) -> bool:
    if given.path is None or given.source.location == file.location:
        return True
    return given.moved_with_folder and given.path.as_posix().endswith(f"/{file.name}")


def _samples(
    matches: Matches, files: Sequence[StoredFile]
) -> Iterator[tuple[Path | None, StoredFile]]:
    """One file for each folder of a collection is enough to know the folder."""
    samples = {(file.path or file.name).rpartition("/")[0]: file for file in files}
    for file in samples.values():
        if matches.where.is_certain(file):
            yield matches.where.path(file), file


def _folders(files: Iterable[tuple[Path | None, StoredFile]]) -> Folders:
    folders: Folders = {}
    for path, file in files:
        if path and PurePosixPath(file.collection).name != file.name:
            parts = file.name.split("/")[:-1]
            for folder in path.parents:
                if folder in folders:
                    break
                folders[folder] = file.collection, "".join(f"{part}/" for part in parts)
                if not parts or parts.pop() != plain_name(folder.name):
                    break
    return folders


def _join_folder(given: Input, known: Sequence[Folders]) -> bool:
    """Name the file from the nearest folder that the store knows, if there is one."""
    if given.path is None:
        return False
    for folder, folders in product(given.path.parents, known):
        if folder in folders:
            given.source.collection, start = folders[folder]
            given.source.name = start + plain_name(given.path.relative_to(folder).as_posix())
            return True
    return False


def _take_free_name(given: Input, taken: set[tuple[str, str]], matches: Matches) -> None:
    source, name = given.source, given.source.name
    if source.key in taken and not (given.stored and given.stored.key == source.key):
        path = given.path or source.path.with_suffix("").resolve() / name
        names = _longer_names(name, path, matches)
        source.name = next(n for n in names if (source.collection, n) not in taken)
    taken.add(source.key)


def _longer_names(name: str, path: Path, matches: Matches) -> Iterator[str]:
    """With one of the path's folders in front, then two; then with a number."""
    parts = without_user(path, matches.where.home)
    depth = name.count("/") + 1
    for length in range(depth + 1, min(depth + 2, len(parts)) + 1):
        yield plain_name("/".join([*parts[-length:-depth], name]))
    yield from (f"{number}/{name}" for number in count(2))
