"""Commands that write the store's contents out."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import typer

import semdb
from semdb.cli.options import DEFAULT_DB, Db, Output
from semdb.errors import UsageError
from semdb.results.text import spreadsheet_cell

export = typer.Typer(no_args_is_help=True, help="Write data out for other programs.")
app = typer.Typer()
app.add_typer(export, name="export")


@export.command()
def triples(db: Db = DEFAULT_DB, output: Output = None) -> None:
    """Write every triple and its count, tab-separated, in a fixed order."""
    with semdb.open(db, create=False) as database, _destination(output, db) as file:
        file.write("head\thead_pos\trelation\tdependent\tdependent_pos\tcount\n")
        for head, head_pos, relation, dependent, dependent_pos, count in database.triples():
            file.write(
                f"{_cell(head)}\t{head_pos}\t{relation}\t{_cell(dependent)}\t{dependent_pos}\t{count}\n"
            )


def _cell(word: str) -> str:
    if word.isalpha():
        return word
    cell = str(spreadsheet_cell(word))
    return '"' + cell.replace('"', '""') + '"' if '"' in cell else cell


@contextmanager
def _destination(output: Path | None, db: Path) -> Iterator[TextIO]:
    if output is None or str(output) == "-":
        yield sys.stdout
        return
    if output.exists() and output.samefile(db):
        raise UsageError(f"--output {output} is the database itself. Name another file.")
    with output.open("w", encoding="utf-8", newline="") as file:
        yield file
