"""An answer as a table, JSON or CSV."""

import csv
import json
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict
from typing import Any

from semdb.cli.options import FormatName
from semdb.cli.terminal import complain, printable


def emit(
    result: Any,
    format_name: FormatName,
    draw: Callable[[Any], None],
    rows: Iterable[Mapping[str, Any]],
) -> None:
    """Print a result by `draw`, as JSON, or as CSV of `rows`. Notes go to standard error."""
    if format_name == "json":
        print(json.dumps(asdict(result), indent=2))
    elif format_name == "csv":
        _write_csv(list(rows))
    else:
        draw(result)
    sys.stdout.flush()
    for note in getattr(result, "notes", ()):
        complain(f"Note: {note}")


def _write_csv(rows: list[Mapping[str, Any]]) -> None:
    fields = list(dict.fromkeys(name for row in rows for name in row))
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(fields)
    writer.writerows([spreadsheet_cell(row.get(name)) for name in fields] for row in rows)


def spreadsheet_cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    if isinstance(value, list):
        value = "; ".join(map(str, value))
    if not isinstance(value, str):
        return value
    return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + printable(value)
