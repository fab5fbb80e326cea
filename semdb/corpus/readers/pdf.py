"""PDF files that have a text layer."""

import io
import logging
import re
from collections.abc import Iterator
from typing import Any

from pdfminer.high_level import extract_pages
from pdfminer.layout import LAParams, LTFigure, LTTextBox, LTTextLine

from semdb.corpus.documents import Document, ReadOptions
from semdb.corpus.readers.note_marks import raised, without_note_marks
from semdb.corpus.sources import Source, plain_errors
from semdb.errors import InputError

_PAGE_NUMBER = re.compile(r"\W*(page\s+)?\d+(\s*(of|/)\s*\d+)?\W*", re.IGNORECASE)
_UNKNOWN_GLYPH = re.compile(r"\(cid:\d+\)")
_RAISED_SIZE, _RAISED_BY = 0.85, 0.2  # shares of the usual letter's size, chosen by hand


def read_pdf(source: Source, options: ReadOptions) -> Iterator[Document]:
    logging.getLogger("pdfminer").setLevel(logging.ERROR)  # it remarks on every odd font
    with plain_errors("can't be read as PDF"):
        pages = extract_pages(io.BytesIO(source.whole_bytes()), laparams=LAParams(all_texts=True))
        blocks = [_UNKNOWN_GLYPH.sub("", text).strip() for page in pages for text in _blocks(page)]
    blocks = [block for block in blocks if block and not _PAGE_NUMBER.fullmatch(block)]
    if not blocks:
        raise InputError("has no text layer; if it is a scan, run OCR on it first")
    # A block that starts in lower case goes on from the last page or column.
    yield Document("".join(("\n" if block[0].islower() else "\n\n") + block for block in blocks))


def _blocks(container: Any) -> Iterator[str]:
    """Stamping a page or joining files wraps the text in a form object, which is a figure here."""
    for item in container:
        if isinstance(item, LTFigure):
            yield from _blocks(item)
        elif isinstance(item, LTTextBox | LTTextLine):
            lines = item if isinstance(item, LTTextBox) else [item]
            yield without_note_marks("".join(map(_line_text, lines)))


def _line_text(line: Any) -> str:
    """A superscript is smaller than the line's median letter, and stands higher."""
    letters = sorted((item for item in line if hasattr(item, "size")), key=lambda item: item.size)
    if not letters:
        return str(line.get_text())
    usual = letters[len(letters) // 2]
    size, height = _RAISED_SIZE * usual.size, usual.y0 + _RAISED_BY * usual.size
    return "".join(
        raised(item.get_text())
        if getattr(item, "size", size) < size and item.y0 > height
        else item.get_text()
        for item in line
    )
