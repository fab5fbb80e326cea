"""One reader for each format, chosen by the file's extension."""

from collections.abc import Callable, Iterator

from semdb.corpus.documents import Document, Problem, ReadOptions
from semdb.corpus.readers.conllu import read_conllu
from semdb.corpus.readers.json_records import read_json_lines
from semdb.corpus.readers.text import read_text
from semdb.corpus.sources import Source

Reader = Callable[[Source, ReadOptions], Iterator[Document | Problem]]

READERS: dict[str, Reader] = {
    **dict.fromkeys(("", ".txt", ".text"), read_text),
    **dict.fromkeys((".jsonl", ".ndjson"), read_json_lines),
    **dict.fromkeys((".conllu", ".conll"), read_conllu),
}
