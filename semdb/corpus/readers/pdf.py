"""PDF files that have a text layer."""

import io
import logging
import re
from collections.abc import Iterator

from semdb.corpus.documents import Document, ReadOptions
from semdb.corpus.readers.extras import require
from semdb.corpus.sources import Source, plain_errors
from semdb.errors import InputError

_PAGE_NUMBER = re.compile(r"\W*(page\s+)?\d+(\s*(of|/)\s*\d+)?\W*", re.IGNORECASE)
_UNKNOWN_GLYPH = re.compile(r"\(cid:\d+\)")


def read_pdf(source: Source, options: ReadOptions) -> Iterator[Document]:
    require("pdfminer", "PDF")
    from pdfminer.high_level import extract_pages
    from pdfminer.layout import LTTextContainer

    logging.getLogger("pdfminer").setLevel(logging.ERROR)  # it remarks on every odd font
    with plain_errors("can't be read as PDF"):
        blocks = [
            _UNKNOWN_GLYPH.sub("", block.get_text()).strip()
            for page in extract_pages(io.BytesIO(source.whole_bytes()))
            for block in page
            if isinstance(block, LTTextContainer)
        ]
    blocks = [block for block in blocks if block and not _PAGE_NUMBER.fullmatch(block)]
    if not blocks:
        raise InputError("has no text layer; if it is a scan, run OCR on it first")
    # A block that starts in lower case goes on from the last page or column.
    yield Document("".join(("\n" if block[0].islower() else "\n\n") + block for block in blocks))
