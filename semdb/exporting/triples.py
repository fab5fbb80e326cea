"""Every triple, with its count."""

from collections.abc import Iterator

from semdb.exporting.destination import text_output
from semdb.exporting.formats import TableFormat, format_of
from semdb.exporting.requests import (
    TriplesExport,
)
from semdb.exporting.tables import write_table
from semdb.store.connection import Store
from semdb.store.triples import all_triples

_COLUMNS = ("head", "head_pos", "relation", "dependent", "dependent_pos", "count")


def export_triples(store: Store, request: TriplesExport) -> int:
    format = request.format or format_of(request.output, TableFormat)
    with text_output(request.output, store) as file:
        return write_table(file, format, _COLUMNS, all_triples(store))


def iterate_triples(store: Store) -> Iterator[tuple[str, str, str, str, str, int]]:
    rows = all_triples(store)

    def with_plain_errors() -> Iterator[tuple[str, str, str, str, str, int]]:
        with store.plain_errors():
            # Not `yield from`, which would close the cursor again after the store.
            for row in rows:  # noqa: UP028
                yield row

    return with_plain_errors()
