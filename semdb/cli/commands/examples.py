"""The command that shows the corpus's sentences."""

from typing import Annotated

import typer

import semdb.cli
from semdb.cli.options import (
    DEFAULT_DB,
    Db,
    Format,
)
from semdb.cli.output import emit
from semdb.cli.parameters import Given, parameters_of
from semdb.cli.terminal import say
from semdb.messages import counted
from semdb.search.requests import ExamplesRequest
from semdb.search.results import Examples

app = typer.Typer()


@app.command()
@parameters_of(ExamplesRequest, "word")
def examples(
    given: Given,
    kwic: Annotated[bool, typer.Option("--kwic", help="Keyword-in-context lines.")] = False,
    db: Db = DEFAULT_DB,
    format: Format = "table",
) -> None:
    """Show a word's sentences, or those behind any count of its profile."""
    with semdb.open(db, create=False) as database:
        result = database.examples(**given)
    emit(result, format, lambda r: _draw_examples(r, kwic))


def _draw_examples(result: Examples, kwic: bool) -> None:
    within = f" where {result.where}" if result.where else ""
    say(f"{result.word} ({result.pos}): {counted(result.total, 'occurrence')}{within}", "bold")
    say(f"{result.heading}\n" if result.heading != result.word else "", "dim")
    (semdb.cli.draw_keyword_lines if kwic else semdb.cli.draw_sentences)(result.examples)
    if result.page < result.pages:
        say(f"\nPage {result.page:,} of {result.pages:,}. --page {result.page + 1} goes on.", "dim")
