"""The `semdb` command."""

import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from semdb.cli.paths import expand_paths_of
from semdb.cli.repeats import NoRepeatsGroup
from semdb.cli.terminal import complain
from semdb.errors import FilterSyntaxError, SemdbError, UsageError

# The modules of `commands/`, in the order of the help, and the commands that each has.
MODULES = {
    "ingesting": ("ingest", "remove", "correct", "reparse", "check"),
    "building": ("build",),
    "summary": ("info",),
    "words": ("query", "words"),
    "examples": ("examples",),
    "senses": ("senses",),
    "comparisons": ("compare", "trend"),
    "pairs": ("similarity", "prefer"),
    "substitutes": ("rank", "lexicon", "refit"),
    "regions": ("region",),
    "evaluating": ("eval",),
    "exporting": ("export",),
    "serving": ("serve",),
}


def make_app(command: str | None = None) -> typer.Typer:
    """With every command; or, if one is named, with just its module, which starts sooner."""
    app = typer.Typer(
        cls=NoRepeatsGroup,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(_semdb)
    for module in [module for module, names in MODULES.items() if command in names] or MODULES:
        app.add_typer(import_module(f"semdb.cli.commands.{module}").app)
    expand_paths_of(app)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version  # noqa: PLC0415 (slow)

        print(f"semdb {version('semdb')}")
        raise typer.Exit


def _semdb(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Turn a folder of text into one SQLite file that knows how every word in it is used."""


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # the same bytes on every system
    arguments = sys.argv[1:] if arguments is None else arguments
    app = make_app(*arguments[:1])
    try:
        app(arguments, prog_name="semdb", windows_expand_args=False)
    except SemdbError as error:
        quotes = " In a shell, the quotes are needed." * isinstance(error, FilterSyntaxError)
        complain("Error: " + error.message + quotes)
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Keep Python from failing again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        complain(f"Error: {error.filename or 'output'}: {error.strerror or error}.")
        sys.exit(1)
