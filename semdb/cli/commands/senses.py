"""The command that groups a word's uses."""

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
from semdb.senses.requests import SensesRequest
from semdb.senses.results import Senses

app = typer.Typer()


@app.command()
@parameters_of(SensesRequest, "word")
def senses(given: Given, db: Db = DEFAULT_DB, format: Format = "table") -> None:
    """Group a word's uses by meaning, and show each group's fillers, substitutes and sentences."""
    with semdb.open(db, create=False) as database:
        result = database.senses(**given)
    emit(result, format, _draw_senses)


def _draw_senses(result: Senses) -> None:
    within = f" where {result.where}" if result.where else ""
    sample = f"{result.sampled:,} of " * (result.sampled < result.frequency)
    say(f"{result.word} ({result.pos}), from {sample}its {result.frequency:,} uses{within}", "bold")
    for number, sense in enumerate(result.senses, 1):
        substitutes = ", ".join(substitute.word for substitute in sense.substitutes)
        say(f"\n{number}. {substitutes or result.word} ({sense.share:.0%})", "bold")
        say(", ".join(filler.phrase for filler in sense.fillers))
        semdb.cli.draw_sentences(sense.examples, indent="  ")
