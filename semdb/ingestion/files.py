"""Which files a run reads, and under which names the store knows them.

Nothing in the store changes until all of that is settled.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from semdb.corpus.file_names import plain_name
from semdb.corpus.finding import Listing
from semdb.corpus.readers import Reader
from semdb.errors import InputError, UsageError
from semdb.ingestion.identity.comparing import is_cut_short, warn_of_edited_copies
from semdb.ingestion.identity.matches import Doubt, Matches, is_namesake
from semdb.ingestion.identity.moves import find_moved
from semdb.ingestion.identity.naming import name_files
from semdb.ingestion.identity.paths import location_of
from semdb.ingestion.identity.unplaced import find_unplaced
from semdb.ingestion.inputs import Input
from semdb.ingestion.reading import readable_files, warn_of_other_options, with_own_options
from semdb.ingestion.requests import IngestRequest
from semdb.ingestion.run_log import RunLog
from semdb.ingestion.shards import ShardFile
from semdb.messages import naming, option
from semdb.store import files
from semdb.store.connection import Store


@dataclass
class Selection:
    to_read: list[tuple[Input, Reader]] = field(default_factory=list)
    to_merge: list[tuple[Input, ShardFile]] = field(default_factory=list)
    # How many files are passed over because the store has their text.
    held_back: int = 0
    # Stored files of which a copy was given under the same name.
    unchanged_file_ids: list[int] = field(default_factory=list)
    # Stored files whose text is out of date: they were pruned, or have become copies of others.
    outdated_file_ids: list[int] = field(default_factory=list)


def select_files(
    store: Store,
    listing: Listing,
    merged: Sequence[ShardFile],
    options: IngestRequest,
    log: RunLog,
) -> Selection:
    for source, reason in listing.failures:
        log.skip(source, reason)
    collection = options.collection and plain_name(options.collection)
    texts = [Input(source, listing.places.get(source.location)) for source in listing.sources]
    shards = [Input(file, digest=file.digest, options=file.file.options) for file in merged]
    matches = Matches(store, listing, texts, collection)
    matches.find_in_place()
    readable = readable_files(matches, options, log)
    new = set(matches.new_files())
    find_moved(matches, options)
    inputs = find_unplaced(matches, [*readable, *shards], options, log)
    if options.replace:
        matches.replace_as_asked(inputs)
    if matches.doubts:
        raise _ambiguity_error(matches.doubts)
    inputs = with_own_options(store, inputs, new, options, log)

    selection = Selection()
    if options.prune:
        selection.outdated_file_ids = [f.id for f in matches.unfound() if matches.can_be_pruned(f)]
        selection.outdated_file_ids += [
            given.stored.id for given in texts if given.stored and _is_empty(given)
        ]
    whole = [g for g in inputs if not _is_held_back(store, g, options, log)]
    wanted = _without_copies(matches, whole, selection, options, log)
    selection.held_back = len(readable) + len(shards) - len(wanted)
    warn_of_edited_copies(matches, wanted, log)
    found = [given for given in matches.found.values() if given.stored]
    name_files(matches, list(dict.fromkeys([*wanted, *found])), collection, log)
    warn_of_other_options([given for given in wanted if given.place], options, log)
    _record_moves(store, matches, log)
    selection.to_read = [(given, given.reader) for given in wanted if given.reader]
    selection.to_merge = [(g, g.source) for g in wanted if isinstance(g.source, ShardFile)]
    return selection


def _ambiguity_error(doubts: Sequence[Doubt]) -> UsageError:
    given, file, reason = doubts[0]
    more = f" So it is with {len(doubts) - 1:,} more." if len(doubts) > 1 else ""
    missing = "" if isinstance(given.source, ShardFile) else " semdb can't find that file on disk."
    message = (
        f"{given.source} {reason.format(f'the stored {file}')}.{missing}{more} Nothing has been"
    )
    message += " changed. If it is the same file in a new version, give " + option("replace", True)
    message += ". If it is another, give " + option("keep_both", True)
    return UsageError(message + naming(", or a {collection} of its own."))


def _is_empty(given: Input) -> bool:
    with suppress(OSError):
        return given.source.size == 0
    return False


def _is_held_back(store: Store, given: Input, options: IngestRequest, log: RunLog) -> bool:
    """A file that has only lost its end is more often damaged than edited."""
    file, source = given.stored, given.source
    if not (file and given.is_changed) or options.prune or given.overrules:
        return False
    try:
        if not is_cut_short(store, given, file):
            return False
    except InputError as error:
        reason = error.message
    else:
        reason = "is empty or cut short, so its stored text stays; if that is meant, give "
        reason += option("prune", True)
    log.skip(source, reason)
    return True


def _without_copies(
    matches: Matches,
    inputs: Sequence[Input],
    selection: Selection,
    options: IngestRequest,
    log: RunLog,
) -> list[Input]:
    """Of files with the same bytes, those that the store already counts come first."""
    changing = {given.stored.id for given in inputs if given.stored and given.is_changed}
    changing.update(selection.outdated_file_ids)
    changing.update(file.id for given in inputs for file in given.absorbed)
    holders: dict[str | None, object] = {
        file.digest: file for file in reversed(matches.stored) if file.id not in changing
    }
    wanted = []
    for given in inputs:
        holder = holders.setdefault(given.digest, given.source)
        is_counted = given.stored and not given.is_changed
        if is_counted or holder is given.source or options.allow_duplicates or _is_empty(given):
            wanted.append(given)
            continue
        if given.stored:
            selection.outdated_file_ids.append(given.stored.id)
        elif given.place and isinstance(holder, files.StoredFile) and is_namesake(given, holder):
            selection.unchanged_file_ids.append(holder.id)
            continue
        reason = f"it is the same as {holder}; " + option("allow_duplicates", True) + " counts both"
        log.skip(given.source, reason, harmless=True)
    return wanted


def _record_moves(store: Store, matches: Matches, log: RunLog) -> None:
    moved = []
    with store.transaction():
        for file_id, path in matches.left_behind.items():
            if file_id not in matches.found:
                files.move_file(store, file_id, location_of(path), matches.where.kept(path))
        for given in dict.fromkeys(matches.found.values()):
            if not (file := given.stored) or not given.path:
                continue
            place = given.source.location, matches.where.kept(given.path)
            if place != (file.location, file.path):
                files.move_file(store, file.id, *place)
            if given.source.key != file.key:
                files.rename_file(store, file, *given.source.key)
            for other in given.absorbed:
                files.hand_over_documents(store, other.id, file.id)
            if given.source.location != file.location:
                moved.append(f"{given.source}, which was {file}")
    if moved:
        log.notes.append(f"Files that have moved: {len(moved):,}, such as {moved[0]}.")
