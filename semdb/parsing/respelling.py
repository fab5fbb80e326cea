"""Showing the model another spelling of a paragraph, and keeping the one that was written."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from semdb.arrays import Ints
from semdb.parsing.parses import SPACE_AFTER, Parses
from semdb.parsing.words import Form


class Edit(NamedTuple):
    """The model reads `shown` in place of the characters from `start` to `stop`."""

    start: int
    stop: int
    shown: str


class Respelling:
    """Paragraphs with edits, which come in order and don't overlap."""

    def __init__(self, paragraphs: Sequence[str], edits_of: Callable[[str], list[Edit]]) -> None:
        self._written = "".join(paragraphs)
        self.paragraphs: list[str] = []
        # Each edit's start and stop in all that is written, and in all that is shown.
        spans: list[tuple[int, int, int, int]] = []
        written = shown = 0
        for paragraph in paragraphs:
            pieces, done = [], 0
            for start, stop, text in edits_of(paragraph):
                pieces += [paragraph[done:start], text]
                shown += start - done
                spans.append((written + start, written + stop, shown, shown + len(text)))
                shown, done = shown + len(text), stop
            self.paragraphs.append("".join([*pieces, paragraph[done:]]))
            written, shown = written + len(paragraph), shown + len(paragraph) - done
        self._spans = np.array(spans, dtype=np.int64).reshape(-1, 4)

    def restore(self, parses: Parses, rewrite: Callable[[Form, str], Form]) -> Parses:
        """From the parses of `paragraphs`. `rewrite` gets an edited form and its written text."""
        if not len(self._spans):
            return parses
        width = np.array([len(form.text) for form in parses.forms])[parses.form]
        space = parses.flagged(SPACE_AFTER)
        bounds = np.append(0, np.cumsum(width + space))
        _, _, first, last = self._spans.T
        touched = np.zeros(len(bounds), dtype=np.int64)
        np.add.at(touched, bounds.searchsorted(first, "right") - 1, 1)
        np.add.at(touched, bounds.searchsorted(last), -1)
        tokens = np.flatnonzero(np.cumsum(touched))

        forms, form, flags = list(parses.forms), parses.form.copy(), parses.flags.copy()
        starts, stops = (self._as_written(bounds[t]).tolist() for t in (tokens, tokens + 1))
        for token, start, stop in zip(tokens.tolist(), starts, stops, strict=True):
            text = self._written[start:stop]
            if not text.endswith(" "):
                flags[token] &= ~SPACE_AFTER
            if (text := text.removesuffix(" ")) != forms[form[token]].text:
                forms.append(rewrite(forms[form[token]], text))
                form[token] = len(forms) - 1
        return replace(parses, forms=forms, form=form, flags=flags)

    def _as_written(self, offsets: Ints) -> Ints:
        """Where places in the shown text are in the written one. An edit's ends stay its ends."""
        start, stop, shown_start, shown_stop = np.vstack([[0, 0, 0, 0], self._spans]).T
        edit = shown_start.searchsorted(offsets, "right") - 1
        from_end = stop[edit] + offsets - shown_stop[edit]
        is_start = offsets == shown_start[edit]
        return np.asarray(np.where(is_start, start[edit], np.maximum(from_end, start[edit])))
