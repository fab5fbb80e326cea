"""Vertical files, as CWB, Korp and Sketch Engine have them: a token or a tag on each line."""

import html
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import count, islice
from typing import Any, NamedTuple

from semdb.corpus import limits
from semdb.corpus.cleaning import without_fence
from semdb.corpus.documents import Document, ReadOptions
from semdb.corpus.readers import text
from semdb.corpus.readers.detokenizing import GLUE, glued_text, spaced_text
from semdb.corpus.readers.vertical_columns import is_header, word_column
from semdb.corpus.sources import Source
from semdb.errors import InputError

_DOCUMENTS = ("doc", "text", "document", "article", "file", "speech", "post")
_BREAKS = (
    *("s", "sentence", "sent", "p", "paragraph", "para", "head", "heading", "title"),
    *("u", "sp", "div", "chapter", "section", "item", "lg", "note"),
)
_TAG = re.compile(r"<(/?)([^\W\d][\w.:-]*)(\s.*?)?(/?)>|<[?!].*>")
_ATTRIBUTE = re.compile(r"""(?<!\S)([\w.:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")
_COLUMN_NAMES = re.compile(r"<!--\s*(?:#vrt\s+)?positional[- ]attributes:(.*)-->", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w+;")
_LINES_TO_SAMPLE = 5000


class _Structure(NamedTuple):
    name: str
    attributes: dict[str, Any]
    line: int


class _Layout(NamedTuple):
    delimiter: str | None
    column: int
    header: list[str]


def read_vertical(source: Source, options: ReadOptions) -> Iterator[Document]:
    numbers = count(1)
    for structures, sentences in _parts(source, options):
        rebuilt = glued_text if any(GLUE in tokens for tokens in sentences) else spaced_text
        # A document has the attributes of all that it lies in, but only its own id.
        metadata: dict[str, Any] = {}
        for structure in structures:
            metadata |= structure.attributes
            if "id" in metadata and structure is not structures[-1]:
                metadata[f"{structure.name}_id"] = metadata.pop("id")
        name, number = str(metadata.pop("id", "")) or None, next(numbers)
        yield Document(
            "\n\n".join(map(rebuilt, sentences)),
            name,
            number if structures or number > 1 else None,
            metadata,
            place=f"line {structures[-1].line}" if structures else "",
        )


def _parts(
    source: Source, options: ReadOptions
) -> Iterator[tuple[list[_Structure], list[list[str]]]]:
    """The sentences of each document, with the structures that it lies in."""
    layout = _layout(source, options)
    structures: list[_Structure] = []
    sentences: list[list[str]] = [[]]
    size = 0
    for number, line in enumerate(_lines(source, options), 1):
        tag = _TAG.fullmatch(line.strip())
        closes, name, attributes, is_empty = tag.groups("") if tag else ("", "", "", "")
        name = name.lower()
        if line and not tag:
            tokens = _tokens(line, layout)
            sentences[-1] += tokens
            size += len(tokens[0]) + 1 if tokens else 0
        elif name == "g":
            sentences[-1].append(GLUE)
        elif (not line or name in _BREAKS) and sentences[-1]:
            sentences.append([])
        names = [structure.name for structure in structures] if name else []
        # A name of the file's own is a document's if it stands outside all text.
        is_outermost = not (size or name in (*_BREAKS, "g", "") or set(names) & set(_DOCUMENTS))
        opens = not (closes or is_empty) and (name in _DOCUMENTS or is_outermost or name in names)
        is_full = size > text.PART_CHARACTERS * (2 if sentences[-1] else 1)
        if opens or (closes and name in names) or is_full:
            if size:
                yield structures, sentences
            sentences, size = [[]], 0
            if name in names:  # an end tag may be missing
                structures = structures[: names.index(name)]
            if opens:
                structures = [*structures, _Structure(name, _attributes(attributes), number)]
            if len(structures) > limits.RECORD_DEPTH:
                raise InputError(f"is nested past the limit of {limits.RECORD_DEPTH} levels")
    if size:
        yield structures, sentences


def _lines(source: Source, options: ReadOptions) -> Iterator[str]:
    return (without_fence(line).strip(" \n") for line in source.lines(options.encoding))


def _layout(source: Source, options: ReadOptions) -> _Layout:
    with closing(source.lines(options.encoding)) as lines:
        top = [without_fence(line).strip() for line in islice(lines, _LINES_TO_SAMPLE)]
    tokens = [line for line in top if line and not _TAG.fullmatch(line)]
    # Editors turn tabs into spaces, but a token of a single column may have a space in it too.
    is_spaced = all(" " in line and "\t" not in line for line in tokens)
    delimiter = None if is_spaced else "\t"
    rows = [line.split(delimiter) for line in tokens]
    header = rows.pop(0) if rows and is_header(rows[0]) else []
    declared = next((match[1].split() for match in map(_COLUMN_NAMES.match, top) if match), header)
    return _Layout(delimiter, word_column(rows, declared, options.text_field), header)


def _tokens(line: str, layout: _Layout) -> list[str]:
    cells = line.split(layout.delimiter)
    word = cells[min(layout.column, len(cells) - 1)].strip() if cells else ""
    if not word or cells == layout.header:
        return []
    word = _unescaped(word) if "&" in word else word
    return [word, GLUE] if "SpaceAfter=No" in line else [word]


def _attributes(written: str) -> dict[str, Any]:
    values = {name: _unescaped("".join(forms)) for name, *forms in _ATTRIBUTE.findall(written)}
    # CWB writes a set as |a|b|.
    return {
        name: value.strip("|").split("|") if value[:1] == value[-1:] == "|" else value
        for name, value in values.items()
    }


def _unescaped(written: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), written)
