"""Finding other semdb files among the input, and the files that they were made from."""

import os
from collections.abc import Sequence
from pathlib import Path

from semdb.corpus.finding import Listing
from semdb.corpus.sources import Source
from semdb.errors import InputError
from semdb.ingestion.formats import FORMATS
from semdb.ingestion.identity.paths import full_path, home_folder
from semdb.ingestion.language import RunLanguage
from semdb.ingestion.run_log import RunLog
from semdb.store import files, state
from semdb.store.corrections import stored_corrections
from semdb.store.files import StoredFile
from semdb.store.shards import input_errors, open_shard

_EXTENSIONS = (".db", ".semdb", ".sqlite", ".sqlite3")
_SQLITE_SIGNATURE = b"SQLite format 3\0"


class ShardFile(Source):
    """A file that a shard has read."""

    def __init__(self, shard: Source, file: StoredFile, tokens: int, collection: str | None):
        label = f"{file.name} in {shard}"
        super().__init__(collection or file.collection, file.name, shard.path, label=label)
        self.file, self.tokens, self.shard_location = file, tokens, shard.location
        self.location = file.location

    @property
    def original_path(self) -> Path | None:
        """Where the file lies, if the shard has stayed where it was made."""
        kept = self.file.path
        return full_path(kept, self.path.resolve().parent, home_folder()) if kept else None

    @property
    def digest(self) -> str:
        return self.file.digest


def take_shards(
    listing: Listing,
    paths: Sequence[Path],
    collection: str | None,
    language: RunLanguage,
    log: RunLog,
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
            found += _files_of(source, collection, language, log)
        except InputError as error:
            log.skip_failed(source, error)
    return found


def _is_database(source: Source) -> bool:
    if source.extension in _EXTENSIONS or source.extension in FORMATS:
        return source.extension in _EXTENSIONS
    try:
        with source.open() as stream:
            return stream.read(len(_SQLITE_SIGNATURE)) == _SQLITE_SIGNATURE
    except InputError:
        return False  # it is reported with the other files that can't be read


def _files_of(
    source: Source, collection: str | None, language: RunLanguage, log: RunLog
) -> list[ShardFile]:
    if source.member or source.is_compressed:
        raise InputError("is a packed database; unpack it to merge it")
    if not os.access(source.path, os.R_OK):
        raise InputError("can't be read")
    with open_shard(source.path) as shard, input_errors(shard):
        stored, tokens = files.stored_files(shard), files.tokens_by_file(shard)
        made_with = state.recorded_language(shard), state.recorded_model(shard)
        is_corrected = bool(stored_corrections(shard))
    if not stored:
        log.skip(source, "holds no text")
    if finished := [file for file in stored if file.finished]:
        language.admit_shard(*made_with)
    if unfinished := [file.name for file in stored if not file.finished]:
        log.skip(
            source,
            f"its ingest has not finished {len(unfinished):,} of {len(stored):,} files, such as"
            f" {unfinished[0]}; run that again, and then this",
        )
    if is_corrected:
        log.notes.append(f"The corrections in {source} stay behind; this store's own apply.")
    return [ShardFile(source, file, tokens.get(file.id, 0), collection) for file in finished]
