"""HTML."""

import re
from collections.abc import Iterator

from lxml import etree

from semdb.corpus.documents import Document, ReadOptions
from semdb.corpus.readers.markup import Element, Role, is_note_link, running_text, tag_of
from semdb.corpus.readers.style_sheets import raises, raising_classes
from semdb.corpus.sources import Source
from semdb.errors import InputError

_BLOCKS = (
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details"),
    *("div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3"),
    *("h4", "h5", "h6", "header", "hr", "legend", "li", "main", "ol", "p", "section", "summary"),
    *("table", "td", "th", "tr", "ul"),
)
_HIDDEN = (
    *("title", "script", "style", "template", "noscript", "nav", "svg", "math", "iframe"),
    *("select", "button", "textarea", "rt", "rp"),
)
_ROLES = {
    **dict.fromkeys(_BLOCKS, Role.BLOCK),
    **dict.fromkeys(_HIDDEN, Role.HIDDEN),
    "pre": Role.PREFORMATTED,
    "br": Role.LINE,
    "sup": Role.RAISED,
}
# Classes, ARIA roles and EPUB types that mark what is not the author's text.
_APPARATUS = frozenset(
    [
        *("noteref", "fnanchor", "footnote-ref", "footnote-reference", "footnote-anchor"),
        *("backlink", "mw-cite-backlink", "footnote-back", "footnote-backref", "reversefootnote"),
        *("mw-editsection", "editsection", "headerlink", "mw-jump-link", "sr-only"),
        *("pagenum", "pageno", "linenum", "navigation", "landmarks", "page-list"),
    ]
)
_BOOK_APPARATUS = frozenset(["pagebreak", "toc", "imprint", "colophon", "copyright-page"])
_NOTES = frozenset(["footnote", "sidenote", "marginnote"])
_WORD = re.compile(r"[^\W\d]{2}")
_NOT_SHOWN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_METADATA = ("author", "date", "keywords")
_PAGE_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)


def read_html(source: Source, options: ReadOptions) -> Iterator[Document]:
    yield html_document(source.whole_text(options.encoding))


def html_document(markup: str, raising: frozenset[str] = frozenset()) -> Document:
    """`raising` has the classes that outside style sheets make superscripts of."""
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    # The parser would drop whatever follows an end tag of the page, as in joined files.
    root = etree.fromstring(_PAGE_END.sub("", markup).encode(errors="ignore") or b" ", parser)
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise InputError("is nested past the limit of 2,048 levels")
    if root is None:
        return Document("")
    named = {(meta.get("name") or "").lower(): meta.get("content") for meta in root.iter("meta")}
    metadata = {"title": root.findtext("head/title")} | {k: named.get(k) for k in _METADATA}
    raising |= raising_classes("".join(style.text or "" for style in root.iter("style")))
    return Document(running_text(root, lambda element: _role(element, raising)), metadata=metadata)


def _role(element: Element, raising: frozenset[str]) -> Role:
    role = _ROLES.get(tag_of(element), Role.INLINE)
    if element.attrib:
        if _is_apparatus(element, role):
            return Role.HIDDEN
        classes = element.get("class", "").split()
        if role is Role.INLINE and (
            raising.intersection(classes) or raises(element.get("style", ""))
        ):
            return Role.RAISED
        if element.tag == "span" and _NOTES.intersection(classes):
            is_mark = not _WORD.search("".join(element.itertext()))
            return Role.RAISED if is_mark else Role.NOTE
    previous = element.getprevious()
    after_break = (
        previous is not None and previous.tag == "br" and not (previous.tail or "").strip()
    )
    if element.tag == "br" and after_break:
        return Role.BLOCK
    return role


def _is_apparatus(element: Element, role: Role) -> bool:
    # A block that a style hides is often one that a script shows: a tab, or the whole page.
    is_styled_away = role is Role.INLINE and _NOT_SHOWN.search(element.get("style", ""))
    if element.get("hidden") is not None or is_styled_away:
        return True
    types = f"{element.get('epub:type', '')} {element.get('role', '')}".replace("doc-", "").split()
    # A class may describe a whole page, as in <body class="navigation">.
    classes = [] if role is Role.BLOCK else element.get("class", "").lower().split()
    if _APPARATUS.intersection(types + classes) or _BOOK_APPARATUS.intersection(types):
        return True
    return element.tag == "a" and "#" in element.get("href", "") and is_note_link(element)
