"""Testing a field's values against one condition of a filter."""

import operator
import re
from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from semdb.corpus.metadata import Value, plain_value
from semdb.corpus.values.conventions import Convention, Quantity, as_number
from semdb.corpus.values.dates import Date, date_of_number
from semdb.store.field_columns import FieldColumn
from semdb.store.filters import Condition, wildcard

ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}

_CODE = re.compile(r"0\d\d+")
_FIGURES = re.compile(r"\d+")

Compare = Callable[[Any, Any], Any]
Test = Callable[[Value], bool | None]  # None where the value can't be judged


class Matches(NamedTuple):
    """The values that satisfy a condition, and those that can't be tested. != is tested as =."""

    fitting: list[Value]
    unreadable: list[Value]


def match_values(condition: Condition, column: FieldColumn, convention: Convention) -> Matches:
    wanted = plain_value(condition.value)
    if ordering := ORDERINGS.get(condition.operator):
        test = _ordering(ordering, wanted, column, convention)
    else:
        test = _equality(wanted, column, convention)
    found = Matches([], [])
    for value in column.values:
        if (fits := test(value)) is not False:
            (found.fitting if fits else found.unreadable).append(value)
    return found


def is_code(value: Value) -> bool:
    """Like 007, whose zeros may matter."""
    return isinstance(value, str) and bool(_CODE.fullmatch(value))


def _exact(quantity: Quantity | None) -> Quantity | None:
    return None if isinstance(quantity, Date) and quantity.is_rough else quantity


def _ordering(compare: Compare, wanted: Value, column: FieldColumn, convention: Convention) -> Test:
    if (quantity := _exact(convention.read(wanted))) is not None:
        return lambda value: _compared(compare, convention.read(value), quantity)
    if column.has_quantities(convention):
        return lambda value: None
    limit = _natural(wanted)
    return lambda value: bool(compare(_natural(value), limit))


def _natural(value: Value) -> str:
    """So that "ch2" comes before "ch10", and 9:30 before 10:00."""
    return _FIGURES.sub(lambda figures: figures[0].zfill(20), str(value).casefold())


def _equality(wanted: Value, column: FieldColumn, convention: Convention) -> Test:
    text = str(wanted).casefold()
    same = {value for value in column.values if str(value).casefold() == text}
    quantity = _exact(convention.read(wanted))
    # A value that some document has, such as "Who?", is no pattern.
    if not same and ("*" in text or "?" in text):
        pattern = wildcard(text)
        return lambda value: fnmatchcase(str(value).casefold(), pattern)
    if quantity is None or (same and (is_code(wanted) or any(map(is_code, column.values)))):
        return same.__contains__
    if column.has_quantities(convention):
        return lambda value: _compared(operator.eq, convention.read(value), quantity)
    return lambda value: bool(_compared(operator.eq, _exact(convention.read(value)), quantity))


def _compared(compare: Compare, value: Quantity | None, wanted: Quantity) -> bool | None:
    if value is None:
        return None
    if not isinstance(wanted, Date):
        return bool(compare(as_number(value), wanted))
    date = value if isinstance(value, Date) else date_of_number(value)
    if date is None or (date.is_rough and date.parts[0] == wanted.parts[0]):
        return None
    # A year or month counts as its first day, and date<=1950-06 has all of June.
    return bool(compare(date.start_in(wanted.offset)[: len(wanted.parts)], wanted.parts))
