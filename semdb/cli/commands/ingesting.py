"""Commands that change which documents the store holds."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from semdb.cli.opening import opened
from semdb.cli.options import DEFAULT_DB, Db, Format, Model
from semdb.cli.output import emit
from semdb.cli.terminal import complain, say
from semdb.errors import InputError, StoreError, UsageError
from semdb.ingestion.results import CorrectionReport, IngestReport, RemovalReport, ReparseReport
from semdb.store.checking import CheckReport

app = typer.Typer()

Build = Annotated[bool, typer.Option(help="Bring the vectors up to date afterwards.")]
Workers = Annotated[
    int | None, typer.Option(min=1, help="Parsing processes. By default, one for each core.")
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Parse on a Dask cluster, such as tcp://HOST:8786."),
]


@app.command()
def ingest(
    paths: Annotated[
        list[Path], typer.Argument(help="Folders and files, or - for standard input.")
    ],
    db: Db = DEFAULT_DB,
    build: Build = True,
    workers: Workers = None,
    scheduler: Scheduler = None,
    model: Model = None,
    language: Annotated[
        str | None, typer.Option(help="The text's language, as a code such as en or de.")
    ] = None,
    input_format: Annotated[
        str | None, typer.Option(help="Read every file as this format: txt, jsonl, csv and so on.")
    ] = None,
    metadata: Annotated[
        Path | None, typer.Option(help="A CSV or TSV table of metadata, with a column 'file'.")
    ] = None,
    collection: Annotated[
        str | None, typer.Option(help="The collection's name. By default, that of the folder.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(help="The files' encoding, if detection errs.")
    ] = None,
    text_field: Annotated[
        str | None, typer.Option(help="The field of a record that holds its text.")
    ] = None,
    sentence_per_line: Annotated[
        bool | None, typer.Option(help="Never join one line to the next.", show_default=False)
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Stop at the first bad file or record.")
    ] = False,
    allow_duplicates: Annotated[
        bool,
        typer.Option("--allow-duplicates", help="Count a file even if it is a copy of another."),
    ] = False,
    prune: Annotated[
        bool,
        typer.Option(
            "--prune",
            help="Remove text that has gone: deleted files, and the end of one cut short.",
        ),
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="A namesake of a stored file is its new version.")
    ] = False,
    keep_both: Annotated[
        bool, typer.Option("--keep-both", help="A file that may be a stored one, moved, is not.")
    ] = False,
    format: Format = "table",
) -> None:
    """Read, parse and store text, then bring the vectors up to date.

    Each file remembers how it was read. To undo that, give the option as auto.
    """
    for path in paths:
        if str(path) != "-" and not path.exists():  # before an empty database is made
            raise InputError(f"There is no file or folder {str(path)!r}.")
    with _resumable(), opened(db, create=True, model=model) as database:
        report = database.ingest(
            paths,
            build=build,
            workers=workers,
            scheduler=scheduler,
            language=language,
            input_format=input_format,
            metadata=metadata,
            collection=collection,
            encoding=encoding,
            text_field=text_field,
            sentence_per_line=sentence_per_line,
            strict=strict,
            allow_duplicates=allow_duplicates,
            prune=prune,
            replace=replace,
            keep_both=keep_both,
        )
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
def reparse(
    db: Db = DEFAULT_DB,
    build: Build = True,
    workers: Workers = None,
    scheduler: Scheduler = None,
    model: Model = None,
    format: Format = "table",
) -> None:
    """Parse the stored text again, where an older semdb parsed it. Needs no source files."""
    with _resumable(), opened(db, model=model) as database:
        report = database.reparse(build=build, workers=workers, scheduler=scheduler)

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


def _draw_check(report: CheckReport) -> None:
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
