"""The `semdb` command."""

import io
import os
import sys
from typing import Annotated

import typer

from semdb.cli.commands import (
    building,
    comparisons,
    evaluating,
    evidence,
    exporting,
    ingesting,
    profiles,
    regions,
    serving,
    substitutes,
    summary,
    words,
)
from semdb.cli.terminal import complain
from semdb.errors import SemdbError, UsageError

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for commands in (
    ingesting,
    building,
    summary,
    profiles,
    evidence,
    comparisons,
    words,
    substitutes,
    regions,
    evaluating,
    exporting,
    serving,
):
    app.add_typer(commands.app)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"semdb {version('semdb')}")
        raise typer.Exit


@app.callback()
def _semdb(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Turn a folder of text into one SQLite file that knows how every word in it is used."""


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # whatever the locale, since corpora are not ASCII
    try:
        app(arguments, prog_name="semdb")
    except SemdbError as error:
        complain(f"Error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Keep Python from failing again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        complain(f"Error: {error.filename or 'output'}: {error.strerror or error}.")
        sys.exit(1)
