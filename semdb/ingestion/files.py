"""Which files a run reads, and under which names the store knows them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from semdb.corpus.file_names import plain_name
from semdb.corpus.finding import Listing
from semdb.corpus.readers import Reader
from semdb.corpus.sources import Source
from semdb.errors import InputError
from semdb.ingestion.account import Account
from semdb.ingestion.formats import CONLLU, reader_for, treebank_extras
from semdb.ingestion.options import IngestOptions
from semdb.ingestion.shards import ShardFile, unclaimed
from semdb.progress import Progress
from semdb.store import files
from semdb.store.connection import Store
from semdb.store.files import StoredFile


@dataclass
class Selection:
    to_read: list[tuple[Source, Reader]] = field(default_factory=list)
    to_merge: list[ShardFile] = field(default_factory=list)
    duplicates: int = 0
    # Stored files whose text is out of date: they were pruned, or have become copies of others.
    outdated_file_ids: list[int] = field(default_factory=list)


def select_files(
    store: Store,
    listing: Listing,
    merged: Sequence[ShardFile],
    options: IngestOptions,
    account: Account,
    progress: Progress,
) -> Selection:
    for source, reason in listing.failures:
        account.skip(source, reason)
    readable = _readable(listing.sources, options, account, progress)
    sources = [source for source, _ in readable]
    stored = files.stored_files(store)
    if not (options.allow_duplicates or options.collection):
        _recognise_renamed_folders(listing, sources, stored, account)
    collection = options.collection and plain_name(options.collection)
    _recognise_locations(listing.sources, [f for f in stored if collection in (None, f.collection)])
    # A shard's names are taken as they are: its paths may be those of another machine.
    merged = unclaimed(merged, sources, account)
    listing.sources += merged
    if not options.allow_duplicates:
        with store.transaction():
            _recognise_renamed_files(store, listing, sources, account)
        stored = files.stored_files(store)
    sources += merged
    _warn_of_namesakes(sources, stored, account)

    gone = _gone(listing, stored)
    selection = Selection(outdated_file_ids=[file.id for file in gone if options.prune])
    by_key = {file.key: file for file in stored}
    # Of files with the same bytes, those that the store already counts come first.
    digests = {source.key: source.digest for source in sources}
    digests |= {file.key: "" for file in gone if options.prune}
    holders = {f.key: f.digest for f in stored if digests.get(f.key, f.digest) == f.digest}
    first_holder = {digest: key for key, digest in reversed(holders.items())}
    wanted = set()
    for source in sources:
        holder = first_holder.setdefault(source.digest, source.key)
        if source.key in holders or holder == source.key or options.allow_duplicates:
            wanted.add(id(source))
            continue
        selection.duplicates += 1
        if source.key in by_key:
            selection.outdated_file_ids.append(by_key[source.key].id)
        reason = f"it is the same as {_shown(holder)}; --allow-duplicates counts both"
        account.skip(source, reason, harmless=True)
    selection.to_read = [(source, reader) for source, reader in readable if id(source) in wanted]
    selection.to_merge = [file for file in merged if id(file) in wanted]
    return selection


def _readable(
    sources: Sequence[Source], options: IngestOptions, account: Account, progress: Progress
) -> list[tuple[Source, Reader]]:
    readable = []
    progress.stage("Looking at files", len(sources))
    extras = treebank_extras(sources)
    # Treebanks go first, so that they and not a stray note settle a new store's language.
    for source in sorted(sources, key=lambda source: source.extension not in CONLLU):
        progress.advance(1)
        if source.key in extras:
            reason = "it only accompanies a treebank; name it by itself to read it"
            account.skip(source, reason, harmless=True)
            continue
        try:
            reader = reader_for(source, options.reading)
            _ = source.digest
        except InputError as error:
            account.skip(source, str(error))
        else:
            readable.append((source, reader))
    return readable


def _recognise_renamed_folders(
    listing: Listing, readable: Sequence[Source], stored: Sequence[StoredFile], account: Account
) -> None:
    """A new folder that has most of a collection's files, unchanged, is that collection."""
    sizes = Counter(file.collection for file in stored)
    owners = defaultdict(list)
    for file in stored:
        owners[file.name, file.digest].append(file.collection)
    shared = Counter(
        (source.collection, old)
        for source in readable
        if source.collection in listing.whole and source.collection not in sizes
        for old in owners.get((source.name, source.digest), ())
    )
    for (new, old), count in shared.most_common():
        everything = [*listing.sources, *(source for source, _ in listing.failures)]
        present = {source.collection for source in everything}
        if 2 * count > sizes[old] and new in present and old not in present:
            for source in everything:
                source.collection = old if source.collection == new else source.collection
            listing.whole.add(old)
            account.notes.append(
                f"{new} has the same files as {old}, and is taken to be that collection."
                " To keep it apart, name it with --collection."
            )


def _recognise_locations(sources: Sequence[Source], stored: Sequence[StoredFile]) -> None:
    """A file keeps its name when it is reached through a parent or child of its first folder."""
    by_location = {file.location: file for file in stored}
    for source in sources:
        if known := by_location.get(source.location):
            source.collection, source.name = known.key


def _recognise_renamed_files(
    store: Store, listing: Listing, readable: Sequence[Source], account: Account
) -> None:
    """A new file takes over from a stored twin that has gone, or that was left half done."""
    stored = files.stored_files(store)
    keys, present = {file.key for file in stored}, {source.key for source in listing.sources}
    unfinished = [file for file in stored if not file.finished and file.key not in present]
    twins = {file.digest: file for file in (*_gone(listing, stored), *unfinished)}
    for source in readable:
        if source.key not in keys and (twin := twins.pop(source.digest, None)):
            files.rename_file(store, twin, *source.key)
            account.notes.append(f"{source} is the same as {_shown(twin.key)}, and has its place.")


def _warn_of_namesakes(
    sources: Sequence[Source], stored: Sequence[StoredFile], account: Account
) -> None:
    by_key = {file.key: file for file in stored}
    pairs = [(source, by_key[source.key]) for source in sources if source.key in by_key]
    familiar = {
        file.collection
        for source, file in pairs
        if source.location == file.location or source.digest == file.digest
    }
    for collection in sorted({file.collection for _, file in pairs} - familiar):
        account.warn(
            f"The store has a collection {collection!r} from another place, and files with the"
            " same names replace its text. To keep both, give each its own --collection."
        )


def _gone(listing: Listing, stored: Sequence[StoredFile]) -> list[StoredFile]:
    """Stored files that their folder no longer has. One that can't be read is still there."""
    present = {source.key for source in listing.sources}
    unlisted = [
        (source.collection, "" if source.name in (".", source.collection) else f"{source.name}/")
        for source, _ in listing.failures
    ]
    return [
        file
        for file in stored
        if file.collection in listing.whole
        and file.key not in present
        and not any(file.collection == c and file.name.startswith(start) for c, start in unlisted)
    ]


def _shown(key: tuple[str, str]) -> str:
    return "/".join(dict.fromkeys(key))
