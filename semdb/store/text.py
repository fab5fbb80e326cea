"""The stored text of a file, to compare with what is on disk."""

from typing import NamedTuple

import numpy as np

from semdb.parsing.parses import PARAGRAPH_START, SENTENCE_START, Parses
from semdb.store import listing
from semdb.store.connection import Store
from semdb.store.passages import read_documents, read_passages


class StoredDocument(NamedTuple):
    id: int
    digest: str
    rules: int


def documents_in_order(store: Store, file_id: int) -> list[StoredDocument]:
    sql = "SELECT id, digest, rules FROM documents WHERE file_id = ? AND counted"
    return list(map(StoredDocument._make, store.run(f"{sql} ORDER BY ordinal, id", file_id)))


def document_text(store: Store, document_id: int) -> str:
    starts = [place.start for place in listing.passages_of(store, document_id)]
    return "".join(lines_of(read_passages(store, [start]).parses) for start in starts)


def file_text(store: Store, file_id: int, *, by_sentence: bool) -> str:
    """Its paragraphs or sentences, one on each line, in no special order."""
    chunks = read_documents(store, [document.id for document in documents_in_order(store, file_id)])
    return "".join(lines_of(chunk.parses, by_sentence=by_sentence) for chunk in chunks)


def lines_of(parses: Parses, *, by_sentence: bool = False) -> str:
    written = parses.written()
    for token in np.flatnonzero(parses.flagged(SENTENCE_START if by_sentence else PARAGRAPH_START)):
        written[token] = f"\n{written[token]}"
    return "".join(written)
