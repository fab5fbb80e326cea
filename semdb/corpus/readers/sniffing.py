"""The format of a file whose name does not tell it, such as standard input."""

import re
import tarfile

from semdb.corpus.documents import ReadOptions
from semdb.corpus.packed import is_tar
from semdb.corpus.readers.records import text_fields
from semdb.corpus.sources import Source

_SAMPLE_CHARACTERS = 20_000  # chosen by hand
_SIGNATURES = {b"%PDF-": ".pdf", b"PAR1": ".parquet", b"PK\x03\x04": ".zip"}
_CONLLU = re.compile(r"(?:#.*\n|\s)*1(?:-\d+)?(?:\t[^\t\n]*){9}(?:\n|$)")
_OPENINGS = {
    ".conllu": _CONLLU,
    ".vtt": re.compile(r"\s*WEBVTT\b"),
    ".srt": re.compile(r"\s*\d+\s+\d+:\d\d:\d\d[,.]\d+ *--> *\d"),
    # Lines with one tag each, and then three tokens with their columns.
    ".vrt": re.compile(r"\s*(?:<[^<\n]*>\n)+(?:[^\s<]+\t[^<\n]+\n(?:<[^<\n]*>\n)*){3}"),
    ".jsonl": re.compile(r'\s*\{\s*".*\}\s*\n\s*\{|\s*\{\s*"[^\n]{5000}'),
    ".json": re.compile(r'\s*(?:\[\s*)?\{\s*"'),
    ".html": re.compile(r"\s*<(?:!doctype html|html|head|body)\b", re.IGNORECASE),
    ".xml": re.compile(r"\s*<(?:\?xml|TEI|teiCorpus)\b"),
}


def sniff_extension(source: Source, options: ReadOptions) -> str:
    with source.open() as stream:
        start = stream.read(tarfile.BLOCKSIZE)
    if is_tar(start):
        return ".tar"
    for signature, extension in _SIGNATURES.items():
        if start.startswith(signature):
            return extension
    with source.open_text(options.encoding) as file:
        top = file.read(_SAMPLE_CHARACTERS).replace("\ufeff", "")
    for extension, opening in _OPENINGS.items():
        if opening.match(top):
            return extension
    cells = [cell.strip('" ') for cell in re.split("[,;\t]", top.partition("\n")[0])]
    is_header = len(cells) > 1 and not any(" " in cell for cell in cells)
    return ".csv" if is_header and text_fields(cells, options) else ".txt"
