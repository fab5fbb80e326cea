"""Sentences of the corpus, with their word picked out."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from semdb.cli.tables import console
from semdb.escaping import printable
from semdb.search.results import Example

_STYLES = {"plain": "", "word": "bold reverse", "mark": "bold underline"}
_DOCUMENT_WIDTH = 18


def draw_sentences(examples: Sequence[Example], indent: str = "") -> None:
    for example in examples:
        source = Text(printable(_source(example)), "dim")
        for text, margin in ((_highlighted(example), indent), (source, indent + "  ")):
            for line in text.wrap(console(), console().width - len(margin)):
                line.rstrip()
                console().print(Text(margin) + line)


def _source(example: Example) -> str:
    """The document's name, and as many of its fields as fit on the line."""
    source = example.document
    for field, value in example.metadata.items():
        fact = f"; {field} {', '.join(map(str, value)) if isinstance(value, list) else value}"
        source += fact * (len(source + fact) <= console().width - 4)
    return source


def draw_keyword_lines(examples: Sequence[Example]) -> None:
    """One line each, with the word in the middle."""
    room = console().width - _DOCUMENT_WIDTH - 2
    before = max(room // 2 - 4, 0)
    for example in examples:
        whole, at = _highlighted(example), len(_highlighted(example, until_word=True))
        left = whole[max(at - before, 0) : at]
        while left.cell_len > before:
            left = left[1:]
        line = Text(" " * (before - left.cell_len)) + left + whole[at:]
        line.truncate(room, pad=True)
        name = printable(example.document)
        while cell_len(name) > _DOCUMENT_WIDTH:
            name = "…" + name[2:]
        console().print(line + Text(f"  {name}", "dim"), no_wrap=True)


def _highlighted(example: Example, *, until_word: bool = False) -> Text:
    """Where the output has no styles, as in a file, brackets stand in."""
    text = Text()
    for piece, kind in example.pieces():
        if until_word and kind == "word":
            break
        bracketed = kind != "plain" and console().color_system is None
        text.append(printable(f"[{piece}]" if bracketed else piece), _STYLES[kind])
    return text
