"""Array types and the few array idioms that several layers share."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]

Value = TypeVar("Value", bound=Hashable)


def encode(values: Iterable[Value]) -> tuple[list[Value], Ints]:
    """The distinct values in order of appearance, and each value's index among them."""
    codes: dict[Value, int] = {}
    indexes = [codes.setdefault(value, len(codes)) for value in values]
    return list(codes), np.array(indexes, dtype=np.int64)


def distinct_rows(*columns: NDArray[Any]) -> tuple[Ints, Ints]:
    """For columns of small integers: one row of each distinct kind, and every row's kind."""
    key = np.zeros(len(columns[0]), dtype=np.int64)
    for column in columns:
        low, high = int(column.min(initial=0)), int(column.max(initial=0))
        if int(key.max(initial=0)) >= 2**62 // (high - low + 1):
            key = np.unique(key, return_inverse=True)[1]
        key = key * (high - low + 1) + (column.astype(np.int64) - low)
    distinct, kind = np.unique(key, return_inverse=True)
    example = np.empty(len(distinct), dtype=np.int64)
    example[kind] = np.arange(len(key))
    return example, kind


def expand_ranges(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every index inside the ranges, as (which range it is in, the index)."""
    lengths = stops - starts
    owner = np.repeat(np.arange(len(starts)), lengths)
    return owner, np.arange(len(owner)) + (stops - np.cumsum(lengths))[owner]


def join(left: Ints, right: Ints) -> tuple[Ints, Ints]:
    """All pairs of indexes (i, j) with left[i] == right[j]."""
    order = np.argsort(right, kind="stable")
    keys = right[order]
    i, j = expand_ranges(np.searchsorted(keys, left), np.searchsorted(keys, left, side="right"))
    return i, order[j]


def follow(pointer: Ints) -> Ints:
    """Where each chain of pointers ends. An element that points to itself is an end."""
    for _ in range(len(pointer).bit_length() + 1):
        further = pointer[pointer]
        if np.array_equal(further, pointer):
            break
        pointer = further
    return pointer


def unit_rows(matrix: Floats) -> Floats:
    """Rows scaled to length one. A row of zeros stays zero."""
    lengths = np.linalg.norm(matrix, axis=-1, keepdims=True)
    scaled: Floats = matrix / np.where(lengths > 0, lengths, 1)
    return scaled


def logistic(log_odds: Floats) -> Floats:
    """SciPy's `expit`, whose import would take longer than a whole answer."""
    return np.exp(-np.logaddexp(0, -log_odds))


def softmax(log_odds: Floats) -> Floats:
    shares = np.exp(log_odds - log_odds.max())
    return np.asarray(shares / shares.sum())


def rows_of(*columns: NDArray[Any]) -> Iterator[tuple[Any, ...]]:
    """Columns as rows of Python numbers, without holding them all at once."""
    step = 50_000
    for start in range(0, len(columns[0]), step):
        yield from zip(*(column[start : start + step].tolist() for column in columns), strict=True)


def within_ranges(values: Ints, starts: Ints, stops: Ints) -> Mask:
    """Which values lie in one of the sorted, separate ranges."""
    return np.asarray(values < np.append(stops, 0)[np.searchsorted(starts, values, "right") - 1])
