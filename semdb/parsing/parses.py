"""Parsed sentences, held as columns so that rules run over many tokens at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from semdb.arrays import Ints, Mask, distinct_rows
from semdb.parsing.words import Form

SPACE_AFTER = 1
SENTENCE_START = 2
PARAGRAPH_START = 4

NO_TOKEN = -1


@dataclass(frozen=True)
class Parses:
    """A run of whole sentences, with one array element for each token."""

    forms: Sequence[Form]
    labels: Sequence[str]
    form: Ints  # index into `forms`
    label: Ints  # index into `labels`
    head: Ints  # index of the governing token, or NO_TOKEN
    flags: Ints

    def __len__(self) -> int:
        return len(self.form)

    def flagged(self, flag: int) -> Mask:
        return (self.flags & flag).astype(bool)

    def sentence_numbers(self) -> Ints:
        return np.cumsum(self.flagged(SENTENCE_START)) - 1

    def form_at(self, token: int) -> Form:
        return self.forms[int(self.form[token])]

    def written(self) -> list[str]:
        """Each token as written, with the space after it. Joined, they give the text."""
        forms = [self.forms[index] for index in self.form.tolist()]
        return [
            (form.text if form.surface is None else form.surface) + " " * space
            for form, space in zip(forms, self.flagged(SPACE_AFTER).tolist(), strict=True)
        ]

    def part(self, start: int, stop: int) -> "Parses":
        """The sentences between two sentence boundaries, with only the forms that they use."""
        used, form = np.unique(self.form[start:stop], return_inverse=True)
        head = self.head[start:stop]
        return Parses(
            [self.forms[index] for index in used.tolist()],
            self.labels,
            form,
            self.label[start:stop],
            np.where(head == NO_TOKEN, NO_TOKEN, head - start),
            self.flags[start:stop],
        )

    def with_forms_changed(
        self, tokens: Ints, reasons: Ints, change: Callable[[Form, int], Form]
    ) -> "Parses":
        """Give each of `tokens` the form `change(its form, its reason)`."""
        examples, kind = distinct_rows(self.form[tokens], reasons)
        changed = [change(self.form_at(tokens[i]), int(reasons[i])) for i in examples.tolist()]
        form = self.form.copy()
        form[tokens] = len(self.forms) + kind
        return replace(self, forms=[*self.forms, *changed], form=form)
