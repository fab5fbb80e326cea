"""The middle of a run: passages go out to be parsed, and come back to be stored and counted."""

from collections.abc import Iterator
from contextlib import closing
from itertools import groupby

from semdb.ingestion.account import Account
from semdb.ingestion.language import RunLanguage
from semdb.ingestion.planning import Job
from semdb.ingestion.pool import parse_all
from semdb.ingestion.tasks import Task
from semdb.progress import Progress
from semdb.store import counting, forms, state
from semdb.store.connection import Store
from semdb.store.passages import write_passages

TASK_CHARACTERS = 300_000
# No worker overlaps the last count, so most of it is done this many tasks before the end.
_TASKS_BEFORE_THE_END = 3


def parse_and_store(
    store: Store,
    jobs: Iterator[Job],
    language: RunLanguage,
    workers: int | None,
    account: Account,
    progress: Progress,
) -> int:
    """Each task is committed as it comes back. Returns the number of tokens stored."""
    numbers = forms.FormNumbers(store)
    tokens = uncounted = 0
    with closing(parse_all(_tasks(store, jobs, language), workers)) as results:
        for batch, task, parsed, tasks_left in results:
            for index, reason in parsed.problems:
                account.skip(batch[index].file, reason)
            with store.transaction():
                if task.model:
                    state.record_model(store, task.model.name, task.model.version)
                if task.language and len(parsed.parses):
                    state.set_setting(store, "language", task.language)
                keys = [(job.document_id, job.number) for job in batch]
                write_passages(store, numbers, keys, parsed.parses, parsed.lengths)
            progress.advance(sum(job.bytes_on_disk for job in batch), len(parsed.parses))
            tokens += len(parsed.parses)
            uncounted += len(parsed.parses)
            if uncounted >= counting.SEGMENT_TOKENS or tasks_left == _TASKS_BEFORE_THE_END:
                counting.count_waiting_documents(store)
                uncounted = 0
    return tokens


def _tasks(
    store: Store, jobs: Iterator[Job], language: RunLanguage
) -> Iterator[tuple[list[Job], Task]]:
    while True:
        batch: list[Job] = []
        size = 0
        with store.transaction():
            while size < TASK_CHARACTERS and (job := next(jobs, None)):
                batch.append(job)
                size += len(job.passage.text)
        if not batch:
            return
        batch.sort(key=lambda job: job.passage.is_conllu)
        for is_conllu, same_kind in groupby(batch, key=lambda job: job.passage.is_conllu):
            group = list(same_kind)
            model = None if is_conllu else language.model
            yield group, Task([job.passage for job in group], model, language.code)
