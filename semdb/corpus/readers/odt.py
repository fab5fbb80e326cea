"""OpenDocument text, as LibreOffice saves it."""

import re
from collections.abc import Iterator

from semdb.corpus.containers import Container
from semdb.corpus.documents import Document, ReadOptions
from semdb.corpus.readers.markup import Element, Role, running_text, tag_of
from semdb.corpus.sources import Source, plain_errors
from semdb.errors import InputError

_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_PICTURE_LABEL = "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}"
_HIDDEN = (
    *("note", "note-ref", "annotation", "tracked-changes", "number", "ruby-text", "forms"),
    *("table-of-content", "alphabetical-index", "illustration-index", "table-index"),
    *("binary-data", "object", "script", "hidden-text"),
)
_ROLES = {
    **dict.fromkeys(("p", "h"), Role.BLOCK),
    **dict.fromkeys(("s", "tab"), Role.SPACE),
    **dict.fromkeys(("frame", "custom-shape"), Role.NOTE),
    **dict.fromkeys(_HIDDEN, Role.HIDDEN),
    "line-break": Role.LINE,
}
_ABOVE_THE_LINE = re.compile(r"super|[1-9]")


def read_odt(source: Source, options: ReadOptions) -> Iterator[Document]:
    with plain_errors("can't be read as ODT"):
        container = Container(source)
        if container.find_all("META-INF/manifest.xml", ".//{*}encryption-data"):
            raise InputError("is protected by a password; save a copy without one")
        content = container.xml("content.xml")
        if (body := content.find("{*}body/{*}text")) is None:
            raise LookupError("it holds no text document")
        styles = [
            *container.find_all("styles.xml", "{*}styles/{*}style"),
            *content.iter("{*}style"),
        ]
        metadata = {
            "title": container.text("meta.xml", "title"),
            "author": container.text("meta.xml", "initial-creator", "creator"),
        }
    raising = {
        style.get(f"{_STYLE}name")
        for style in styles
        for properties in style.iterchildren("{*}text-properties")
        if _ABOVE_THE_LINE.match(properties.get(f"{_STYLE}text-position", ""))
    }

    def role_of(element: Element) -> Role:
        if element.tag.startswith(_PICTURE_LABEL):
            return Role.HIDDEN
        if tag_of(element) == "span" and element.get(f"{_TEXT}style-name") in raising:
            return Role.RAISED
        return _ROLES.get(tag_of(element), Role.INLINE)

    yield Document(running_text(body, role_of), metadata=metadata)
