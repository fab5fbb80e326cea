"""Finding other semdb files among the input, and the files that they were made from."""

import os
from collections.abc import Sequence
from pathlib import Path

from semdb.corpus.finding import Listing
from semdb.corpus.sources import Source
from semdb.errors import InputError
from semdb.ingestion.account import Account
from semdb.ingestion.formats import FORMATS
from semdb.ingestion.language import RunLanguage
from semdb.store import files, state
from semdb.store.corrections import stored_corrections
from semdb.store.files import StoredFile
from semdb.store.shards import input_errors, open_shard, tokens_by_file

_EXTENSIONS = (".db", ".semdb", ".sqlite", ".sqlite3")
_SQLITE_SIGNATURE = b"SQLite format 3\0"


class ShardFile(Source):
    """A file that a shard has read, which a run treats as if it were reading that file itself."""

    def __init__(self, shard: Source, file: StoredFile, tokens: int, collection: str | None):
        label = f"{file.name} in {shard}"
        super().__init__(collection or file.collection, file.name, shard.path, label=label)
        self.id_in_shard, self.tokens, self._digest = file.id, tokens, file.digest
        self.location = file.location

    @property
    def digest(self) -> str:
        return self._digest


def take_shards(
    listing: Listing,
    paths: Sequence[Path],
    collection: str | None,
    language: RunLanguage,
    account: Account,
) -> list[ShardFile]:
    """Take the databases out of the listing. Returns the files of those that can be merged."""
    everything, databases, listing.sources = listing.sources, list[Source](), []
    for source in everything:
        (databases if _is_database(source) else listing.sources).append(source)
    texts = [source for source in listing.sources if source.extension in FORMATS]
    # An old store that lies in the corpus would bring back whatever has been deleted since.
    with_text = [p for p in paths if databases and any(p in t.path.parents for t in texts)]
    found: list[ShardFile] = []
    for source in databases:
        try:
            if source.path not in paths and any(p in source.path.parents for p in with_text):
                raise InputError("is a database among text files; to merge it, name it by itself")
            found += _files_of(source, collection, language, account)
        except InputError as error:
            account.skip(source, str(error).removeprefix(f"{source}: "))
    # Shards are part of a collection, so what they lack has not gone from it.
    listing.whole -= {s.collection for s in databases} - {s.collection for s in texts}
    return found


def unclaimed(
    merged: Sequence[ShardFile], texts: Sequence[Source], account: Account
) -> list[ShardFile]:
    """One file for each name. The text itself comes first, and then the earliest shard."""
    holders: dict[tuple[str, str], Source] = {source.key: source for source in texts}
    kept = []
    for file in merged:
        holder = holders.setdefault(file.key, file)
        if holder is file:
            kept.append(file)
        elif holder.digest == file.digest:
            account.skip(file, f"it is the same as {holder}", harmless=True)
        else:
            account.skip(
                file,
                f"{holder} has the same name and collection, but other text; to keep both, merge"
                " this shard by itself with a --collection of its own",
            )
    return kept


def _is_database(source: Source) -> bool:
    if source.extension in _EXTENSIONS or source.extension in FORMATS:
        return source.extension in _EXTENSIONS
    try:
        with source.open() as stream:
            return stream.read(len(_SQLITE_SIGNATURE)) == _SQLITE_SIGNATURE
    except InputError:
        return False  # it is reported with the other files that can't be read


def _files_of(
    source: Source, collection: str | None, language: RunLanguage, account: Account
) -> list[ShardFile]:
    if source.member or source.is_compressed:
        raise InputError("is a packed database; unpack it to merge it")
    if not os.access(source.path, os.R_OK):
        raise InputError("can't be read")
    with open_shard(source.path) as shard, input_errors(shard):
        stored, tokens = files.stored_files(shard), tokens_by_file(shard)
        made_with = state.recorded_language(shard), state.recorded_model(shard)
        is_corrected = bool(stored_corrections(shard))
    if not stored:
        account.skip(source, "holds no text")
    if finished := [file for file in stored if file.finished]:
        language.admit_shard(*made_with)
    if unfinished := [file.name for file in stored if not file.finished]:
        account.skip(
            source,
            f"its ingest has not finished {len(unfinished):,} of {len(stored):,} files, such as"
            f" {unfinished[0]}; run that again, and then this",
        )
    if is_corrected:
        account.notes.append(f"The corrections in {source} stay behind; this store's own apply.")
    return [ShardFile(source, file, tokens.get(file.id, 0), collection) for file in finished]
