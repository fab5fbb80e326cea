"""EPUB 2 and 3."""

import posixpath
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from semdb.corpus.containers import Container
from semdb.corpus.documents import Document, ReadOptions
from semdb.corpus.encodings import choose_decoding
from semdb.corpus.readers.html import html_document
from semdb.corpus.readers.markup import Element
from semdb.corpus.readers.style_sheets import raising_classes
from semdb.corpus.sources import Source, plain_errors
from semdb.errors import InputError

_DUBLIN_CORE = ".//{http://purl.org/dc/elements/1.1/}"
_OPF = "{http://www.idpf.org/2007/opf}"
# From the work's own date to the edition's. Others, such as that of a conversion, are the file's.
_DATE_EVENTS = ("original-publication", "creation", "publication", None)


def read_epub(source: Source, options: ReadOptions) -> Iterator[Document]:
    with plain_errors("can't be read as EPUB"):
        container = Container(source)
        path = container.xml("META-INF/container.xml").find(".//{*}rootfile").get("full-path")
        package = container.xml(path)
        chapters = _chapters(package, posixpath.dirname(path))
        locked = container.find_all("META-INF/encryption.xml", ".//{*}CipherReference")
        if {unquote(part.get("URI", "")) for part in locked}.intersection(chapters):
            raise InputError("is locked by DRM, so its text can't be read")
        sheets = (container.read(name) for name in container.parts if name.endswith(".css"))
        raising = raising_classes(b"".join(sheets).decode(errors="replace"))
        texts = []
        for name in chapters:
            content = container.read(name)
            encoding, errors, remark = choose_decoding([content])
            if errors != "strict":
                source.warnings.append(f"{name} has {remark}")
            markup = content.decode(encoding, errors).lstrip("\ufeff")
            texts.append(html_document(markup, raising).text)
    yield Document("\n\n".join(texts), metadata=_metadata(package))


def _chapters(package: Element, folder: str) -> list[str]:
    """The parts with text, once each and in reading order."""
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    names = []
    for reference in package.iterfind("{*}spine/{*}itemref"):
        if (item := items.get(reference.get("idref"))) is None:
            raise LookupError(f"its chapter {reference.get('idref')} is missing")
        is_contents = "nav" in item.get("properties", "").split()
        if not (is_contents or item.get("media-type", "").startswith("image/")):
            names.append(posixpath.normpath(posixpath.join(folder, unquote(item.get("href")))))
    return list(dict.fromkeys(names))


def _metadata(package: Element) -> dict[str, Any]:
    def elements(name: str) -> list[Element]:
        return [element for element in package.iterfind(_DUBLIN_CORE + name) if element.text]

    # EPUB 3 gives a creator's role in a separate element.
    roles = {
        meta.get("refines"): (meta.text or "").strip()
        for meta in reversed(package.findall(".//{*}meta[@property='role']"))
    }
    dates = {date.get(f"{_OPF}event"): date.text for date in reversed(elements("date"))}
    return {
        "title": next((title.text for title in elements("title")), None),
        "author": [
            creator.text
            for creator in elements("creator")
            if creator.get(f"{_OPF}role", roles.get(f"#{creator.get('id')}", "aut")) == "aut"
        ],
        "date": next((dates[event] for event in _DATE_EVENTS if event in dates), None),
        "language": [language.text for language in elements("language")],
        "subject": [subject.text for subject in elements("subject")],
    }
