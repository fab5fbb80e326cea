"""Reading files, to find the passages that still need parsing."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from semdb.corpus.cleaning import clean_word
from semdb.corpus.documents import Passage, Problem
from semdb.corpus.metadata import overlaid, plain_fields
from semdb.corpus.passages import cut_passages
from semdb.corpus.readers import Reader
from semdb.ingestion.identity.repeats import Record, Repeats
from semdb.ingestion.inputs import Input
from semdb.ingestion.language import RunLanguage
from semdb.ingestion.run_log import RunLog
from semdb.ingestion.tracking import DocumentTracker


class Job(NamedTuple):
    """A passage to parse."""

    document_id: int
    number: int
    passage: Passage
    file: str
    bytes_on_disk: float  # its share of the input, for progress


class Planner:
    """Reads files, and gives a `Job` for each passage that the store does not have yet."""

    def __init__(
        self,
        tracker: DocumentTracker,
        repeats: Repeats,
        language: RunLanguage,
        log: RunLog,
    ) -> None:
        self._tracker, self._repeats, self._language = tracker, repeats, language
        self._log, self._progress = log, log.progress

    def jobs(self, readings: Sequence[tuple[Input, Reader]]) -> Iterator[Job]:
        for given, reader in readings:
            with self._tracker.reading(given) as file_id:
                yield from self._jobs_of_file(given, reader, file_id)

    def _jobs_of_file(self, given: Input, reader: Reader, file_id: int) -> Iterator[Job]:
        tracker, source, options = self._tracker, given.source, given.reading
        find_earlier = self._repeats.finder(given, file_id)
        folders = plain_fields({"folder": list(PurePosixPath(source.name).parent.parts)})
        from_table = tracker.file_fields(source, file_id)
        reported, is_empty = 0, True
        for document in self._language.screened(source, reader(source, options)):
            is_empty = False
            if isinstance(document, Problem):
                tracker.bad_record(file_id)
                self._log.skip(source, document.reason)
                continue
            size, reported = source.bytes_read() - reported, source.bytes_read()
            if not (passages := cut_passages(document, options)):
                place = f"{document.place}: the record " if document.place else ""
                self._log.skip(source, f"{place}holds no text", harmless=True)
                continue
            digest, record_id = text_digest(passages), clean_word(document.id or "")
            fields = overlaid(folders, plain_fields(document.metadata), from_table)
            place = source.name if document.number is None else f"{source.name}#{document.number}"
            record = Record(document, record_id, place, passages, digest, fields)
            if earlier := find_earlier(record):
                tracker.repeated.add(earlier)
                self._progress.advance(size)
                continue
            name = tracker.free_name(source, file_id, record_id or place, place)
            document_id, missing = tracker.register(
                source, file_id, name, digest, len(passages), fields
            )
            self._progress.advance(size * (1 - len(missing) / len(passages)))
            for number in missing:
                yield Job(document_id, number, passages[number], str(source), size / len(passages))
        for warning in dict.fromkeys(source.warnings):
            self._log.warn(f"{source}: {warning}")
        if is_empty:
            self._log.skip(source, "holds no text", harmless=True)


def text_digest(passages: Sequence[Passage]) -> str:
    digest = hashlib.sha256(passages[0].text.encode())
    for passage in passages[1:]:
        digest.update(b"\0" + passage.text.encode())
    return digest.hexdigest()[:32]
