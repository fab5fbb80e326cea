"""Which files a run reads, and under which names the store knows them."""

from collections.abc import Sequence
from dataclasses import dataclass

from semdb.corpus.readers import READERS
from semdb.corpus.sources import Source
from semdb.errors import InputError
from semdb.ingestion.options import Skips
from semdb.progress import Progress
from semdb.store import documents
from semdb.store.connection import Store


@dataclass
class Selection:
    to_read: list[Source]
    duplicates: int
    # Stored files that have become copies of others, so that their old text is out of date.
    outdated_file_ids: list[int]


def select_files(
    store: Store,
    sources: Sequence[Source],
    skips: Skips,
    progress: Progress,
    *,
    allow_duplicates: bool,
) -> Selection:
    stored = documents.stored_files(store)
    by_location = {file.location: file for file in stored}
    by_name = {(file.collection, file.name): file for file in stored}
    readable = _readable(sources, skips, progress)
    for source in readable:
        if known := by_location.get(source.location):
            source.collection, source.name = known.collection, known.name

    # Of files with the same bytes, those that the store already counts come first.
    digests = {(source.collection, source.name): source.digest for source in readable}
    holders = {
        key: file.digest
        for key, file in by_name.items()
        if digests.get(key, file.digest) == file.digest
    }
    first_holder = {digest: key for key, digest in reversed(holders.items())}
    selection = Selection([], 0, [])
    for source in readable:
        key = source.collection, source.name
        holder = first_holder.setdefault(source.digest, key)
        if key in holders or holder == key or allow_duplicates:
            selection.to_read.append(source)
            continue
        selection.duplicates += 1
        if key in by_name:
            selection.outdated_file_ids.append(by_name[key].id)
        original = holder[1] if holder[0] == holder[1] else "/".join(holder)
        reason = f"it is the same as {original}; --allow-duplicates counts both"
        skips.add(str(source), reason, harmless=True)
    return selection


def _readable(sources: Sequence[Source], skips: Skips, progress: Progress) -> list[Source]:
    readable = []
    progress.stage("Looking at files", len(sources))
    for source in sources:
        progress.advance(1)
        if source.extension not in READERS:
            skips.add(str(source), f"semdb does not read {source.extension} files")
            continue
        try:
            _ = source.digest
        except InputError as error:
            skips.add(str(source), str(error))
        else:
            readable.append(source)
    return readable
