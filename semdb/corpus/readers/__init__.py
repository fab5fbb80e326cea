"""One reader for each format, chosen by the file's extension."""

import importlib.util
from collections.abc import Callable, Iterator

import semdb.corpus
from semdb.corpus.documents import Document, Problem, ReadOptions
from semdb.corpus.sources import Source
from semdb.errors import InputError, missing_extra

Reader = Callable[[Source, ReadOptions], Iterator[Document | Problem]]
SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")


def _lazy(name: str, library: str = "", format_name: str = "") -> Reader:
    """A reader that is imported on first use. `library` is one of the `documents` extra."""

    def read(source: Source, options: ReadOptions) -> Iterator[Document | Problem]:
        if library and importlib.util.find_spec(library) is None:
            raise InputError(missing_extra(f"reading {format_name}", "documents").message)
        yield from getattr(semdb.corpus, name)(source, options)

    return read


READERS: dict[str, Reader] = {
    **dict.fromkeys((".txt", ".text"), _lazy("read_text")),
    **dict.fromkeys((".md", ".markdown"), _lazy("read_markdown")),
    **dict.fromkeys((".html", ".htm", ".xhtml"), _lazy("read_html")),
    **dict.fromkeys((".xml", ".tei"), _lazy("read_xml")),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), _lazy("read_json")),
    **dict.fromkeys((".csv", ".tsv", ".tab"), _lazy("read_table")),
    **dict.fromkeys((".conllu", ".conll"), _lazy("read_conllu")),
    **dict.fromkeys((".vrt", ".vert"), _lazy("read_vertical")),
    **dict.fromkeys((".srt", ".vtt"), _lazy("read_subtitles")),
    **dict.fromkeys(SPREADSHEETS, _lazy("read_spreadsheet")),
    ".pdf": _lazy("read_pdf", "pdfminer", "PDF"),
    ".docx": _lazy("read_docx"),
    ".odt": _lazy("read_odt"),
    ".epub": _lazy("read_epub"),
    ".parquet": _lazy("read_parquet", "pyarrow", "Parquet"),
}
