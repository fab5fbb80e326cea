"""Word's DOCX."""

import re
from collections.abc import Iterator

from semdb.corpus.containers import Container
from semdb.corpus.documents import Document, ReadOptions
from semdb.corpus.readers.markup import Element, tag_of
from semdb.corpus.readers.note_marks import raised, without_note_marks
from semdb.corpus.sources import Source, plain_errors

_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Second copies: of a text box for old readers, of moved or deleted text, and of a pronunciation.
_COPIES = ("{*}Fallback", "{*}moveFrom", "{*}del", "{*}rt")
_NOTE_MARKS = ("footnoteReference", "endnoteReference")
_LEFT_OUT_STYLE = re.compile(
    r"(?:footnote|endnote) (?:reference|anchor)|toc (?:\d|heading)|contents (?:\d|heading)",
    re.IGNORECASE,
)
_PROPERTIES = "docProps/core.xml"


def read_docx(source: Source, options: ReadOptions) -> Iterator[Document]:
    with plain_errors("can't be read as DOCX"):
        container = Container(source)
        links = container.xml("_rels/.rels")
        main = [link for link in links if link.get("Type", "").endswith("/officeDocument")]
        body = container.xml(main[0].get("Target").lstrip("/")).find("{*}body")
        if body is None:
            raise LookupError("it holds no Word document")
        styles = _Styles(body, container.find_all("word/styles.xml", "{*}style"))
        metadata = {
            "title": container.text(_PROPERTIES, "title"),
            "author": container.text(_PROPERTIES, "creator"),
        }
    paragraphs = (p for p in body.iter(f"{styles.w}p") if not styles.leaves_out(p, "pPr", "pStyle"))
    text = "\n\n".join("".join(_pieces(paragraph, styles)) for paragraph in paragraphs)
    yield Document(without_note_marks(text), metadata=metadata)


class _Styles:
    def __init__(self, body: Element, styles: list[Element]) -> None:
        self.w = body.tag.removesuffix("body")  # strict files have another namespace
        by_id = {style.get(f"{self.w}styleId"): style for style in styles}
        self._left_out = {
            name
            for name, style in by_id.items()
            if _LEFT_OUT_STYLE.fullmatch(self.value(style, "name") or "")
        }
        self._alignments = {n: self.value(s, "rPr", "vertAlign") for n, s in by_id.items()}

    def value(self, element: Element, *path: str) -> str | None:
        found = element.find("/".join(self.w + tag for tag in path))
        return None if found is None else found.get(f"{self.w}val", "true")

    def leaves_out(self, element: Element, *path: str) -> bool:
        return self.value(element, *path) in self._left_out

    def raises(self, run: Element) -> bool:
        of_style = self._alignments.get(self.value(run, "rPr", "rStyle"))
        return (self.value(run, "rPr", "vertAlign") or of_style) == "superscript"


def _pieces(paragraph: Element, styles: _Styles) -> Iterator[str]:
    for run in paragraph.iter(f"{styles.w}r"):
        if (
            next(run.iterancestors(paragraph.tag, *_COPIES)) is not paragraph
            or next(paragraph.iterancestors(*_COPIES), None) is not None
            or any(tag_of(child) in _NOTE_MARKS for child in run)
            or styles.leaves_out(run, "rPr", "rStyle")
            or styles.value(run, "rPr", "vanish") in ("true", "1", "on")
        ):
            continue
        text = "".join(
            child.text or "" if tag_of(child) == "t" else _CHARACTERS.get(tag_of(child), "")
            for child in run
        )
        yield raised(text) if styles.raises(run) else text
