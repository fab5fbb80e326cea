"""From a filter to the documents that it selects."""

import operator
from collections.abc import Callable, Iterable, Mapping
from fnmatch import fnmatchcase
from typing import Any

from semdb.corpus.metadata import Value, field_name, plain_value
from semdb.errors import FilterError
from semdb.store import documents, fields
from semdb.store.connection import Store
from semdb.store.fields import as_number, is_date
from semdb.store.filters import Combination, Condition, Filter, parse_filter, wildcard

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_VALUES_NAMED = 12


def select_documents(store: Store, where: str) -> list[int]:
    """Their ids, in order. A filter that selects nothing is an error."""
    parsed = parse_filter(where)
    if ids := _select(store, parsed, strict=True):
        return sorted(ids)
    about = (
        f" {_described(parsed.field, field_values(store, parsed.field))}"
        if isinstance(parsed, Condition)
        else ""
    )
    raise FilterError(f"No document has {where.strip()}.{about}")


def documents_still_selected(store: Store, where: str) -> list[int]:
    """For a stored filter, some of whose fields and values may have gone since. May be empty."""
    return sorted(_select(store, parse_filter(where), strict=False))


def field_values(store: Store, field: str) -> dict[Value, list[int]]:
    if values := fields.documents_by_value(store, field_name(field)):
        return values
    raise FilterError(
        f"No document has a field {field!r}. The fields are {', '.join(fields.all_fields(store))}."
    )


def _select(store: Store, part: Filter, *, strict: bool) -> set[int]:
    if not isinstance(part, Combination):
        read = field_values if strict else fields.documents_by_value
        return _satisfying(part, read(store, field_name(part.field)), strict=strict)
    first, *others = (_select(store, inner, strict=strict) for inner in part.parts)
    if part.kind == "not":
        return set(documents.counted_ids(store)) - first
    return first.intersection(*others) if part.kind == "and" else first.union(*others)


def _satisfying(
    condition: Condition, values: Mapping[Value, list[int]], *, strict: bool
) -> set[int]:
    wanted = plain_value(condition.value)
    ordering = _ORDERINGS.get(condition.operator)
    test = _comparison(ordering, wanted) if ordering else _equality(wanted, values)
    ids = {i for value, owners in values.items() if test(value) for i in owners}
    # Most likely a slip, which `or`, `not` and != would otherwise hide.
    misspelt = not ordering and not ids and isinstance(wanted, str)
    unlike = ordering and not any(_comparable(value, wanted) for value in values)
    if strict and (misspelt or unlike):
        raise FilterError(
            f"No document's {condition.field} {'is' if misspelt else 'can be compared with'}"
            f" {wanted!r}. {_described(condition.field, values)}"
        )
    if condition.operator == "!=":
        return {i for owners in values.values() for i in owners} - ids
    return ids


def _equality(wanted: Value, values: Iterable[Value]) -> Callable[[Value], bool]:
    """A value that some document has, such as "Who?", is no pattern."""
    same, pattern = _comparison(operator.eq, wanted), wildcard(str(wanted))
    if any(map(same, values)):
        return same
    return lambda value: fnmatchcase(str(value).casefold(), pattern)


def _comparison(compare: Callable[[Any, Any], Any], wanted: Value) -> Callable[[Value], bool]:
    return lambda value: bool((pair := _comparable(value, wanted)) and compare(*pair))


def _comparable(value: Value, wanted: Value) -> tuple[Any, Any] | None:
    if not isinstance(wanted, str):
        return None if (number := as_number(value)) is None else (number, wanted)
    if is_date(wanted):
        # A year or month counts as its first day, and date<=1950-06 has all of June.
        day = (text := str(value)) + "0000-01-01"[len(text) :]
        return (day[: len(wanted)], wanted) if is_date(day) and len(text) >= 4 else None
    if is_date(value):
        return None
    return (value.casefold(), wanted.casefold()) if isinstance(value, str) else None


def _described(field: str, values: Mapping[Value, list[int]]) -> str:
    numbers = [value for value in values if not isinstance(value, str)]
    if 2 * len(numbers) > len(values):
        return (
            f"It runs from {min(numbers)} to {max(numbers)};"
            f" a range is written {field}>={min(numbers)} and {field}<{max(numbers)}."
        )
    common = fields.commonest_first(values)
    more = ", and more; * stands for any text" * (len(common) > _VALUES_NAMED)
    return f"Its values are {', '.join(map(repr, common[:_VALUES_NAMED]))}{more}."
