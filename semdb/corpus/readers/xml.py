"""XML: TEI, lists of records, and any other vocabulary."""

import re
from collections.abc import Iterator
from functools import cache
from html.entities import html5
from typing import Any

from semdb.corpus.documents import Document, Problem, ReadOptions
from semdb.corpus.readers.html import html_document
from semdb.corpus.readers.markup import Element, Role, running_text, tag_of
from semdb.corpus.readers.records import text_fields, to_document
from semdb.corpus.sources import Source
from semdb.errors import InputError

_INLINE = (
    *("hi", "emph", "foreign", "name", "persName", "placeName", "orgName", "rs", "ref", "seg"),
    *("choice", "corr", "reg", "expan", "add", "subst", "supplied", "unclear", "app", "lem", "g"),
    *("said", "q", "pc", "c", "forename", "surname", "gap", "milestone", "anchor"),
    *("i", "b", "em", "strong", "span", "a", "italic", "bold"),
)
_ROLES = {
    **dict.fromkeys(_INLINE, Role.INLINE),
    **dict.fromkeys(("p", "ab", "head", "div", "item", "cell", "lg", "sp", "para"), Role.BLOCK),
    **dict.fromkeys(("l", "lb", "pb", "cb", "br", "w", "s"), Role.LINE),
    **dict.fromkeys(("note", "stage", "figure"), Role.ASIDE),
    **dict.fromkeys(("teiHeader", "fw", "del", "rdg", "speaker", "standOff"), Role.HIDDEN),
}
_TEI = ("TEI", "TEI.2")
_EDITED = ("{*}corr", "{*}reg", "{*}expan")
_HEADER_FIELDS = {
    "title": ["titleStmt//{*}title"],
    "author": ["titleStmt//{*}author"],
    "date": ["creation//{*}date", "sourceDesc//{*}date", "publicationStmt//{*}date"],
}
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_ENTITY_OR_CDATA = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(\w+;)|<!\[CDATA\[.*?(?:]]>|\Z)", re.S)


def read_xml(source: Source, options: ReadOptions) -> Iterator[Document | Problem]:
    markup = source.whole_text(options.encoding).strip()
    if not markup:
        return
    root = _parse(markup)

    @cache
    def has_own_text(element: Element) -> bool:
        return any((text or "").strip() for text in (element.text, *(c.tail for c in element)))

    def text_of(element: Element) -> str:
        return running_text(element, lambda child: _role(child, has_own_text(child.getparent())))

    if tag_of(root) == "html":
        yield html_document(markup)
    elif texts := [element for element in root.iter() if tag_of(element) in _TEI]:
        # A collection may be nested in a TEI element of its own.
        innermost = [t for t in texts if not any(tag_of(child) in _TEI for child in t)]
        for number, tei in enumerate(innermost, 1):
            if len(innermost) == 1:
                yield Document(text_of(tei), metadata=_header(tei))
            else:
                yield Document(text_of(tei), tei.get(_XML_ID), number, _header(tei))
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
    from lxml import etree

    # Entities such as &mdash; come from a DTD, and no outside file is ever loaded.
    def spell_out(match: re.Match[str]) -> str:
        return "".join(f"&#{ord(c)};" for c in html5[match[1]]) if match[1] in html5 else match[0]

    parser = etree.XMLParser(encoding="utf-8", huge_tree=True, resolve_entities="internal")
    try:
        return etree.fromstring(_ENTITY_OR_CDATA.sub(spell_out, markup).encode(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"line {error.lineno}: not well-formed XML ({error.msg})") from None


def _role(element: Element, among_text: bool) -> Role:
    tag, parent = tag_of(element), element.getparent()
    if element.get("break") == "no":
        return Role.WORD_JOIN
    if tag_of(parent) == "choice":
        edited = next(parent.iterchildren(*_EDITED), parent[0])
        return Role.INLINE if element is edited else Role.HIDDEN
    inline = among_text or _ROLES.get(tag_of(parent)) in (Role.INLINE, Role.LINE)
    return _ROLES.get(tag, Role.INLINE if inline else Role.BLOCK)


def _header(tei: Element) -> dict[str, Any]:
    fields = {}
    for name, paths in _HEADER_FIELDS.items():
        found = (element for path in paths for element in tei.iterfind("{*}teiHeader//{*}" + path))
        if (element := next(found, None)) is not None:
            fields[name] = element.get("when") or "".join(element.itertext())
    return fields


def _records(root: Element, options: ReadOptions) -> list[Element]:
    """The root's children, if they are all of a kind and keep their text in a field."""
    children = list(filter(tag_of, root))
    has_text_field = any(text_fields(map(tag_of, child), options) for child in children)
    return children if has_text_field and len(set(map(tag_of, children))) == 1 else []


def _attributes(element: Element) -> dict[str, list[str]]:
    return {name.rpartition("}")[2]: [value] for name, value in element.items()}
