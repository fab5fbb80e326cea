"""Markdown, by way of the HTML that it stands for."""

import re
from collections.abc import Iterator
from typing import Any

import yaml
from markdown_it import MarkdownIt

from semdb.corpus import limits
from semdb.corpus.documents import Document, ReadOptions
from semdb.corpus.readers.html import html_document
from semdb.corpus.sources import Source
from semdb.errors import InputError

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.{1,100000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_NOTE_MARK = re.compile(r"\[\^[^\s\[\]]+\]")
_NOTE = re.compile(rf"^ {{0,3}}{_NOTE_MARK.pattern}:", re.MULTILINE)
_INLINE_NOTE = re.compile(r"\^\[((?:[^\[\]]|\[[^\[\]]*\])*+)\]")
_LEFT_OUT = ("fence", "code_block")


def read_markdown(source: Source, options: ReadOptions) -> Iterator[Document]:
    metadata, text = _split_front_matter(source.whole_text(options.encoding))
    markdown = MarkdownIt("js-default", {"html": True, "maxNesting": limits.RECORD_DEPTH + 1})
    tokens = [token for token in markdown.parse(_plain_notes(text)) if token.type not in _LEFT_OUT]
    if any(token.level >= limits.RECORD_DEPTH for token in tokens):
        raise InputError(f"is nested past the limit of {limits.RECORD_DEPTH} levels")
    markup = markdown.renderer.render(tokens, markdown.options, {})
    yield Document(html_document(markup).text, metadata=metadata)


def _plain_notes(text: str) -> str:
    """Footnotes without their marks. Each becomes a list item, which is indented alike."""
    text = _NOTE_MARK.sub("", _NOTE.sub("\n- ", text))
    return _INLINE_NOTE.sub(r'<span class="footnote">\1</span>', text)


def _split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    if not (match := _FRONT_MATTER.match(text)):
        return {}, text
    try:
        fields = yaml.load(match[1], yaml.BaseLoader)  # builds only strings, lists and dicts
    except (yaml.YAMLError, RecursionError):
        return {}, text
    if not isinstance(fields, dict):
        return {}, text
    # Nothing nested is kept, since YAML's aliases can make that enormous.
    lists = {name: value if isinstance(value, list) else [value] for name, value in fields.items()}
    flat = {name: [v for v in values if isinstance(v, str)] for name, values in lists.items()}
    return flat, text[match.end() :]
