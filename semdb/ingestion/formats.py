"""Choosing the reader for a file."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

import semdb.parsing
from semdb.corpus.archives import ARCHIVES
from semdb.corpus.documents import ReadOptions
from semdb.corpus.readers import READERS, Reader
from semdb.corpus.readers.sniffing import sniff_extension
from semdb.corpus.sources import Source
from semdb.errors import InputError
from semdb.messages import naming, option

FORMATS: dict[str, Reader] = {**READERS, ".spacy": lambda *given: semdb.parsing.read_docbin(*given)}
CONLLU = (".conllu", ".conll")

_TREEBANK_EXTRA = re.compile(r"(README|LICENSE|CONTRIBUTING)(\.md|\.txt)?|stats\.xml|eval\.log")
_ADVICE = {
    **dict.fromkeys(
        ARCHIVES,
        naming(
            "is an archive inside an archive, in a pipe or without its extension; unpack it "
            "first, or give {input_format} if it is a document such as DOCX"
        ),
    ),
    **dict.fromkeys((".7z", ".rar"), "is an archive but not a zip or tar; unpack it first"),
    **dict.fromkeys((".numbers", ".xlsb"), "is not in a format that semdb reads; save it as XLSX"),
    **dict.fromkeys(
        (".doc", ".rtf", ".pages"), "is not in a format that semdb reads; save it as DOCX"
    ),
}
# Editors add .txt to anything, and rows, records or timings must not be parsed as prose.
_MISNAMED = {".txt": (".conllu", ".jsonl", ".vrt", ".srt", ".vtt"), ".xml": (".vrt",)}


def treebank_extras(sources: Sequence[Source]) -> set[tuple[str, str]]:
    """What comes with a treebank and is no part of it: its licence, notes and unparsed copies."""
    paths = {source.key: PurePosixPath(source.collection, source.name) for source in sources}
    parsed = {paths[s.key].with_suffix("") for s in sources if s.extension in CONLLU}
    folders = {path.parent for path in parsed}
    return {
        key
        for key, path in paths.items()
        if (path.suffix == ".txt" and path.with_suffix("") in parsed)
        or (path.parent in folders and _TREEBANK_EXTRA.fullmatch(path.name))
    }


def reader_for(source: Source, options: ReadOptions) -> Reader:
    extension = f".{options.input_format}" if options.input_format else source.extension
    if not extension:
        extension = sniff_extension(source, options)
    elif extension in _MISNAMED and not options.input_format:
        sniffed = sniff_extension(source, options)
        extension = sniffed if sniffed in _MISNAMED[extension] else extension
    if extension not in FORMATS:
        unknown = f"semdb does not read {extension} files; if it is text, give "
        raise InputError(_ADVICE.get(extension, unknown + option("input_format", "txt")))
    return FORMATS[extension]
