"""Running text from tokens."""

import re
from collections.abc import Iterator, Sequence

GLUE = ""  # stands between two tokens that had no space between them

_TREEBANK = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "``": "“", "''": "”"}
_JOINS_LEFT = re.compile(r"[.,;:!?%)\]}”’…]+|n['’]t|['’](?:s|m|d|re|ve|ll)", re.IGNORECASE)
_JOINS_RIGHT = re.compile(r"[(\[{“‘„¿¡$£]|(?:[cdjlmnst]|qu)['’]", re.IGNORECASE)
_SPLIT_WORDS = {("gon", "na"), ("wan", "na"), ("got", "ta")}


def glued_text(tokens: Sequence[str]) -> str:
    """The text of tokens whose file records where there was no space."""
    before = [GLUE, *tokens]
    return "".join(
        token if GLUE in (last, token) else f" {token}"
        for last, token in zip(before, tokens, strict=False)
    )


def spaced_text(tokens: Sequence[str]) -> str:
    """The text of tokens whose file does not, spaced as people write."""
    return glued_text(list(_with_glue([_TREEBANK.get(token, token) for token in tokens])))


def _with_glue(tokens: Sequence[str]) -> Iterator[str]:
    is_open = {'"': False, "'": False}
    last = ""
    for number, token in enumerate(tokens, 1):
        left, right = bool(_JOINS_LEFT.fullmatch(token)), bool(_JOINS_RIGHT.fullmatch(token))
        if token in is_open:
            is_possessive = token == "'" and last.endswith("s")
            left = is_open[token] or is_possessive or number == len(tokens)
            is_open[token] = right = not left
        if left or (last.lower(), token) in _SPLIT_WORDS:
            yield GLUE
        yield token
        if right:
            yield GLUE
        last = token
