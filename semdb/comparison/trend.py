"""How often words occur along a numeric field, such as the year."""

import math
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from itertools import count

import numpy as np

from semdb.comparison.requests import TrendRequest
from semdb.comparison.results import Trend, TrendPoint
from semdb.corpus.metadata import Value
from semdb.corpus.values.conventions import Convention, as_number
from semdb.errors import FilterError
from semdb.escaping import quoted
from semdb.messages import command, counted
from semdb.search.coverage import coverage_notes
from semdb.store.document_words import document_sizes
from semdb.store.field_columns import FieldColumn, read_column
from semdb.store.filters import all_of
from semdb.store.selection import lacking
from semdb.store.sentences import SentenceFinder
from semdb.store.subcorpora import Subcorpus

_USUAL_POINTS = 25


def count_trend(subcorpus: Subcorpus, finder: SentenceFinder, request: TrendRequest) -> Trend:
    texts, pos, field, step = request.words, request.pos, request.over, request.step
    by_number, left_out = _documents_by_number(subcorpus, read_column(subcorpus.store, field))
    width = Decimal(str(step)) if step else _round_step(list(by_number))
    groups: dict[int, set[int]] = defaultdict(set)
    for number, ids in by_number.items():
        groups[math.floor(number / width)] |= ids
    sizes = document_sizes(subcorpus.store)

    name, points, notes = quoted(field), [], [*subcorpus.notes, *left_out]
    meant = {subcorpus.present(subcorpus.meant_word(text, pos)): text for text in texts}
    for word, text in meant.items():
        notes += coverage_notes(subcorpus, text, word)
        owners = finder.document_ids(subcorpus.hits(word).position)
        counts = np.bincount(owners, minlength=len(sizes))
        for index, ids in sorted(groups.items()):
            start, stop = index * width, (index + 1) * width
            span = f"{name}>={_written(start)} and {name}<{_written(stop)}"
            tokens, found = int(sizes[list(ids)].sum()), int(counts[list(ids)].sum())
            points.append(
                TrendPoint(
                    *word.word,
                    _plain(start),
                    _plain(stop),
                    str(all_of(subcorpus.where, span)),
                    tokens,
                    found,
                    round(found / tokens * 1e6, 2),
                )
            )
    return Trend(field, _plain(width), subcorpus.where, points, notes)


def _documents_by_number(
    subcorpus: Subcorpus, column: FieldColumn
) -> tuple[dict[Decimal, set[int]], list[str]]:
    """And a note on the documents that have no number."""
    inside = set(subcorpus.document_ids)
    values = [value for value, ids in column.values.items() if not inside.isdisjoint(ids)]

    def numbers_by(convention: Convention) -> dict[Value, float]:
        return {v: as_number(q) for v in values if (q := convention.read(v)) is not None}

    numbers, found = column.agreed(numbers_by), defaultdict[float, set[int]](set)
    for value, number in numbers.items():
        found[number] |= inside.intersection(column.values[value])
    if not found:
        raise FilterError(
            f"A trend needs numbers or dates, and these documents have none for {column.name!r}. "
            + command("info")
            + " lists the fields.",
            parameter="over",
            value=column.name,
        )
    notes = []
    if left_out := inside.difference(*found.values()):
        reasons = "; ".join(lacking(column, left_out, values))
        notes.append(f"The trend leaves out {counted(len(left_out), 'document')}: {reasons}.")
    return {Decimal(str(number)): ids for number, ids in found.items()}, notes


def _written(number: Decimal) -> str:
    """Never with three decimals, which a filter might take for thousands."""
    text = f"{number.normalize():f}"
    return text + "0" * (text[-4:-3] == ".")


def _round_step(numbers: Sequence[Decimal]) -> Decimal:
    """The smallest of 1, 2, 5, 10 and so on that gives a legible number of points."""
    finest = 0 if all(number == int(number) for number in numbers) else -6
    steps = (Decimal(digit).scaleb(power) for power in count(finest) for digit in (1, 2, 5))
    return next(step for step in steps if max(numbers) - min(numbers) <= _USUAL_POINTS * step)


def _plain(number: Decimal) -> float:
    return int(number) if number == int(number) else float(number)
