"""A sentence under revision: tokens change, and all other characters stay as they were typed."""

import re
from functools import lru_cache
from itertools import accumulate

from semdb.corpus.cleaning import clean_paragraph
from semdb.parsing.parses import SPACE_AFTER
from semdb.parsing.targets import Target

Span = tuple[int, int]
_CHARACTER = re.compile(r"&#?\w+;|.[\u0300-\u036f]*", re.DOTALL)
_cleaned = lru_cache(1000)(clean_paragraph)


class Draft:
    def __init__(self, text: str, spans: list[Span]) -> None:
        self._text, self._spans = text, spans
        self.words: dict[int, str] = {}  # the new text of a token; "" removes it
        self.before: dict[int, str] = {}  # words to add, with their space
        self.after: dict[int, str] = {}

    def typed(self, token: int) -> str:
        return self._text[slice(*self._spans[token])]

    def is_joined(self, token: int) -> bool:
        """Whether it is written as one with the token before, as "n't" is."""
        return 0 < token < len(self._spans) and self._spans[token - 1][1] == self._spans[token][0]

    def written(self, marked: int) -> tuple[str, int, int]:
        """The new sentence, and the place of the token `marked`, or of what is added after it."""
        text, done, start, stop = "", 0, 0, 0
        for token in sorted({*self.words, *self.before, *self.after}):
            first, last = self._spans[token]
            text += self._text[done:first] + self.before.get(token, "")
            word, done = self.words.get(token, self.typed(token)), last
            if token == marked and token in self.after:
                start = len(text + word) + 1
                stop = len(text + word + self.after[token])
            elif token == marked:
                start, stop = len(text), len(text + word)
            elif not word and token not in self.after:
                if self._text[last : last + 1] == " " and not text[-1:].isalnum():
                    done += 1
                else:
                    text = text.rstrip()
            text += word + self.after.get(token, "")
        return text + self._text[done:], start, stop


def locate_tokens(target: Target, typed: str | None) -> tuple[str, list[Span]]:
    """The text to revise, and each token's place in it."""
    written = _written(target)
    spelled = "".join(written).rstrip()
    starts = accumulate(map(len, written), initial=0)
    spans = [(at, at + len(text.rstrip())) for at, text in zip(starts, written, strict=False)]
    if typed is None or typed.rstrip() == spelled:
        return typed or spelled, spans

    from rapidfuzz.distance import Levenshtein  # noqa: PLC0415 (only for odd text)

    pieces = [
        (_cleaned(m[0]) or " " * m[0].isspace(), m.span()) for m in _CHARACTER.finditer(typed)
    ]
    origins = [span for text, span in pieces for _ in text] + [(len(typed), len(typed))]
    places = [
        origins[min(op.dest_start + step, max(op.dest_start, op.dest_end - 1))]
        for op in Levenshtein.opcodes(spelled, "".join(text for text, _ in pieces))
        for step in range(op.src_end - op.src_start)
    ] + origins[-1:]
    return typed, [(places[a][0], places[b - 1][1] if b > a else places[a][0]) for a, b in spans]


def _written(target: Target) -> list[str]:
    """CoNLL-U writes all of "don't" on its first word. Here its words are written one by one."""
    parses, written = target.parses, target.parses.written()
    forms = [parses.form_at(token) for token in range(len(parses))]
    for first in (token for token, form in enumerate(forms) if form.surface):
        stop = next((t for t in range(first + 1, len(forms)) if forms[t].surface != ""), len(forms))
        texts = [form.text for form in forms[first:stop]]
        is_plain = "".join(texts) == forms[first].surface
        if is_plain or first <= target.token < stop:
            written[first:stop] = [text + " " * (not is_plain) for text in texts]
            written[stop - 1] = texts[-1] + " " * bool(parses.flags[stop - 1] & SPACE_AFTER)
    return written
