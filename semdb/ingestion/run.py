"""One ingest: select files, parse what is new, store it, and count it."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cache
from itertools import groupby
from pathlib import Path

from semdb.corpus.readers import READERS
from semdb.corpus.sources import find_sources
from semdb.errors import InputError
from semdb.ingestion.files import select_files
from semdb.ingestion.options import IngestOptions, Skips
from semdb.ingestion.planning import Job, Planner
from semdb.ingestion.pool import parse_all
from semdb.ingestion.tasks import Task
from semdb.parsing.models import Model, choose_model
from semdb.progress import Progress
from semdb.results.upkeep import IngestReport
from semdb.store import counting, documents, forms, state
from semdb.store.connection import Store
from semdb.store.passages import write_passages

_TASK_CHARACTERS = 300_000
# Counting early and often keeps it off the end of the run, where no worker overlaps it.
_MIN_TOKENS_TO_COUNT = 400_000


def ingest(
    store: Store, paths: Sequence[Path], options: IngestOptions, progress: Progress
) -> IngestReport:
    started = time.perf_counter()
    skips = Skips(progress, strict=options.strict)
    selection = select_files(
        store, find_sources(paths), skips, progress, allow_duplicates=options.allow_duplicates
    )
    planner = Planner(store, options.reading, skips, progress)
    progress.stage("Parsing", sum(source.size for source in selection.to_read))
    tasks = _tasks(store, planner.jobs(selection.to_read), options, progress)
    tokens = _parse_and_store(store, tasks, options.workers, skips, progress)

    progress.stage("Counting")
    with store.transaction():
        counting.count_waiting_documents(store)
        outdated = [
            d for f in selection.outdated_file_ids for d in documents.documents_of_file(store, f)
        ]
        gone = planner.vanished() + outdated
        counting.delete_documents(store, gone)
        state.add_to(store, "removals", len(gone))
        for file_id, source in planner.files_read.items():
            documents.close_file(store, file_id, source.digest)
        documents.drop_empty_files(store)
        if gone or planner.replaced:
            forms.drop_unused(store)

    report = IngestReport(
        added=documents.count_existing(store, planner.added),
        replaced=documents.count_existing(store, planner.replaced),
        unchanged=len(planner.unchanged),
        removed=len(gone),
        skipped=skips.by_file.total(),
        tokens=tokens,
        seconds=time.perf_counter() - started,
        problems=skips.messages,
    )
    if not (report.added or report.replaced or report.unchanged or gone or selection.duplicates):
        raise InputError(
            f"Found no text to read in {', '.join(map(str, paths))}."
            f" semdb reads {', '.join(filter(None, READERS))}."
        )
    return report


def _tasks(
    store: Store, jobs: Iterator[Job], options: IngestOptions, progress: Progress
) -> Iterator[tuple[list[Job], Task]]:
    @cache
    def model() -> Model:
        return choose_model(options.model, state.recorded_model(store), progress)

    while True:
        batch: list[Job] = []
        size = 0
        with store.transaction():
            while size < _TASK_CHARACTERS and (job := next(jobs, None)):
                batch.append(job)
                size += len(job.passage.text)
        if not batch:
            return
        batch.sort(key=lambda job: job.passage.is_conllu)
        for is_conllu, same_kind in groupby(batch, key=lambda job: job.passage.is_conllu):
            group = list(same_kind)
            yield group, Task([job.passage for job in group], None if is_conllu else model())


def _parse_and_store(
    store: Store,
    tasks: Iterator[tuple[list[Job], Task]],
    workers: int | None,
    skips: Skips,
    progress: Progress,
) -> int:
    numbers = forms.FormNumbers(store)
    tokens = uncounted = 0
    keyed = (((jobs, task.model), task) for jobs, task in tasks)
    with closing(parse_all(keyed, workers)) as results:
        for (jobs, model), parsed in results:
            for index, reason in parsed.problems:
                skips.add(jobs[index].file, reason)
            with store.transaction():
                if model:
                    state.record_model(store, model.name, model.version, model.language)
                keys = [(job.document_id, job.number) for job in jobs]
                write_passages(store, numbers, keys, parsed.parses, parsed.lengths)
            progress.advance(sum(job.bytes_on_disk for job in jobs), len(parsed.parses))
            tokens += len(parsed.parses)
            uncounted += len(parsed.parses)
            enough = max(_MIN_TOKENS_TO_COUNT, state.token_count(store) // 5)
            if uncounted >= min(enough, counting.SEGMENT_TOKENS):
                counting.count_waiting_documents(store)
                uncounted = 0
    return tokens
