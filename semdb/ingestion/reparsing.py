"""Parsing a store's own text again, by today's rules."""

from collections.abc import Iterator, Sequence

import numpy as np

from semdb.corpus.documents import Document, Passage, ReadOptions
from semdb.corpus.passages import cut_passages
from semdb.ingestion.cluster import cluster_pool
from semdb.ingestion.gc_tuning import less_frequent_gc
from semdb.ingestion.language import RunLanguage
from semdb.ingestion.planning import Job, text_digest
from semdb.ingestion.requests import IngestRequest, ReparseRequest
from semdb.ingestion.results import ReparseReport
from semdb.ingestion.run_log import RunLog
from semdb.ingestion.storing import parse_and_store
from semdb.ingestion.writer import Writer
from semdb.parsing.parses import PARAGRAPH_START
from semdb.progress import Progress
from semdb.store import counting, documents, forms, listing, outdated, passages, state
from semdb.store.connection import Store
from semdb.store.outdated import Outdated


@less_frequent_gc()
def reparse(store: Store, options: ReparseRequest, progress: Progress) -> ReparseReport:
    """Each document goes on answering from its old parse until the new one is whole."""
    log = RunLog(progress, strict=False)
    language = RunLanguage(store, IngestRequest(model=options.model), log)
    writer = Writer(store, language)
    with store.large_cache():
        counting.count_waiting_documents(store)  # those that an interrupted run had stored
    due, kept = outdated.outdated_documents(store), list[int]()
    if due:
        if state.recorded_model(store):
            _ = language.model  # so that a missing model stops the run before it changes anything
        with store.transaction():
            # Words will go, so no vector may stay, even if this run is cut short.
            state.add_to(store, "removals", 1)
            if forms.reassign_words(store):
                counting.count_afresh(store)
        with cluster_pool(options.scheduler, progress) as cluster:
            progress.stage("Parsing", sum(document.tokens for document in due))
            jobs = _jobs(store, due, kept, progress)
            parse_and_store(jobs, writer, cluster, options.workers, log)
    progress.stage("Counting")
    with store.large_cache(), store.transaction():
        counting.count_waiting_documents(store)
        forms.drop_unused(store)
    return ReparseReport(reparsed=len(due) - len(kept), kept=len(kept), tokens=writer.tokens)


def _jobs(
    store: Store, due: Sequence[Outdated], kept: list[int], progress: Progress
) -> Iterator[Job]:
    """Documents that came with their own parse, from a treebank, are added to `kept`."""
    for old in due:
        stored = _stored_text(store, old.id)
        # The digest of prose is that of the text that its tokens spell. A treebank's is not.
        is_prose = text_digest(stored) == old.digest
        text = "\n".join(passage.text for passage in stored).replace("\n", "\n\n")
        if not (cut := cut_passages(Document(text), ReadOptions()) if is_prose else []):
            outdated.mark_current(store, old.id)
            kept.append(old.id)
            progress.advance(old.tokens)
            continue
        document_id = outdated.new_version(store, old, text_digest(cut), len(cut))
        done = documents.stored_passage_numbers(store, document_id)
        progress.advance(old.tokens * len(done) / len(cut))
        for number, passage in enumerate(cut):
            if number not in done:
                yield Job(document_id, number, passage, old.name, old.tokens / len(cut))


def _stored_text(store: Store, document_id: int) -> list[Passage]:
    """The passages as they went to the parser, with a paragraph on each line."""
    texts = []
    for place in listing.passages_of(store, document_id):
        parses = passages.read_passages(store, [place.start]).parses
        written = parses.written()
        for token in np.flatnonzero(parses.flagged(PARAGRAPH_START))[1:].tolist():
            written[token - 1] = written[token - 1].removesuffix(" ") + "\n"
        texts.append(Passage("".join(written).removesuffix(" ")))
    return texts
