"""Commands that change which documents the store holds."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

import semdb.store
from semdb.cli.opening import opened
from semdb.cli.options import DEFAULT_DB, Db, Format
from semdb.cli.output import emit
from semdb.cli.parameters import Given, parameters_of
from semdb.cli.terminal import complain, say
from semdb.errors import InputError, StoreError, UsageError
from semdb.ingestion.requests import IngestRequest, ReparseRequest
from semdb.ingestion.results import CorrectionReport, IngestReport, RemovalReport, ReparseReport

app = typer.Typer()

Build = Annotated[bool, typer.Option(help="Bring the vectors up to date afterwards.")]


@app.command()
@parameters_of(IngestRequest, omit=["paths", "texts"])
def ingest(
    given: Given,
    paths: Annotated[
        list[Path], typer.Argument(help="Folders and files, or - for standard input.")
    ],
    db: Db = DEFAULT_DB,
    format: Format = "table",
) -> None:
    """Read, parse and store text, then bring the vectors up to date.

    Each file remembers how it was read. To undo that, give the option as auto.
    """
    for path in paths:
        if str(path) != "-" and not path.exists():  # before an empty database is made
            raise InputError(f"There is no file or folder {str(path)!r}.")
    with _resumable(), opened(db, create=True, model=given.pop("model")) as database:
        report = database.ingest(paths, **given)
    emit(report, format, _draw_ingest)


@app.command()
def remove(
    names: Annotated[
        list[str],
        typer.Argument(help="Documents, files, folders or collections, or patterns with * and ?."),
    ],
    db: Db = DEFAULT_DB,
    build: Build = True,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List the documents, and remove nothing.")
    ] = False,
    format: Format = "table",
) -> None:
    """Take documents out of the store. The files on disk are left alone."""
    with _resumable(), opened(db) as database:
        report = database.remove(names, build=build, dry_run=dry_run)

    def draw(report: RemovalReport) -> None:
        for name in report.documents if dry_run else ():
            say(name)
        say(f"Documents {'to remove' if dry_run else 'removed'}: {len(report.documents):,}.")
        _draw_built(report.built)

    emit(report, format, draw)


@app.command()
def correct(
    table: Annotated[
        Path | None, typer.Argument(help="A CSV or TSV table with the columns from, to and pos.")
    ] = None,
    db: Db = DEFAULT_DB,
    clear: Annotated[bool, typer.Option("--clear", help="Undo all corrections.")] = False,
    build: Build = True,
    format: Format = "table",
) -> None:
    """Count some lemmas as others (colour as color), without parsing again."""
    if clear == (table is not None):
        raise UsageError("Give either a table of corrections or --clear.")
    with _resumable(), opened(db) as database:
        report = database.correct(table, build=build)

    def draw(report: CorrectionReport) -> None:
        say(f"Corrections: {report.corrections:,}. Forms changed: {report.changed_forms:,}.")
        if clear and report.dropped:
            say(f"Undone: {', '.join(report.dropped)}.")
        _draw_built(report.built)

    emit(report, format, draw)


@app.command()
@parameters_of(ReparseRequest)
def reparse(given: Given, db: Db = DEFAULT_DB, format: Format = "table") -> None:
    """Parse the stored text again, where an older semdb parsed it. Needs no source files."""
    with _resumable(), opened(db, model=given.pop("model")) as database:
        report = database.reparse(**given)

    def draw(report: ReparseReport) -> None:
        kept = f" Kept with a treebank's own parse: {report.kept:,}." * bool(report.kept)
        if report.reparsed or report.kept:
            say(f"Documents parsed again: {report.reparsed:,}.{kept}")
        else:
            say("Every document is parsed by today's rules.")
        _draw_built(report.built)

    emit(report, format, draw)


@app.command()
def check(db: Db = DEFAULT_DB, format: Format = "table") -> None:
    """Verify the file, and recount the triples from the stored parses."""
    with opened(db) as database:
        report = database.check()
    emit(report, format, _draw_check)
    if not report.ok:
        raise StoreError(f"{db} is damaged. Restore a copy, or ingest into a new file.")


@contextmanager
def _resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        complain("Interrupted. Finished work is kept: run the same command again to go on.")
        raise


def _draw_check(report: "semdb.store.CheckReport") -> None:
    for problem in report.problems:
        say(problem)
    if report.ok:
        say(f"OK. Recounted {report.tokens:,} tokens in {report.documents:,} documents.")


def _draw_built(names: list[str]) -> None:
    if names:
        say(f"Built: {', '.join(names)}.")


def _draw_ingest(report: IngestReport) -> None:
    removed = f", {report.removed:,} removed" if report.removed else ""
    say(
        f"Documents: {report.added:,} added, {report.replaced:,} replaced,"
        f" {report.unchanged:,} unchanged{removed}. Skipped: {report.skipped:,}."
    )
    if report.tokens:
        say(f"Stored {report.tokens:,} tokens in {report.seconds:,.1f} s.")
    _draw_built(report.built)
