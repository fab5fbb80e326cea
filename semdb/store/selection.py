"""Applying a filter: the documents that it selects, and notes on those that it can't judge."""

from collections.abc import Iterable
from functools import cache, partial
from typing import NamedTuple

from semdb.corpus.metadata import Value, plain_value
from semdb.corpus.values.conventions import as_number
from semdb.errors import FilterError
from semdb.escaping import quoted
from semdb.messages import counted
from semdb.store import documents, fields
from semdb.store.conditions import ORDERINGS, match_values
from semdb.store.connection import Store
from semdb.store.field_columns import FieldColumn, read_column
from semdb.store.filters import Combination, Condition, Filter, parse_filter

_VALUES_NAMED = 12


class Chosen(NamedTuple):
    ids: list[int]  # in order
    notes: list[str]


class _Outcome(NamedTuple):
    selected: set[int]
    doubtful: set[int]  # a missing or unreadable value decided whether they are selected


def choose_documents(store: Store, where: str) -> Chosen:
    """A filter that selects nothing is an error."""
    parsed, selector = parse_filter(where), _Selector(store, strict=True)
    outcome = selector.select(parsed)
    notes = selector.notes(outcome)
    if outcome.selected:
        return Chosen(sorted(outcome.selected), notes)
    if isinstance(parsed, Condition):
        notes.insert(0, _described(selector.column(parsed.field)))
    raise FilterError(" ".join([f"No document has {where.strip()}.", *notes]), value=where)


def documents_still_selected(store: Store, where: str) -> list[int]:
    """For a stored filter, some of whose fields and values may have gone since. May be empty."""
    return sorted(_Selector(store, strict=False).select(parse_filter(where)).selected)


def lacking(column: FieldColumn, ids: set[int], unreadable: Iterable[Value]) -> list[str]:
    """Why some of these documents have no usable value in a column."""
    odd = {v: own for v in unreadable if (own := list(ids.intersection(column.values[v])))}
    without = len(ids.difference(*column.values.values()))
    reasons = [f"{without:,} with no {column.name}"] * bool(without)
    if odd:
        example = fields.commonest_first(odd)[0]
        count = len(set().union(*odd.values()))
        reasons.append(f"{count:,} with an unreadable {column.name}, such as {example!r}")
    return reasons


class _Selector:
    def __init__(self, store: Store, *, strict: bool) -> None:
        self._strict, self._all = strict, set(documents.counted_ids(store))
        self.column = cache(partial(read_column, store, strict=strict))
        self._unreadable: dict[FieldColumn, set[Value]] = {}

    def select(self, part: Filter) -> _Outcome:
        if not isinstance(part, Combination):
            return self._satisfying(part)
        inner = [self.select(each) for each in part.parts]
        selected = [outcome.selected for outcome in inner]
        doubtful = set[int]().union(*(outcome.doubtful for outcome in inner))
        if part.kind == "not":
            return _Outcome(self._all - selected[0], doubtful)
        # One sure part settles it: a no for `and`, and a yes for `or`.
        if part.kind == "and":
            possible = (outcome.selected | outcome.doubtful for outcome in inner)
            return _Outcome(set.intersection(*selected), doubtful.intersection(*possible))
        sure = (outcome.selected - outcome.doubtful for outcome in inner)
        return _Outcome(set.union(*selected), doubtful.difference(*sure))

    def _satisfying(self, condition: Condition) -> _Outcome:
        column = self.column(condition.field)
        matches_by = partial(match_values, condition, column)
        if self._strict:
            fitting, unreadable = column.agreed(matches_by, condition.value)
            _refuse_mistakes(condition, column, fitting, unreadable)
        else:
            fitting, unreadable = matches_by(column.conventions(condition.value)[0])
        self._unreadable.setdefault(column, set()).update(unreadable)
        ids, having = _documents_with(column, fitting), _documents_with(column, column.values)
        doubtful = (self._all - having) | (_documents_with(column, unreadable) - ids)
        return _Outcome(having - ids if condition.operator == "!=" else ids, doubtful)

    def notes(self, outcome: _Outcome) -> list[str]:
        if not outcome.doubtful:
            return []
        reasons = [
            reason
            for column, unreadable in self._unreadable.items()
            for reason in lacking(column, outcome.doubtful, unreadable)
        ]
        kept, count = len(outcome.doubtful & outcome.selected), len(outcome.doubtful)
        fate = {0: "leaves out", count: "includes"}.get(kept, f"includes {kept:,} of")
        return [
            f"The filter {fate} {counted(count, 'document')} that it can't judge:"
            f" {'; '.join(reasons)}."
        ]


def _documents_with(column: FieldColumn, values: Iterable[Value]) -> set[int]:
    return {i for value in values for i in column.values[value]}


def _refuse_mistakes(
    condition: Condition, column: FieldColumn, fitting: list[Value], unreadable: list[Value]
) -> None:
    """A value that no document has is an error, which `or`, `not` and != would otherwise hide."""
    wanted = plain_value(condition.value)
    if condition.operator in ORDERINGS:
        problem = "can be compared with" * (len(unreadable) == len(column.values))
    else:
        problem = "is" * (isinstance(wanted, str) and not fitting)
    if problem:
        raise FilterError(
            f"No document's {condition.field} {problem} {wanted!r}. {_described(column)}",
            value=wanted,
            suggestions=fields.commonest_first(column.values)[:_VALUES_NAMED],
        )


def _described(column: FieldColumn) -> str:
    convention = column.conventions()[0]
    if column.has_quantities(convention):
        numbers = [as_number(q) for q in map(convention.read, column.values) if q is not None]
        low, high, name = min(numbers), max(numbers), quoted(column.name)
        return f"It runs from {low} to {high}; a range is written {name}>={low} and {name}<{high}."
    common = fields.commonest_first(column.values)
    more = ", and more; * stands for any text" * (len(common) > _VALUES_NAMED)
    return f"Its values are {', '.join(map(repr, common[:_VALUES_NAMED]))}{more}."
