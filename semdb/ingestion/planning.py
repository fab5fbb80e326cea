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
from semdb.ingestion.account import Account
from semdb.ingestion.identity.repeats import Record, Repeats
from semdb.ingestion.inputs import Input
from semdb.ingestion.language import RunLanguage
from semdb.ingestion.ledger import Ledger
from semdb.progress import Progress


class Job(NamedTuple):
    """A passage to parse."""

    document_id: int
    number: int
    passage: Passage
    file: str
    bytes_on_disk: float  # its share of the input, for progress


class Planner:
    def __init__(
        self,
        ledger: Ledger,
        repeats: Repeats,
        language: RunLanguage,
        account: Account,
        progress: Progress,
    ) -> None:
        self._ledger, self._repeats, self._language = ledger, repeats, language
        self._account, self._progress = account, progress

    def jobs(self, readings: Sequence[tuple[Input, Reader]]) -> Iterator[Job]:
        for given, reader in readings:
            with self._ledger.reading(given) as file_id:
                yield from self._jobs_of_file(given, reader, file_id)

    def _jobs_of_file(self, given: Input, reader: Reader, file_id: int) -> Iterator[Job]:
        ledger, source, options = self._ledger, given.source, given.reading
        find_earlier = self._repeats.finder(given, file_id)
        folders = plain_fields({"folder": list(PurePosixPath(source.name).parent.parts)})
        from_table = ledger.file_fields(source, file_id)
        accounted, is_empty = 0, True
        for document in self._language.screened(source, reader(source, options)):
            is_empty = False
            if isinstance(document, Problem):
                ledger.bad_record(file_id)
                self._account.skip(source, document.reason)
                continue
            size, accounted = source.bytes_read() - accounted, source.bytes_read()
            if not (passages := cut_passages(document, options)):
                place = f"{document.place}: the record " if document.place else ""
                self._account.skip(source, f"{place}holds no text", harmless=True)
                continue
            digest, record_id = text_digest(passages), clean_word(document.id or "")
            fields = overlaid(folders, plain_fields(document.metadata), from_table)
            place = source.name if document.number is None else f"{source.name}#{document.number}"
            record = Record(document, record_id, place, passages, digest, fields)
            if earlier := find_earlier(record):
                ledger.repeated.add(earlier)
                self._progress.advance(size)
                continue
            name = ledger.free_name(source, file_id, record_id or place, place)
            document_id, missing = ledger.place(
                source, file_id, name, digest, len(passages), fields
            )
            self._progress.advance(size * (1 - len(missing) / len(passages)))
            for number in missing:
                yield Job(document_id, number, passages[number], str(source), size / len(passages))
        for warning in dict.fromkeys(source.warnings):
            self._account.warn(f"{source}: {warning}")
        if is_empty:
            self._account.skip(source, "holds no text", harmless=True)


def text_digest(passages: Sequence[Passage]) -> str:
    digest = hashlib.sha256(passages[0].text.encode())
    for passage in passages[1:]:
        digest.update(b"\0" + passage.text.encode())
    return digest.hexdigest()[:32]
