"""Which stored file each piece of piped text, and each file of another store, is."""

from collections.abc import Sequence
from contextlib import suppress

from semdb.ingestion.identity.matches import Doubt, Matches, grouped
from semdb.ingestion.identity.paths import location_of
from semdb.ingestion.inputs import Input
from semdb.ingestion.requests import IngestRequest
from semdb.ingestion.run_log import RunLog
from semdb.ingestion.shards import ShardFile
from semdb.messages import option
from semdb.store.files import StoredFile


def find_unplaced(
    matches: Matches, inputs: Sequence[Input], options: IngestRequest, log: RunLog
) -> list[Input]:
    """Returns the inputs, less those that are a file that the run has already."""
    if all(given.place for given in inputs):
        return list(inputs)
    by_key = {file.key: file for file in matches.stored}
    by_location = grouped(((file.collection, file.location), file) for file in matches.stored)
    met: dict[tuple[str, str], Input] = {}
    kept = []
    for given in inputs:
        source = given.source
        first = met.setdefault((source.collection, source.location), given)
        there = by_location[source.collection, source.location]
        namesake = by_key.get(source.key)
        same_bytes = [file for file in (*there, namesake) if file and file.digest == given.digest]
        if given.place:
            pass
        elif first.digest != given.digest and not (same_bytes or options.keep_both):
            advice = option("keep_both", True) + " merges this one too"
            log.skip(source, f"{first.source} is another version of it; " + advice)
            continue
        elif same_bytes and same_bytes[0].id in matches.found:
            holder = matches.found[same_bytes[0].id]
            relation = "the same as" if holder.digest == given.digest else "an older version of"
            log.skip(source, f"it is {relation} {holder.source}", harmless=True)
            continue
        elif same_bytes:
            matches.pair(given, same_bytes[0])
        elif isinstance(source, ShardFile) and not options.keep_both:
            _find_version(matches, given, source, there)
        kept.append(given)
    return kept


def _find_version(
    matches: Matches, given: Input, source: ShardFile, earlier: Sequence[StoredFile]
) -> None:
    """The same path may be one of another machine, and the other store may be the older."""
    earlier = [file for file in earlier if file.id not in matches.found]
    remade = [file for file in earlier if file.shard == source.shard_location]
    if not earlier:
        return
    file = (remade or earlier)[0]
    if remade or _is_the_newer(source, file):
        matches.pair(given, file)
    else:
        matches.doubts.append(
            Doubt(given, file, "was read from the same path as {}, with other text")
        )


def _is_the_newer(source: ShardFile, file: StoredFile) -> bool:
    """Whether the file on disk has the size that the other store saw, and not the stored one."""
    if (path := source.original_path) and file.size not in (None, source.file.size):
        with suppress(OSError):
            return location_of(path) == file.location and path.stat().st_size == source.file.size
    return False
