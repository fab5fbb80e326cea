"""How a whole column writes its numbers and dates, so that one 25/12 settles every 1/2."""

import re
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from semdb.corpus.metadata import Value
from semdb.corpus.values import dates
from semdb.corpus.values.dates import COMPACT_DAYS, DAY_FIRST, DAY_ORDERS, Date
from semdb.corpus.values.numbers import COMMA, DECIMAL_MARKS, POINT, read_number

Quantity = float | Date

_EITHER_MARK = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_SAMPLED_VALUES = 200  # chosen by hand
_LAST_YEAR = 9999
_NAMES_A_DATE = re.compile(r"(?<![a-z])(date|datum|datetime|timestamp|created|published)(?![a-z])")


class Convention(NamedTuple):
    decimal_mark: str
    day_order: str
    numbers_are_dates: bool = False  # such as 20190301

    def read(self, value: Value) -> Quantity | None:
        """A value that makes sense only by the other convention is read by that."""
        if not isinstance(value, str):
            is_date = self.numbers_are_dates and value > _LAST_YEAR
            return (dates.date_of_number(value) if is_date else None) or value
        for mark in (self.decimal_mark, *DECIMAL_MARKS) if _may_be_number(value) else ():
            if (number := read_number(value, mark)) is not None:
                return self.read(number)
        return dates.read_date(value, self.day_order)


def _may_be_number(text: str) -> bool:
    """Spares most dates the attempt."""
    return "/" not in text and ":" not in text[:-1] and text.count("-") < 2


def conventions(
    field: str,
    values: Collection[Value],
    language: str | None,
    told: Iterable[str] = (),
    asked: str = "",
) -> list[Convention]:
    """Those that the column leaves open, for its values and for `asked`, a value in a filter.

    `told` has the names of any that the user chose.
    """
    texts = [value for value in values if isinstance(value, str)]
    marks = [mark for mark in DECIMAL_MARKS if mark in told] or _marks(values, language, asked)
    orders = [order for order in DAY_ORDERS if order in told] or _orders(texts, asked)
    numbers = [value for value in values if not isinstance(value, str)]
    # Many a count or id is as large as a Unix time, so that takes the field's name too.
    is_named = bool(_NAMES_A_DATE.search(field))
    are_dates = bool(numbers) and all(_is_date(number, is_named) for number in numbers)
    return [Convention(mark, order, are_dates) for mark in marks for order in orders]


def _is_date(number: float, is_named: bool) -> bool:
    date = dates.date_of_number(number)
    is_compact = isinstance(number, int) and number in COMPACT_DAYS
    return bool(date and not date.is_rough and (is_named or is_compact))


def _orders(texts: list[str], asked: str) -> Collection[str]:
    shown = {dates.order_shown(text) for text in texts if not text[:4].isdigit()}
    if len(proven := shown.intersection(DAY_ORDERS)) == 1:
        return [order for order in DAY_ORDERS if order in proven]
    # Those who write dates with dots put the day first.
    return DAY_ORDERS if proven or "either" in {*shown, dates.order_shown(asked)} else [DAY_FIRST]


def _marks(values: Collection[Value], language: str | None, asked: str) -> Collection[str]:
    proven, unclear = set(), set()
    for value in values:
        if isinstance(value, str) and ("," in value or "." in value) and _may_be_number(value):
            fits = [mark for mark in DECIMAL_MARKS if read_number(value, mark) is not None]
            if len(fits) == 1:
                proven.add(fits[0])
            elif fits:
                unclear.update(_EITHER_MARK.findall(value))
    if not proven and any(isinstance(value, float) for value in values):
        proven.add(POINT)
    if len(proven) == 1:
        return proven
    if not (unclear := unclear or set(_EITHER_MARK.findall(asked))):
        return [POINT]
    likely = {POINT} if language == "en" else set()
    # Beside 1899, "1,921" is no fraction.
    if any(isinstance(value, int) and value >= 100 for value in values):
        likely |= {POINT if "," in text else COMMA for text in unclear}
    return likely if len(likely) == 1 and not proven else DECIMAL_MARKS


def mostly_quantities(values: Collection[Value], read: Callable[[Value], Quantity | None]) -> bool:
    """Whether a column is one of numbers or dates, by an even sample. A title may have a year."""
    sample = list(values)[:: len(values) // _SAMPLED_VALUES + 1]
    found = [quantity for quantity in map(read, sample) if quantity is not None]
    return 2 * sum(not (isinstance(q, Date) and q.is_rough) for q in found) > len(sample)


def as_number(quantity: Quantity) -> float:
    """A date counts as its year."""
    return quantity.parts[0] if isinstance(quantity, Date) else quantity
