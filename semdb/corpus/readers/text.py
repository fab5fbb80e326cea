"""Plain text."""

from collections.abc import Iterator
from itertools import count

from semdb.corpus.documents import Document, ReadOptions
from semdb.corpus.sources import Source
from semdb.errors import InputError

# A longer file becomes several documents, so that it is never all in memory.
PART_CHARACTERS = 16_000_000


def read_text(source: Source, options: ReadOptions) -> Iterator[Document]:
    with source.open_text(options.encoding) as file:
        rest = ""
        for number in count(1):
            text = rest + file.read(PART_CHARACTERS)
            if number == 1 and text.count("\0", 0, 1000) > 1:  # only if the given encoding is wrong
                raise InputError(f"holds binary data, or is not {file.encoding} text")
            if len(text) < len(rest) + PART_CHARACTERS:
                yield Document(text, number=number if number > 1 else None)
                return
            cuts = (text.rfind(gap, len(text) // 2) for gap in ("\n\n", ".\n", ". ", "\n", " "))
            cut = next((cut + 1 for cut in cuts if cut > 0), len(text))
            yield Document(text[:cut], number=number if number > 1 else None)
            rest = text[cut:]
