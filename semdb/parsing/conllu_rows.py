"""The rows of CoNLL-U text as columns, and which of their sentences are faulty."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, compress, count, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from semdb.arrays import Ints, Mask
from semdb.corpus.documents import Passage

ID, FORM, HEAD, DEPREL, MISC = 0, 1, 6, 7, 9

_FIELDS = 10
_ROWS_AT_ONCE = 1000  # so that their fields stay in the processor's cache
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
        self._rows = rows
        self.columns = _encode_columns(rows)

    def field(self, row: int, column: int) -> str:
        return self._rows[row].split("\t")[column].strip(" ")

    def values(self, column: int, read: Callable[[str], Any], kind: type = bool) -> NDArray[Any]:
        """`read` of each row's field, worked out once for each distinct value."""
        values, index = self.columns[column]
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


def _encode_columns(rows: list[str]) -> dict[int, tuple[list[str], Ints]]:
    """Each column's distinct values, and each row's index among them. FORM runs on to FEATS."""
    codes: dict[int, dict[str, int]] = {
        column: defaultdict(count().__next__) for column in (ID, FORM, HEAD, DEPREL, MISC)
    }
    indexes: dict[int, list[int]] = {column: [] for column in codes}
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        fields = "\t".join(rows[start : start + _ROWS_AT_ONCE]).split("\t")
        forms = map("\t".join, zip(*(fields[i::_FIELDS] for i in range(FORM, HEAD)), strict=True))
        for column, code in codes.items():
            values = forms if column == FORM else fields[column::_FIELDS]
            indexes[column] += map(code.__getitem__, values)
    return {
        column: ([value.strip(" ") for value in code], np.array(indexes[column], dtype=np.int64))
        for column, code in codes.items()
    }
