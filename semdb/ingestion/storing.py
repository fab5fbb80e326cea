"""Sending passages to the workers in batches, and storing the parses that come back."""

from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain, groupby, islice

import loky

from semdb.ingestion.language import RunLanguage
from semdb.ingestion.local import local_pool
from semdb.ingestion.planning import Job
from semdb.ingestion.pool import Pool, parse_all
from semdb.ingestion.run_log import RunLog
from semdb.ingestion.tasks import Task
from semdb.ingestion.writer import Writer
from semdb.store.connection import Store
from semdb.store.passages import write_passages

TASK_CHARACTERS = 300_000  # chosen by hand
_CONLLU_BULK = 8  # about how many characters of CoNLL-U stand for one of prose


def parse_and_store(
    jobs: Iterator[Job],
    writer: Writer,
    cluster: Pool | None,
    workers: int | None,
    log: RunLog,
) -> None:
    """Each task is committed as it comes back."""
    language = writer.language
    tasks = _tasks(writer.store, jobs, language)
    # No more processes start than there are tasks for.
    first = list(islice(tasks, 1 if cluster else workers or loky.cpu_count()))
    with nullcontext(cluster) if cluster else local_pool(len(first)) as pool:
        for batch, task, parsed, tasks_left in parse_all(chain(first, tasks), pool):
            for index, reason in parsed.problems:
                log.skip(batch[index].file, reason)
            if task.model:
                language.model_used = task.model.name, task.model.version
            keys = [(job.document_id, job.number) for job in batch]
            with writer.store.transaction():
                if len(parsed.parses):
                    writer.record_language()
                write_passages(writer.store, writer.numbers, keys, parsed.parses, parsed.lengths)
            log.progress.advance(sum(job.bytes_on_disk for job in batch), len(parsed.parses))
            writer.stored(len(parsed.parses), tasks_left)


def _tasks(
    store: Store, jobs: Iterator[Job], language: RunLanguage
) -> Iterator[tuple[list[Job], Task]]:
    while True:
        batch: list[Job] = []
        size = 0.0
        with store.transaction():
            while size < TASK_CHARACTERS and (job := next(jobs, None)):
                batch.append(job)
                size += len(job.passage.text) / (_CONLLU_BULK if job.passage.is_conllu else 1)
        if not batch:
            return
        batch.sort(key=lambda job: job.passage.is_conllu)
        for is_conllu, same_kind in groupby(batch, key=lambda job: job.passage.is_conllu):
            group = list(same_kind)
            model = None if is_conllu else language.model
            yield group, Task([job.passage for job in group], model, language.code)
