"""One field's values over all documents, read as numbers or dates when a question needs that."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from semdb.corpus.metadata import Value, field_name
from semdb.corpus.values.conventions import Convention, conventions, mostly_quantities
from semdb.corpus.values.dates import DAY_ORDERS, Date
from semdb.corpus.values.numbers import DECIMAL_MARKS
from semdb.errors import FilterError
from semdb.escaping import quoted
from semdb.store import fields, state
from semdb.store.connection import Store

Answer = TypeVar("Answer")

_FIELDS_NAMED = 50


class FieldColumn:
    def __init__(
        self, name: str, values: Mapping[Value, list[int]], language: str | None, told: str = ""
    ) -> None:
        self.name, self.values = name, values
        self._language, self._told = language, told

    def conventions(self, asked: str = "") -> list[Convention]:
        return conventions(self.name, self.values, self._language, self._told.split(":"), asked)

    def has_quantities(self, convention: Convention) -> bool:
        return mostly_quantities(self.values, convention.read)

    def agreed(self, answer: Callable[[Convention], Answer], asked: str = "") -> Answer:
        """The answer that every possible reading of the column gives. If they differ, it asks."""
        first, *others = self.conventions(asked)
        found = answer(first)
        for other in others:
            if answer(other) != found:
                raise self._question(first, other, asked)
        return found

    def _question(self, one: Convention, other: Convention, asked: str) -> FilterError:
        value = next(v for v in (*self.values, asked) if one.read(v) != other.read(v))
        readings = [convention.read(value) for convention in (one, other)]
        a, b = (r.day() if isinstance(r, Date) else r for r in readings)
        part = 1 if isinstance(readings[0], Date) else 0
        name_a, name_b = (quoted(f"{self.name}:{c[part]}") for c in (one, other))
        return FilterError(
            f"Is {value!r} in {self.name} {a} or {b}? The answer depends on it, and the field's"
            f" values don't settle it. For the first write the field as {name_a}, and for the"
            f" second as {name_b}.",
            value=self.name,
            suggestions=[name_a, name_b],
        )


def read_column(store: Store, written: str, *, strict: bool = True) -> FieldColumn:
    """`written` may end in how to read the field, as in "date:dmy" or "price:comma"."""
    name, told = field_name(written), ""
    while not (values := fields.documents_by_value(store, name)):
        bare, _, last = name.rpartition(":")
        if last not in DAY_ORDERS + DECIMAL_MARKS or not bare:
            break
        name, told = bare, f"{told}:{last}"
    if strict and not values:
        known = fields.all_fields(store)
        more = ", and more" * (len(known) > _FIELDS_NAMED)
        raise FilterError(
            f"No document has a field {written!r}. The fields are"
            f" {', '.join(known[:_FIELDS_NAMED])}{more}.",
            value=written,
            suggestions=known[:_FIELDS_NAMED],
        )
    return FieldColumn(name, values, state.recorded_language(store), told)
