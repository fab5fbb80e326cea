"""CoNLL-U, divided into documents at `# newdoc`. Its rows are read later, by the workers."""

import re
from collections.abc import Iterator
from itertools import pairwise

from semdb.corpus import limits
from semdb.corpus.documents import Document, ReadOptions
from semdb.corpus.passages import CONLLU_BREAK
from semdb.corpus.readers.text import PART_CHARACTERS
from semdb.corpus.sources import Source

# A document with an id stays whole for longer: this is about a million tokens.
_NAMED_CHARACTERS = 64_000_000
_BLOCK_CHARACTERS = 1 << 20
# These two begin with plain characters rather than ^, which lets a search skip ahead.
_NEW_DOCUMENT = re.compile(r"\n#[ \t]*newdoc(?:[ _]id[ \t]*=(.*)|[ \t]*$)", re.MULTILINE)
_METADATA = re.compile(r"# meta::(?<![^\n]# meta::)(.+?) = (.*)")
_ROW = re.compile(r"^(?!#)[^\S\n]*[^\s\x1a]", re.MULTILINE)


def read_conllu(source: Source, options: ReadOptions) -> Iterator[Document]:
    number = 1
    metadata: dict[str, list[str]] = {}
    for header, line, text in _parts(_pieces(source, options)):
        # A later part of a long document has that document's metadata.
        if header:
            metadata = {}
        for field, value in _METADATA.findall(text):
            metadata[field] = [*metadata.get(field, ()), value]
        name = header[1].strip() if header and header[1] else None
        if _ROW.search(text):
            place = number if number > 1 else None
            yield Document(text, name or None, place, dict(metadata), True, line)
            number += 1


def _pieces(source: Source, options: ReadOptions) -> Iterator[tuple[re.Match[str] | None, str]]:
    """Runs of whole lines, each with the `# newdoc` that it starts with, if it does."""
    with source.open_text(options.encoding) as file:
        while block := file.read(_BLOCK_CHARACTERS) + file.readline(limits.RECORD_SIZE):
            block = block.replace("\ufeff", "")  # joined files have them in the middle too
            headers = {match.start(): match for match in _NEW_DOCUMENT.finditer(f"\n{block}")}
            for start, stop in pairwise(sorted({0, *headers, len(block)})):
                yield headers.get(start), block[start:stop]


def _parts(
    pieces: Iterator[tuple[re.Match[str] | None, str]],
) -> Iterator[tuple[re.Match[str] | None, int, str]]:
    """Documents, with their first line. One that is too long is cut between two sentences."""
    header: re.Match[str] | None = None
    held: list[str] = []
    size, line = 0, 1
    for new_header, piece in pieces:
        is_long = size > (_NAMED_CHARACTERS if header and header[1] else PART_CHARACTERS)
        gap = CONLLU_BREAK.search(f"\n{piece}") if is_long and not new_header else None
        if new_header or gap:
            cut = gap.end() - 1 if gap else 0
            yield header, line, (text := "".join([*held, piece[:cut]]))
            line += text.count("\n")
            header, held, size, piece = new_header, [], 0, piece[cut:]
        held.append(piece)
        if (size := size + len(piece)) > limits.RECORD_SIZE:
            raise limits.too_large(f"a sentence from line {line} on")
    yield header, line, "".join(held)
