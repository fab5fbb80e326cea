"""How often words occur along a numeric field, such as the year."""

import math
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from itertools import count

import numpy as np

from semdb.errors import FilterError, UsageError
from semdb.loaded import Loaded
from semdb.results.comparisons import Trend, TrendPoint
from semdb.results.text import counted, quoted
from semdb.store.document_words import document_sizes
from semdb.store.fields import as_number
from semdb.store.filters import all_of
from semdb.store.selection import field_values
from semdb.store.subcorpora import Subcorpus

MAX_WORDS = 6
_USUAL_POINTS = 25


def trend(
    loaded: Loaded,
    subcorpus: Subcorpus,
    texts: Sequence[str],
    pos: str | None,
    field: str,
    step: float | None,
) -> Trend:
    if not 1 <= len(texts) <= MAX_WORDS:
        raise UsageError(f"A trend is of 1 to {MAX_WORDS} words, not {len(texts)}.")
    if step is not None and not 1e-6 <= step <= 1e15:
        raise UsageError(f"The step must be above zero, from 0.000001 to 10**15, not {step}.")
    by_number = _documents_by_number(subcorpus, field)
    width = Decimal(str(step)) if step else _round_step(list(by_number))
    groups: dict[int, set[int]] = defaultdict(set)
    for number, ids in by_number.items():
        groups[math.floor(number / width)] |= ids
    sizes = document_sizes(loaded.store)

    name, points = quoted(field), []
    for word in dict.fromkeys(subcorpus.find_word(text, pos) for text in texts):
        uses = subcorpus.uses(word.id)
        owners = loaded.sentences.document_ids(uses.position[uses.first_of_token()])
        counts = np.bincount(owners, minlength=len(sizes))
        for index, ids in sorted(groups.items()):
            start, stop = index * width, (index + 1) * width
            span = f"{name}>={start.normalize():f} and {name}<{stop.normalize():f}"
            tokens, found = int(sizes[list(ids)].sum()), int(counts[list(ids)].sum())
            points.append(
                TrendPoint(
                    *word[1:3],
                    _plain(start),
                    _plain(stop),
                    str(all_of(subcorpus.where, span)),
                    tokens,
                    found,
                    round(found / tokens * 1e6, 2),
                )
            )
    left_out = len(subcorpus.document_ids) - len(set().union(*groups.values()))
    notes = [f"Left out: {counted(left_out, 'document')} with no number for {field}."]
    return Trend(field, _plain(width), subcorpus.where, points, notes if left_out else [])


def _documents_by_number(subcorpus: Subcorpus, field: str) -> dict[Decimal, set[int]]:
    inside, found = set(subcorpus.document_ids), defaultdict[Decimal, set[int]](set)
    for value, ids in field_values(subcorpus.store, field).items():
        if (number := as_number(value)) is not None and (present := inside.intersection(ids)):
            found[Decimal(str(number))] |= present
    if not found:
        raise FilterError(
            f"A trend needs numbers or dates, and these documents have none for {field!r}."
            " `semdb info` lists the fields."
        )
    return found


def _round_step(numbers: Sequence[Decimal]) -> Decimal:
    """The smallest of 1, 2, 5, 10 and so on that gives a legible number of points."""
    finest = 0 if all(number == int(number) for number in numbers) else -6
    steps = (Decimal(digit).scaleb(power) for power in count(finest) for digit in (1, 2, 5))
    return next(step for step in steps if max(numbers) - min(numbers) <= _USUAL_POINTS * step)


def _plain(number: Decimal) -> float:
    return int(number) if number == int(number) else float(number)
