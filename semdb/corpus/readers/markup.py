"""The running text of an HTML or XML tree."""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import Any

Element = Any  # lxml's, which is imported only when a file needs it

_BLANK_LINES = re.compile(r"\n\s*\n")


class Role(Enum):
    INLINE = auto()
    BLOCK = auto()
    PREFORMATTED = auto()  # a block whose blank lines part paragraphs
    LINE = auto()  # starts a line, and the sentence may go on
    WORD_JOIN = auto()  # a line break inside a word
    ASIDE = auto()  # a note, which would break the sentence that it stands in
    HIDDEN = auto()


_BEFORE = {Role.BLOCK: "\n\n", Role.PREFORMATTED: "\n\n", Role.LINE: "\n", Role.WORD_JOIN: "\0"}
_AFTER = {Role.BLOCK: "\n\n", Role.PREFORMATTED: "\n\n"}
_WORD_JOIN = re.compile(r"(?<![\s-])-?\s*\x00\s*")


def tag_of(element: Element) -> str:
    """The name without its namespace. Comments and the like have none."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def running_text(root: Element, role_of: Callable[[Element], Role]) -> str:
    texts, roots = [], [root]
    for top in roots:
        pieces: list[str] = []
        # Elements still to enter, and text to add on leaving them. A deep tree needs no recursion.
        stack: list[tuple[Element, bool]] = [(top, False)]
        while stack:
            item, verbatim = stack.pop()
            if isinstance(item, str):
                _add(pieces, item, verbatim)
                continue
            if item is not top:
                stack.append((item.tail or "", verbatim))
            role = Role.BLOCK if item is top else role_of(item) if tag_of(item) else Role.HIDDEN
            if role is Role.ASIDE:
                roots.append(item)
            elif role is not Role.HIDDEN:
                verbatim = verbatim or role is Role.PREFORMATTED
                _add(pieces, _BEFORE.get(role, ""), verbatim=role is not Role.LINE)
                _add(pieces, item.text or "", verbatim)
                stack.append((_AFTER.get(role, ""), True))
                stack.extend((child, verbatim) for child in reversed(item))
        texts.append("".join(pieces))
    return _WORD_JOIN.sub("", "".join(texts))


def _add(pieces: list[str], text: str, verbatim: bool) -> None:
    """In markup a blank line is just space, even when tags stand between its two line ends."""
    if not verbatim:
        text = _BLANK_LINES.sub("\n", text)
        if pieces and pieces[-1].rstrip(" \t").endswith("\n"):
            text = text.lstrip()
    if text:
        pieces.append(text)
