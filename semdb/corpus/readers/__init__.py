"""One reader for each format, chosen by the file's extension."""

from collections.abc import Callable, Iterator

from semdb.corpus.documents import Document, Problem, ReadOptions
from semdb.corpus.readers.conllu import read_conllu
from semdb.corpus.readers.html import read_html
from semdb.corpus.readers.json_records import read_json
from semdb.corpus.readers.markdown import read_markdown
from semdb.corpus.readers.parquet import read_parquet
from semdb.corpus.readers.pdf import read_pdf
from semdb.corpus.readers.tables import read_table
from semdb.corpus.readers.text import read_text
from semdb.corpus.readers.word import read_docx
from semdb.corpus.readers.xml import read_xml
from semdb.corpus.sources import Source

Reader = Callable[[Source, ReadOptions], Iterator[Document | Problem]]

READERS: dict[str, Reader] = {
    **dict.fromkeys((".txt", ".text"), read_text),
    **dict.fromkeys((".md", ".markdown"), read_markdown),
    **dict.fromkeys((".html", ".htm", ".xhtml"), read_html),
    **dict.fromkeys((".xml", ".tei"), read_xml),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), read_json),
    **dict.fromkeys((".csv", ".tsv", ".tab"), read_table),
    **dict.fromkeys((".conllu", ".conll"), read_conllu),
    ".pdf": read_pdf,
    ".docx": read_docx,
    ".parquet": read_parquet,
}
