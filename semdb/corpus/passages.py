"""Cutting a document into passages of bounded size. No text is lost."""

import re
from collections.abc import Iterator

from semdb.corpus.cleaning import clean_characters, clean_paragraphs
from semdb.corpus.documents import Document, Passage, ReadOptions

# Chosen by hand. They decide where text is cut, and so a document's digest.
_PASSAGE_CHARACTERS = 20_000
_CONLLU_CHARACTERS = 250_000
_PARAGRAPH_CHARACTERS = 10_000
# spaCy's tokenizer takes quadratic time on a long run without spaces.
_UNBROKEN_RUN = re.compile(r"(?<!\S)\S{300,}")
_LAST_SENTENCE_END = re.compile(r""".*[a-z)][.!?]["')]* (?=["'(]?[A-Z])""")
CONLLU_BREAK = re.compile(r"\n[ \t]*\n")


def cut_passages(document: Document, options: ReadOptions) -> list[Passage]:
    if document.is_conllu:
        return list(_conllu_passages(clean_characters(document.text), document.line))
    groups: list[list[str]] = []
    room = 0
    for paragraph in clean_paragraphs(document.text, sentence_per_line=options.sentence_per_line):
        for piece in _bounded(paragraph):
            if len(piece) > room:
                groups.append([])
                room = _PASSAGE_CHARACTERS
            groups[-1].append(piece)
            room -= len(piece)
    return [Passage("\n".join(group)) for group in groups]


def _bounded(paragraph: str) -> Iterator[str]:
    paragraph = _UNBROKEN_RUN.sub(lambda run: " ".join(re.findall(".{1,100}", run[0])), paragraph)
    start = 0
    while len(paragraph) - start > _PARAGRAPH_CHARACTERS:
        limit = start + _PARAGRAPH_CHARACTERS
        sentences = _LAST_SENTENCE_END.match(paragraph, start, limit)
        space = sentences.end() - 1 if sentences else paragraph.rindex(" ", start, limit)
        yield paragraph[start:space]
        start = space + 1
    yield paragraph[start:]


def _conllu_passages(text: str, line: int) -> Iterator[Passage]:
    start = 0
    while start < len(text):
        gap = CONLLU_BREAK.search(text, start + _CONLLU_CHARACTERS)
        stop = gap.end() if gap else len(text)
        yield Passage(text[start:stop], is_conllu=True, line=line)
        line += text.count("\n", start, stop)
        start = stop
