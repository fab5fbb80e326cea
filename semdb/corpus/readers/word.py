"""Word's DOCX."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

from semdb.corpus import limits
from semdb.corpus.documents import Document, ReadOptions
from semdb.corpus.readers.extras import require
from semdb.corpus.sources import Source, plain_errors

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_CHARACTERS = {f"{_W}tab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
# Second copies: of a text box for old readers, and of moved text where it used to be.
_COPIES = ("{*}Fallback", f"{_W}moveFrom")


def read_docx(source: Source, options: ReadOptions) -> Iterator[Document]:
    require("docx", "DOCX")
    import docx

    with plain_errors("can't be read as DOCX"):
        file = io.BytesIO(source.whole_bytes())
        parts = zipfile.ZipFile(file).infolist()
        limits.check_expansion(source.size, sum(part.file_size for part in parts))
        document = docx.Document(file)
        metadata = {name: getattr(document.core_properties, name) for name in ("title", "author")}
    # The library's own list of paragraphs leaves out tables, text boxes and tracked insertions.
    paragraphs = map(_text_of, document.element.body.iter(f"{_W}p"))
    yield Document("\n\n".join(paragraphs), metadata=metadata)


def _text_of(paragraph: Any) -> str:
    return "".join(
        _CHARACTERS.get(node.tag) or node.text or ""
        for node in paragraph.iter(f"{_W}t", *_CHARACTERS)
        if next(node.iterancestors(f"{_W}p")) is paragraph
        and next(node.iterancestors(*_COPIES), None) is None
    )
