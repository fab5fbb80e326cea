"""HTML."""

import re
from collections.abc import Iterator

from semdb.corpus.documents import Document, ReadOptions
from semdb.corpus.readers.markup import Element, Role, running_text, tag_of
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
}
_METADATA = ("author", "date", "keywords")
_PAGE_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)


def read_html(source: Source, options: ReadOptions) -> Iterator[Document]:
    yield html_document(source.whole_text(options.encoding))


def html_document(markup: str) -> Document:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    # The parser would drop whatever follows an end tag of the page, as in joined files.
    root = etree.fromstring(_PAGE_END.sub("", markup).encode(errors="ignore") or b" ", parser)
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise InputError("is nested past the limit of 2,048 levels")
    if root is None:
        return Document("")
    named = {(meta.get("name") or "").lower(): meta.get("content") for meta in root.iter("meta")}
    metadata = {"title": root.findtext("head/title")} | {k: named.get(k) for k in _METADATA}
    return Document(running_text(root, _role), metadata=metadata)


def _role(element: Element) -> Role:
    if element.get("hidden") is not None:
        return Role.HIDDEN
    previous = element.getprevious()
    after_break = (
        previous is not None and previous.tag == "br" and not (previous.tail or "").strip()
    )
    if element.tag == "br" and after_break:
        return Role.BLOCK
    return _ROLES.get(tag_of(element), Role.INLINE)
