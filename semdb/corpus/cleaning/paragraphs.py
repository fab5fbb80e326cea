"""Cutting text into paragraphs, each cleaned and on one line."""

import re

from semdb.corpus.cleaning.characters import clean_characters
from semdb.corpus.cleaning.gutenberg import without_boilerplate
from semdb.corpus.cleaning.line_breaks import rejoin_words
from semdb.corpus.cleaning.residue import decode_markup, without_marks

_SOFT_BREAK = re.compile("\xad[ \t]*\n[ \t]*")
_BLANK_LINE = re.compile(r"\n\s*\n")
_DASH = re.compile("--+")


def clean_paragraph(text: str) -> str:
    text = without_marks(clean_characters(decode_markup(text)))
    return " ".join(_DASH.sub(" -- ", text).split())


def clean_paragraphs(text: str, *, sentence_per_line: bool = False) -> list[str]:
    """Paragraphs, each on one line. Blank lines part them, and other line breaks are wraps."""
    text = decode_markup(text).replace("\r\n", "\n").replace("\r", "\n")
    text = without_boilerplate(clean_characters(_SOFT_BREAK.sub("", text)))
    pieces = text.split("\n") if sentence_per_line else _BLANK_LINE.split(rejoin_words(text))
    return [paragraph for paragraph in map(clean_paragraph, pieces) if paragraph]
