"""The rows of CoNLL-U text as columns, and which of their sentences are faulty."""

from collections.abc import Callable, Sequence
from itertools import chain, compress, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from semdb.arrays import Ints, Mask, encode
from semdb.corpus.documents import Passage

_FIELDS = 10
_STAND_IN = "\t".join("_" * _FIELDS)


class Rows:
    """Every array has an element for each row, which is a line that is no comment or blank."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        texts = [f"{passage.text}\n".split("\n") for passage in passages]
        lines = list(map(str.strip, chain.from_iterable(texts)))
        is_blank = ~np.fromiter(map(bool, lines), bool, len(lines))
        is_comment = np.fromiter(map(str.startswith, lines, repeat("#")), bool, len(lines))
        is_row = ~(is_blank | is_comment)
        place, sentence = np.flatnonzero(is_row), np.cumsum(is_blank)
        self.sentence = sentence[place]
        marks = [i for i in np.flatnonzero(is_comment).tolist() if lines[i].startswith("# newpar")]
        self.opens_paragraph = np.isin(self.sentence, sentence[marks])

        starts = np.cumsum([0, *map(len, texts)])
        self.passage = np.searchsorted(starts, place, side="right") - 1
        first_lines = np.array([passage.line for passage in passages], dtype=np.int64)
        self._line = place - starts[self.passage] + first_lines[self.passage]
        self._faults: dict[int, tuple[int, str]] = {}  # by sentence: a row, and what is wrong

        rows = list(compress(lines, is_row.tolist()))
        widths = np.fromiter(map(str.count, rows, repeat("\t")), int, len(rows)) + 1
        self.reject(
            widths != _FIELDS,
            lambda row: f"a CoNLL-U row has 10 fields with tabs between, not {widths[row]}",
        )
        for row in np.flatnonzero(widths != _FIELDS).tolist():
            rows[row] = _STAND_IN
        self._fields = "\t".join(rows).split("\t") if rows else []
        self._encoded: dict[int, tuple[list[str], Ints]] = {}

    def field(self, row: int, column: int) -> str:
        return self._fields[row * _FIELDS + column].strip(" ")

    def column(self, column: int) -> list[str]:
        """As written, with any spaces around the values."""
        return self._fields[column::_FIELDS]

    def encoded(self, column: int) -> tuple[list[str], Ints]:
        """The column's distinct values, and each row's index among them."""
        if column not in self._encoded:
            written, index = encode(self.column(column))
            values, merged = encode(value.strip(" ") for value in written)
            self._encoded[column] = values, merged[index]
        return self._encoded[column]

    def values(self, column: int, read: Callable[[str], Any], kind: type = bool) -> NDArray[Any]:
        """`read` of each row's field, worked out once for each distinct value."""
        values, index = self.encoded(column)
        return np.fromiter(map(read, values), kind, len(values))[index]

    def count_in_sentence(self, rows: Mask) -> Ints:
        return np.asarray(np.bincount(self.sentence, rows)[self.sentence], dtype=np.int64)

    def reject(self, rows: Mask, reason: Callable[[int], str]) -> None:
        """Leave out the sentences of these rows. Each is reported for its first fault only."""
        found = np.flatnonzero(rows)
        sentences, firsts = np.unique(self.sentence[found], return_index=True)
        for sentence, row in zip(sentences.tolist(), found[firsts].tolist(), strict=True):
            self._faults.setdefault(sentence, (row, reason(row)))

    def reject_sentences(self, rows: Mask, reason: str) -> None:
        """`reject`, at the sentence's first line."""
        self.reject(self.count_in_sentence(rows) > 0, lambda _: reason)

    def require(self, rows: Mask, otherwise: str) -> None:
        """Leave out the sentences that have none of these rows."""
        self.reject(self.count_in_sentence(rows) == 0, lambda _: f"the sentence {otherwise}")

    def are_sound(self) -> Mask:
        return ~np.isin(self.sentence, list(self._faults))

    def problems(self) -> list[tuple[int, str]]:
        """(passage, reason) for each sentence that is left out."""
        return [
            (int(self.passage[row]), f"line {self._line[row]}: {reason}")
            for row, reason in sorted(self._faults.values())
        ]
