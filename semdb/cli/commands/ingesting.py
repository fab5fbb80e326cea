"""Commands that change which documents the store holds."""

from pathlib import Path
from typing import Annotated

import typer

import semdb
from semdb.cli.options import DEFAULT_DB, Db, Format, Model
from semdb.cli.output import emit
from semdb.cli.terminal import say
from semdb.results.upkeep import IngestReport

app = typer.Typer()


@app.command()
def ingest(
    paths: Annotated[list[Path], typer.Argument(help="Folders and files.")],
    db: Db = DEFAULT_DB,
    build: Annotated[bool, typer.Option(help="Bring the vectors up to date afterwards.")] = True,
    workers: Annotated[
        int | None, typer.Option(min=1, help="Parsing processes. By default, one for each core.")
    ] = None,
    model: Model = None,
    encoding: Annotated[
        str | None, typer.Option(help="The files' encoding, if detection errs.")
    ] = None,
    text_field: Annotated[
        str | None, typer.Option(help="The field of a record that holds its text.")
    ] = None,
    sentence_per_line: Annotated[
        bool, typer.Option("--sentence-per-line", help="Never join one line to the next.")
    ] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Stop at the first bad file or record.")
    ] = False,
    allow_duplicates: Annotated[
        bool,
        typer.Option("--allow-duplicates", help="Count a file even if it is a copy of another."),
    ] = False,
    format: Format = "table",
) -> None:
    """Read, parse and store text, then bring the vectors up to date."""
    from semdb.cli.progress_bar import ProgressBar

    for path in paths:
        if not path.exists():  # before an empty database is made
            raise semdb.SemdbError(f"There is no file or folder {str(path)!r}.")
    with ProgressBar() as progress, semdb.open(db, model=model, progress=progress) as database:
        report = database.ingest(
            paths,
            build=build,
            workers=workers,
            encoding=encoding,
            text_field=text_field,
            sentence_per_line=sentence_per_line,
            strict=strict,
            allow_duplicates=allow_duplicates,
        )
    emit(report, format, _draw_report, [vars(report)])


def _draw_report(report: IngestReport) -> None:
    removed = f", {report.removed:,} removed" if report.removed else ""
    say(
        f"Documents: {report.added:,} added, {report.replaced:,} replaced,"
        f" {report.unchanged:,} unchanged{removed}. Skipped: {report.skipped:,}."
    )
    if report.tokens:
        say(f"Stored {report.tokens:,} tokens in {report.seconds:,.1f} s.")
    if report.built:
        say(f"Built: {', '.join(report.built)}.")
