"""An even sample of a corpus folder, for comparing parsers."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from semdb.corpus.documents import Document, ReadOptions
from semdb.corpus.finding import list_sources
from semdb.corpus.passages import cut_passages
from semdb.corpus.readers import READERS
from semdb.corpus.sources import Source


def sample_texts(folder: Path, words: int) -> list[str]:
    """Cleaned passages, one from each file in turn, until they hold this many words."""
    sources = [source for source in list_sources([folder]).sources if source.extension in READERS]
    streams = [_passages(source) for source in sources if source.extension != ".md"]
    texts: list[str] = []
    while streams and words > 0:
        stream = streams.pop(0)
        for text in islice(stream, 1):
            texts.append(text)
            words -= len(text.split())
            streams.append(stream)
    if words > 0:
        raise SystemExit(f"{folder} is {words:,} words too small.")
    return texts


def paragraphs_of(texts: list[str]) -> list[str]:
    return [paragraph for text in texts for paragraph in text.split("\n")]


def _passages(source: Source) -> Iterator[str]:
    for document in READERS[source.extension](source, ReadOptions()):
        if isinstance(document, Document):
            yield from (passage.text for passage in cut_passages(document, ReadOptions()))
