"""Files that are a zip of XML parts: DOCX, ODT, EPUB and most spreadsheets."""

import io
from typing import Any

from lxml import etree

from semdb.corpus import limits
from semdb.corpus.packed import Zip
from semdb.corpus.sources import Source


class Container:
    """Damage raises errors of any class, so use it within `plain_errors`."""

    def __init__(self, source: Source) -> None:
        self._zip = Zip(io.BytesIO(source.whole_bytes()))
        files = self._zip.files()
        limits.check_expansion(source.size, sum(part.file_size for part in files))
        self.parts = {part.filename: part for part in files}

    def read(self, name: str) -> bytes:
        if name not in self.parts:
            raise LookupError(f"its part {name} is missing")
        if self.parts[name].file_size > limits.RECORD_SIZE:
            raise limits.too_large(f"its part {name}")
        with self._zip.open(self.parts[name]) as part:
            return part.read()

    def xml(self, name: str) -> Any:
        parser = etree.XMLParser(huge_tree=True, resolve_entities="internal")
        return etree.fromstring(self.read(name), parser)

    def find_all(self, name: str, path: str) -> list[Any]:
        """Elements of a part that need not be there."""
        return self.xml(name).findall(path) if name in self.parts else []

    def text(self, name: str, *tags: str) -> str | None:
        """The content of the first of these elements that the part has, if there is that part."""
        found = (element.text for tag in tags for element in self.find_all(name, f".//{{*}}{tag}"))
        return next(filter(None, found), None)
