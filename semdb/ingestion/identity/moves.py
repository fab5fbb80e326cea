"""Finding stored files that have moved or been renamed. One that is still on disk has not."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from semdb.corpus.file_names import is_boilerplate, names_a_treebank
from semdb.ingestion.identity.comparing import HALF, Overlap, Overlaps
from semdb.ingestion.identity.matches import Doubt, Matches, grouped, is_namesake
from semdb.ingestion.inputs import Input
from semdb.ingestion.requests import IngestRequest
from semdb.store.files import StoredFile

# A stored file with more tokens than this for each byte of a new one is not searched for it.
_TOKENS_PER_BYTE = 20  # chosen by hand


class _Move(NamedTuple):
    """What may have happened to a folder of a collection."""

    collection: str
    old: tuple[str, ...]
    new: Path


def find_moved(matches: Matches, options: IngestRequest) -> None:
    if not any(given.is_changed or not given.stored for given in matches.inputs):
        return
    candidates = _find_folders(matches)
    _find_unchanged(matches, options)
    _find_changed(matches, candidates, options)


def _old_parts(matches: Matches, file: StoredFile) -> tuple[str, ...]:
    path = matches.where.path(file)
    return path.parts if path else tuple(file.name.split("/"))


def _find_folders(matches: Matches) -> dict[Input, StoredFile]:
    """A folder has moved if most of it lies unchanged in a new place.

    Returns the changed files of folders that have less in common, each with its namesake.
    """
    same_bytes = grouped(
        (file.digest, file) for file in matches.unfound() if not is_boilerplate(file.name)
    )
    signs = grouped(
        (move, file)
        for given in matches.new_files()
        for file in same_bytes[given.digest or ""]
        if (move := _move_between(matches, file, given)) and not matches.is_on_disk(file)
    )
    candidates: dict[Input, StoredFile] = {}
    collections = grouped((file.collection, file) for file in matches.stored)
    placed: set[tuple[str, tuple[str, ...]]] = set()  # a folder went where most of it is
    new = {given.path: given for given in matches.new_files()}
    for move, unchanged in sorted(signs.items(), key=lambda item: -len(item[1])):
        if (move.collection, move.old) in placed or any(f.id in matches.found for f in unchanged):
            continue
        placed.add((move.collection, move.old))
        depth = len(move.old)
        members = [
            f for f in collections[move.collection] if _old_parts(matches, f)[:depth] == move.old
        ]
        has_moved = _has_moved(matches, move, members, unchanged)
        has_its_name = move.new.name == PurePosixPath(move.collection).name
        has_its_name &= not matches.where.stayed_behind(unchanged[0])
        for file in members:
            if file.id in matches.found or matches.is_on_disk(file):
                continue
            path = move.new.joinpath(*_old_parts(matches, file)[depth:])
            if not (given := new.get(path)) or given.stored:
                if (has_moved or has_its_name) and matches.is_given(path):
                    matches.left_behind[file.id] = path
            elif has_moved or given.digest == file.digest:
                matches.pair(given, file)
                given.moved_with_folder = has_moved or has_its_name
            else:
                candidates[given] = file
    return candidates


def _has_moved(
    matches: Matches, move: _Move, members: Sequence[StoredFile], unchanged: Sequence[StoredFile]
) -> bool:
    # The store's own way to the folder still leads there, so the two have moved together.
    if move.new.parts == move.old and not matches.where.stayed_behind(unchanged[0]):
        return True
    texts = [file for file in members if not is_boilerplate(file.name)]
    kept, total = (sum(matches.tokens[file.id] for file in group) for group in (unchanged, texts))
    return len(unchanged) > HALF * len(texts) and kept > HALF * total


def _move_between(matches: Matches, file: StoredFile, given: Input) -> _Move | None:
    old, new = _old_parts(matches, file), given.path or Path()
    most = min(file.name.count("/") + 1, len(new.parts) - 1)
    tail = next((n for n in range(most, 0, -1) if old[-n:] == new.parts[-n:]), 0)
    is_alone = PurePosixPath(file.collection).name == file.name  # it was given by itself
    if not tail or is_alone:
        return None
    return _Move(file.collection, old[:-tail], new.parents[tail - 1])


def _find_unchanged(matches: Matches, options: IngestRequest) -> None:
    """A new file with the bytes of one that has gone, or was left half done, is that file."""
    same_bytes = grouped((file.digest, file) for file in matches.unfound())
    for given in matches.new_files():
        for file in same_bytes[given.digest or ""]:
            if file.id in matches.found:
                continue
            if is_boilerplate(file.name) and not matches.can_be_pruned(file):
                continue
            has_its_name = is_namesake(given, file) and not matches.is_on_disk(file)
            is_half_done = not (
                file.finished or options.allow_duplicates or matches.is_listed(file)
            )
            if has_its_name or is_half_done or matches.has_gone(file):
                matches.pair(given, file)
                break


def _find_changed(
    matches: Matches, candidates: dict[Input, StoredFile], options: IngestRequest
) -> None:
    """A new file with all the text of one that has gone is that file. With some, it may be."""
    by_name = grouped((file.name, file) for file in matches.unfound())
    by_path = {matches.where.as_recorded(file): file for file in matches.unfound()}
    held = {file.digest for file in matches.stored}
    namesakes: dict[Input, list[StoredFile]] = {}
    new = dict.fromkeys(matches.new_files())
    for given in new:
        if given.digest and given.source.size and given.digest not in held:
            hints = (file for file in (by_path.get(given.path), candidates.get(given)) if file)
            named = [*hints, *(f for f in by_name[given.source.name] if is_namesake(given, f))]
            namesakes[given] = [file for file in named if not matches.is_on_disk(file)]
    # A stored file can gain the text of one that has gone, too.
    namesakes |= {given: [] for given in matches.inputs if given.is_changed}
    overlaps = Overlaps(matches.store, _worth_comparing(matches, namesakes))
    shared = {given: overlaps.of(given) for given in namesakes}
    for given, found in shared.items():
        _take_over(matches, given, found, candidates.get(given))
    for given, found in shared.items():
        if options.keep_both or (given.stored and given in new):
            continue
        doubts = [
            *(
                Doubt(given, file, "has the name of {}, but other text")
                for file in namesakes[given]
            ),
            *(
                Doubt(given, overlap.file, "has much of the text of {}")
                for overlap in found
                if max(overlap.of_stored, overlap.of_new) >= HALF
                and not (options.prune and matches.can_be_pruned(overlap.file))
            ),
        ]
        if doubt := next((d for d in doubts if d.file.id not in matches.found), None):
            matches.doubts.append(doubt)


def _take_over(
    matches: Matches, given: Input, overlaps: Sequence[Overlap], candidate: StoredFile | None
) -> None:
    for file, of_stored, of_new in overlaps:
        # With the store, or with other files of its folder.
        lies_as_before = file == candidate or given.path == matches.where.as_recorded(file)
        is_same = of_stored == 1 or (lies_as_before and max(of_stored, of_new) > HALF)
        if file.id in matches.found or not is_same:
            continue
        if not given.stored:
            given.moved_with_folder = lies_as_before or is_namesake(given, file)
        matches.pair(given, file)


def _worth_comparing(
    matches: Matches, namesakes: dict[Input, list[StoredFile]]
) -> list[StoredFile]:
    if not namesakes:
        return []
    named = {file.id for files in namesakes.values() for file in files}
    # A file may be saved in another format, but a treebank is no new version of plain text.
    kinds = {names_a_treebank(given.source.name) for given in namesakes}
    limit = _TOKENS_PER_BYTE * max(given.source.size for given in namesakes)
    return [
        file
        for file in matches.unfound()
        if not is_boilerplate(file.name)
        if (
            not matches.is_on_disk(file)
            if file.id in named
            else names_a_treebank(file.name) in kinds
            and matches.has_gone(file)
            and matches.tokens[file.id] <= limit
        )
    ]
