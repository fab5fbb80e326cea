"""One ingest: select files, parse what is new, store it, and count it."""

import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from semdb.corpus import memory
from semdb.corpus.file_metadata import MetadataTable
from semdb.corpus.file_names import plain_name
from semdb.corpus.finding import Listing, is_stream, list_sources, save_stream
from semdb.corpus.memory import paths_or_records, records_of
from semdb.corpus.sources import Source, open_archive
from semdb.errors import InputError, UsageError
from semdb.ingestion.cluster import cluster_pool
from semdb.ingestion.files import Selection, select_files
from semdb.ingestion.formats import FORMATS
from semdb.ingestion.gc_tuning import less_frequent_gc
from semdb.ingestion.identity.repeats import Repeats
from semdb.ingestion.language import RunLanguage
from semdb.ingestion.merging import Merger
from semdb.ingestion.planning import Planner
from semdb.ingestion.requests import IngestRequest
from semdb.ingestion.results import IngestReport
from semdb.ingestion.run_log import FILES_TO_NAME, RunLog
from semdb.ingestion.shards import take_shards
from semdb.ingestion.storing import parse_and_store
from semdb.ingestion.tracking import DocumentTracker
from semdb.ingestion.writer import Writer
from semdb.messages import joined, naming, option
from semdb.progress import Progress
from semdb.store import counting, documents, files, forms, state
from semdb.store.connection import Store
from semdb.store.inputs import record_input
from semdb.store.spaces import stored_spaces


@less_frequent_gc()
def ingest(store: Store, options: IngestRequest, progress: Progress) -> IngestReport:
    started, texts = time.perf_counter(), options.texts
    paths, records = paths_or_records(options.paths) if texts is None else ([], records_of(texts))
    log = RunLog(progress, strict=options.strict)
    language = RunLanguage(store, options, log)
    table = MetadataTable(Path(options.metadata)) if options.metadata else None
    tracker, writer = DocumentTracker(store, table, options, log), Writer(store, language)
    collection = options.collection and plain_name(options.collection)
    # The cluster comes first, so that a wrong address fails before any file is read.
    connecting = cluster_pool(options.scheduler, progress)
    with connecting as cluster, _listed(store, paths, records, collection, options) as listing:
        merged = take_shards(listing, paths, collection, language, log)
        selection = select_files(store, listing, merged, options, log)
        if selection.to_merge:
            Merger(writer, tracker, progress).merge(selection.to_merge)
            shards = {file.path for _, file in selection.to_merge}
            log.notes.append(f"Other semdb files merged, without parsing: {len(shards):,}.")
        if selection.to_read:
            progress.stage("Parsing", sum(given.source.size for given, _ in selection.to_read))
            planner = Planner(tracker, Repeats(store, options), language, log)
            jobs = planner.jobs(selection.to_read)
            parse_and_store(jobs, writer, cluster, options.workers, log)
        progress.stage("Counting")
        removed = _finish(store, tracker, selection)
    if options.metadata:
        record_input(store, Path(options.metadata))

    for file_id in selection.unchanged_file_ids:
        tracker.unchanged.update(documents.documents_of_file(store, file_id))
    if repeated := tracker.repeated - tracker.added - tracker.replaced - tracker.unchanged:
        note = f"Documents that the store already had from elsewhere: {len(repeated):,}. "
        log.notes.append(note + option("allow_duplicates", True) + " counts them again.")
    report = IngestReport(
        added=documents.count_existing(store, tracker.added),
        replaced=documents.count_existing(store, tracker.replaced),
        unchanged=len(tracker.unchanged) + len(repeated),
        removed=removed,
        skipped=log.skips.total(),
        tokens=writer.tokens,
        seconds=time.perf_counter() - started,
        problems=log.problems,
        warnings=log.warnings,
        notes=[
            *log.notes,
            *language.notes(),
            *(table.notes() if table else ()),
            *_encoding_notes([given.source for given in tracker.files_read.values()]),
        ],
    )
    is_known = selection.held_back and documents.totals(store).documents
    removals = state.corpus_state(store).removals
    # The run before may have pruned all that there was, and been stopped in its build.
    is_resumed = options.prune and any(
        s.built_at.removals != removals for s in stored_spaces(store).values()
    )
    if not any((report.added, report.replaced, report.unchanged, removed, is_known, is_resumed)):
        # A caller of the library may not have seen the warnings.
        causes = log.problems or [f"It reads {', '.join(FORMATS)}"] * bool(paths)
        named = ", ".join(map(str, paths)) or memory.LABEL
        raise InputError(joined(". ", [f"Found no text to read in {named}", *causes[:1]]) + ".")
    return report


@contextmanager
def _listed(
    store: Store,
    paths: Sequence[Path],
    records: Iterable[object] | None,
    collection: str | None,
    options: IngestRequest,
) -> Iterator[Listing]:
    for path in paths:
        if path.exists() and path.samefile(store.path):
            advice = naming("To merge it, name another with {path}.")
            raise UsageError(f"{path} is the store itself. " + advice, value=path)
    listing = list_sources(
        [path for path in paths if not is_stream(path)],
        collection=collection,
        ignored=[*store.own_files, *([Path(options.metadata)] if options.metadata else [])],
    )
    with ExitStack() as stack:
        stack.callback(open_archive.cache_clear)
        for path in filter(is_stream, paths):
            source = save_stream(path, Path(stack.enter_context(tempfile.TemporaryDirectory())))
            source.collection = collection or source.collection
            listing.sources.append(source)
        if records is not None:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            listing.sources.append(source := memory.save_records(records, folder))
            source.collection = collection or memory.COLLECTION
        yield listing


def _finish(store: Store, tracker: DocumentTracker, selection: Selection) -> int:
    """Count what still waits, and take out what has gone. Returns how many documents had."""
    with store.large_cache(), store.transaction():
        counting.count_waiting_documents(store)
        gone = set(tracker.vanished())
        for file_id in selection.outdated_file_ids:
            gone.update(documents.documents_of_file(store, file_id))
        for file_id, given in tracker.files_read.items():
            files.close_file(store, file_id, given.source.digest, *given.size_and_starts)
        files.drop_empty_files(store)
        if gone:
            counting.remove_documents(store, sorted(gone))
        elif tracker.replaced or state.setting(store, forms.CLEANUP_WAITS):
            forms.drop_unused(store)
    return len(gone)


def _encoding_notes(sources: Sequence[Source]) -> list[str]:
    found = ((source, source.detected_encoding or "ascii") for source in sources)
    others = [f"{s} ({e})" for s, e in found if not e.lower().startswith(("utf-8", "ascii"))]
    more = f" and {len(others) - FILES_TO_NAME:,} more" if len(others) > FILES_TO_NAME else ""
    note = f"Not UTF-8: {', '.join(others[:FILES_TO_NAME])}{more}. "
    return [note + option("encoding") + " overrides that."] if others else []
