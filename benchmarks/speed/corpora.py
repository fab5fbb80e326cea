"""Smaller corpora, drawn evenly from a large one."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from semdb.corpus.documents import Document, ReadOptions
from semdb.corpus.finding import list_sources
from semdb.corpus.readers import READERS


def documents(corpus: Path) -> Iterator[Document]:
    """The records of a folder of JSON Lines, compressed or not."""
    for source in list_sources([corpus]).sources:
        if source.extension == ".jsonl":
            records = READERS[source.extension](source, ReadOptions())
            yield from (record for record in records if isinstance(record, Document))


@cache
def word_counts(corpus: Path) -> list[int]:
    return [len(document.text.split()) for document in documents(corpus)]


def draw(corpus: Path, words: int, folder: Path) -> None:
    """Write whole documents with their metadata, the same share of each stretch of the corpus."""
    counts = word_counts(corpus)
    if sum(counts) < words:
        raise SystemExit(f"{corpus} has {sum(counts):,} words in JSON Lines, not {words:,}.")
    share, owed, lines = words / sum(counts), 0.0, []
    for document, count in zip(documents(corpus), counts, strict=True):
        if owed >= 0:
            record = {**document.metadata, "id": document.id, "text": document.text}
            lines.append(json.dumps(record) + "\n")
            owed -= count
        owed += share * count
    folder.mkdir(parents=True)
    (folder / "sample.jsonl").write_text("".join(lines), encoding="utf-8")
