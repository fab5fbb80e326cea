"""Rows as they come, and as one Markdown table."""

import importlib
import sys

from rows import Bench, Row


def report_part(part: str, bench: Bench) -> list[Row]:
    rows = []
    for row in importlib.import_module(part).measure(bench):
        print(f"{bench.size:>4}  {row.what}: {_cell(row, ', ')}", file=sys.stderr, flush=True)
        rows.append(row)
    return rows


def markdown_table(parts: list[dict[str, list[Row]]]) -> str:
    """A column for each size. Rows with the same `what` share a line."""
    sizes = list(dict.fromkeys(size for part in parts for size in part))
    cells: dict[str, dict[str, str]] = {}
    for part in parts:
        for size, rows in part.items():
            for row in rows:
                cells.setdefault(row.what, {})[size] = _cell(row, "<br>")
    lines = [["Words in the corpus", *sizes], ["---"] * (len(sizes) + 1)]
    lines += [[what, *(found.get(size, "") for size in sizes)] for what, found in cells.items()]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _cell(row: Row, separator: str) -> str:
    parts = row.semdb, row.peer and f"peer: {row.peer}", row.ratio and f"**{row.ratio}**"
    return separator.join(filter(None, parts))
