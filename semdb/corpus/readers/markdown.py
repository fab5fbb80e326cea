"""Markdown, by way of the HTML that it stands for."""

import re
from collections.abc import Iterator
from typing import Any

from semdb.corpus import limits
from semdb.corpus.documents import Document, ReadOptions
from semdb.corpus.readers.html import html_document
from semdb.corpus.sources import Source
from semdb.errors import InputError

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.{1,100000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)


def read_markdown(source: Source, options: ReadOptions) -> Iterator[Document]:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin

    metadata, text = _split_front_matter(source.whole_text(options.encoding))
    markdown = MarkdownIt("js-default", {"html": True, "maxNesting": limits.RECORD_DEPTH + 1})
    markdown.use(footnote_plugin, always_match_refs=True)
    tokens = [token for token in markdown.parse(text) if token.type not in ("fence", "code_block")]
    if any(token.level >= limits.RECORD_DEPTH for token in tokens):
        raise InputError(f"is nested past the limit of {limits.RECORD_DEPTH} levels")
    markup = markdown.renderer.render(tokens, markdown.options, {})
    yield Document(html_document(markup).text, metadata=metadata)


def _split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    import yaml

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
