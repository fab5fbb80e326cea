"""XML: TEI, lists of records, and any other vocabulary."""

import re
from collections.abc import Iterator
from functools import cache

from lxml import etree

from semdb.corpus.documents import Document, Problem, ReadOptions
from semdb.corpus.readers.entities import spell_out_entities
from semdb.corpus.readers.html import html_document
from semdb.corpus.readers.markup import Element, Role, is_note_link, running_text, tag_of
from semdb.corpus.readers.records import text_fields, to_document
from semdb.corpus.readers.tei_header import header_fields
from semdb.corpus.sources import Source
from semdb.errors import InputError

_INLINE = (
    *("hi", "emph", "foreign", "name", "persName", "placeName", "orgName", "rs", "ref", "seg"),
    *("choice", "corr", "reg", "expan", "add", "subst", "supplied", "unclear", "app", "lem", "g"),
    *("said", "q", "pc", "c", "forename", "surname", "milestone", "anchor"),
    *("i", "b", "em", "strong", "span", "a", "italic", "bold"),
)
_HIDDEN = (
    *("teiHeader", "standOff", "facsimile", "fw", "del", "rdg", "speaker", "am", "figDesc"),
    *("interpGrp", "spanGrp", "linkGrp", "binaryObject"),
)
_ROLES = {
    **dict.fromkeys(_INLINE, Role.INLINE),
    **dict.fromkeys(("p", "ab", "head", "div", "item", "cell", "lg", "sp", "para"), Role.BLOCK),
    **dict.fromkeys(("l", "lb", "pb", "cb", "br", "s"), Role.LINE),
    **dict.fromkeys(("note", "stage", "figure"), Role.ASIDE),
    **dict.fromkeys(_HIDDEN, Role.HIDDEN),
    "w": Role.WORD,
    "sup": Role.RAISED,
}
_WITHIN_A_LINE = (Role.INLINE, Role.LINE, Role.WORD, Role.RAISED)
# In TEI these hold the editor's words for what was not written or said. Elsewhere they may be text.
_DESCRIPTIONS = ("gap", "vocal", "kinesic", "incident", "pause", "shift", "space", "desc")
_LETTERS = re.compile("letter|char")
_RAISED = re.compile(r"\bsup|vertical-align:\s*super")
_TEI = ("TEI", "TEI.2")
_EDITED = ("{*}corr", "{*}reg", "{*}expan")
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"


def read_xml(source: Source, options: ReadOptions) -> Iterator[Document | Problem]:
    markup = source.whole_text(options.encoding).strip()
    if not markup:
        return
    markup, unknown = spell_out_entities(markup)
    if unknown:
        source.warnings.append(
            f"entities that only its DTD defines are read as \ufffd: {', '.join(unknown[:10])}"
        )
    root = _parse(markup)
    texts = [element for element in root.iter() if tag_of(element) in _TEI]

    @cache
    def has_own_text(element: Element) -> bool:
        return any((text or "").strip() for text in (element.text, *(c.tail for c in element)))

    def role_of(element: Element) -> Role:
        return _role(element, has_own_text(element.getparent()), is_tei=bool(texts))

    def text_of(element: Element) -> str:
        return running_text(element, role_of)

    if tag_of(root) == "html":
        yield html_document(markup)
    elif texts:
        # A collection may be nested in a TEI element of its own.
        innermost = [t for t in texts if not any(tag_of(child) in _TEI for child in t)]
        for number, tei in enumerate(innermost, 1):
            if len(innermost) == 1:
                yield Document(text_of(tei), metadata=header_fields(tei))
            else:
                yield Document(text_of(tei), tei.get(_XML_ID), number, header_fields(tei))
    elif records := _records(root, options):
        for number, element in enumerate(records, 1):
            fields = _attributes(element)
            for child in filter(tag_of, element):
                fields.setdefault(tag_of(child), []).append(text_of(child))
            record = {name: v[0] if len(v) == 1 else v for name, v in fields.items()}
            yield to_document(record, number, f"line {element.sourceline}", options)
    else:
        yield Document(text_of(root), metadata=_attributes(root))


def _parse(markup: str) -> Element:
    parser = etree.XMLParser(encoding="utf-8", huge_tree=True, resolve_entities="internal")
    try:
        return etree.fromstring(markup.encode(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"line {error.lineno}: not well-formed XML ({error.msg})") from None


def _role(element: Element, among_text: bool, *, is_tei: bool) -> Role:
    tag, parent = tag_of(element), element.getparent()
    if element.get("break") == "no" or element.get("ref", "").startswith("char:EOL"):
        return Role.WORD_JOIN
    if tag_of(parent) == "choice":
        edited = next(parent.iterchildren(*_EDITED), next(filter(tag_of, parent)))
        return Role.INLINE if element is edited else Role.HIDDEN
    if tag == "gap" or (is_tei and tag in _DESCRIPTIONS):
        # Closing a gap in a word would make another word of it.
        in_word = _LETTERS.search(element.get("unit", "") + element.get("extent", ""))
        return Role.LOST_LETTERS if tag == "gap" and in_word else Role.SPACE
    if tag in ("ref", "xref") and is_note_link(element):
        return Role.HIDDEN
    if tag == "hi" and _RAISED.search(" ".join(element.attrib.values())):
        return Role.RAISED
    if tag == "seg" and tag_of(parent) == "u" and not among_text:
        return Role.LINE
    inline = among_text or _ROLES.get(tag_of(parent)) in _WITHIN_A_LINE
    return _ROLES.get(tag, Role.INLINE if inline else Role.BLOCK)


def _records(root: Element, options: ReadOptions) -> list[Element]:
    """The root's children, if they are all of a kind and keep their text in a field."""
    children = list(filter(tag_of, root))
    has_text_field = any(text_fields(map(tag_of, child), options) for child in children)
    return children if has_text_field and len(set(map(tag_of, children))) == 1 else []


def _attributes(element: Element) -> dict[str, list[str]]:
    return {name.rpartition("}")[2]: [value] for name, value in element.items()}
