"""The running text of an HTML or XML tree."""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from semdb.corpus.encodings import UNKNOWN_CHARACTER
from semdb.corpus.readers import note_marks

Element = Any  # lxml's, which is imported only when a file needs it

_BLANK_LINES = re.compile(r"\n\s*\n")


class Role(Enum):
    INLINE = auto()
    BLOCK = auto()
    PREFORMATTED = auto()  # a block whose blank lines part paragraphs
    LINE = auto()  # starts a line, and the sentence may go on
    WORD = auto()  # has a space before it
    RAISED = auto()  # a superscript, which may be a note's mark
    ASIDE = auto()  # would break the sentence that it stands in, and moves to the end
    NOTE = auto()  # likewise, but moves only behind its paragraph
    # The content of these is left out.
    HIDDEN = auto()
    SPACE = auto()
    WORD_JOIN = auto()  # a line break inside a word
    LOST_LETTERS = auto()


_BREAK = "\n\n"
_AROUND = {
    Role.INLINE: ("", ""),
    Role.BLOCK: (_BREAK, _BREAK),
    Role.PREFORMATTED: (_BREAK, _BREAK),
    Role.LINE: ("\n", ""),
    Role.WORD: (" ", ""),
    Role.RAISED: (note_marks.RAISE, note_marks.LOWER),
}
_INSTEAD = {
    Role.HIDDEN: "",
    Role.SPACE: " ",
    Role.WORD_JOIN: "\0",
    Role.LOST_LETTERS: UNKNOWN_CHARACTER,
}
_WORD_JOIN = re.compile(r"(?<![\s-])[-¬]?\s*\x00[\s\x00]*")
_WORD_END = re.compile(r"""[^\W\d]{2}[.,;:!?"'”’)]*\Z""")
_LONGEST_MARK = 30


def tag_of(element: Element) -> str:
    """The name without its namespace. Comments and the like have none."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def running_text(root: Element, role_of: Callable[[Element], Role]) -> str:
    pieces: list[str] = []
    roots, notes = [root], list[Element]()
    for top in roots:
        # Elements still to enter, and text to add on leaving them. A deep tree needs no recursion.
        stack: list[tuple[Element, bool, Role | None]] = [(top, False, Role.BLOCK)]
        while stack:
            item, verbatim, role = stack.pop()
            if isinstance(item, str):
                _add(pieces, item, verbatim)
                if role is Role.BLOCK:
                    stack.extend((note, False, Role.BLOCK) for note in reversed(notes))
                    notes.clear()
                continue
            if role is None:
                stack.append((item.tail or "", verbatim, None))
                role = role_of(item) if tag_of(item) else Role.HIDDEN
            if role in _AROUND:
                before, after = _AROUND[role]
                verbatim = verbatim or role is Role.PREFORMATTED
                _add(pieces, before, verbatim=before == _BREAK)
                _add(pieces, item.text or "", verbatim)
                stack.append((after, True, role))
                stack.extend((child, verbatim, None) for child in reversed(item))
            elif role in _INSTEAD:
                _add(pieces, _INSTEAD[role], verbatim=False)
            else:
                (roots if role is Role.ASIDE else notes).append(item)
    return note_marks.without_note_marks(_WORD_JOIN.sub("", "".join(pieces)))


def is_note_link(link: Element) -> bool:
    """Whether a link within a text is a note's mark or a way back, rather than words of it."""
    parent, previous = link.getparent(), link.getprevious()
    if len(text := "".join(link.itertext()).strip()) > _LONGEST_MARK:
        return False
    if note_marks.SIGN_OR_BRACKETED.fullmatch(text) or text.startswith(("↩", "↑")):
        return True
    raised = "".join(part for sup in link.iter("{*}sup") for part in sup.itertext()).strip()
    if tag_of(parent) == "sup" or raised == text:
        return True
    # A style sheet may raise it, but the 3 of "see section 3" follows a space.
    before = (parent.text if previous is None else previous.tail) or ""
    return bool(note_marks.NUMBERS.fullmatch(text) and _WORD_END.search(before[-_LONGEST_MARK:]))


def _add(pieces: list[str], text: str, verbatim: bool) -> None:
    """In markup a blank line is just space, even when tags stand between its two line ends."""
    if not verbatim:
        text = _BLANK_LINES.sub("\n", text)
        if pieces and pieces[-1].rstrip(" \t").endswith("\n"):
            text = text.lstrip()
    if text:
        pieces.append(text)
