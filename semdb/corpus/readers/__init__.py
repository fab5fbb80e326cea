"""One reader for each format, chosen by the file's extension."""

from collections.abc import Callable, Iterator

from semdb.corpus.documents import Document, Problem, ReadOptions
from semdb.corpus.readers.conllu import read_conllu
from semdb.corpus.readers.epub import read_epub
from semdb.corpus.readers.html import read_html
from semdb.corpus.readers.json_records import read_json
from semdb.corpus.readers.markdown import read_markdown
from semdb.corpus.readers.odt import read_odt
from semdb.corpus.readers.parquet import read_parquet
from semdb.corpus.readers.pdf import read_pdf
from semdb.corpus.readers.subtitles import read_subtitles
from semdb.corpus.readers.tables import read_spreadsheet, read_table
from semdb.corpus.readers.text import read_text
from semdb.corpus.readers.vertical import read_vertical
from semdb.corpus.readers.word import read_docx
from semdb.corpus.readers.xml import read_xml
from semdb.corpus.sources import Source
from semdb.corpus.tables.sheets import SPREADSHEETS

Reader = Callable[[Source, ReadOptions], Iterator[Document | Problem]]

READERS: dict[str, Reader] = {
    **dict.fromkeys((".txt", ".text"), read_text),
    **dict.fromkeys((".md", ".markdown"), read_markdown),
    **dict.fromkeys((".html", ".htm", ".xhtml"), read_html),
    **dict.fromkeys((".xml", ".tei"), read_xml),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), read_json),
    **dict.fromkeys((".csv", ".tsv", ".tab"), read_table),
    **dict.fromkeys((".conllu", ".conll"), read_conllu),
    **dict.fromkeys((".vrt", ".vert"), read_vertical),
    **dict.fromkeys((".srt", ".vtt"), read_subtitles),
    **dict.fromkeys(SPREADSHEETS, read_spreadsheet),
    ".pdf": read_pdf,
    ".docx": read_docx,
    ".odt": read_odt,
    ".epub": read_epub,
    ".parquet": read_parquet,
}
