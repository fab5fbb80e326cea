"""Commands that store regions, list them and drop them."""

from typing import Annotated

import typer

import semdb.cli
from semdb.cli.opening import opened
from semdb.cli.options import (
    DEFAULT_DB,
    Db,
    Format,
)
from semdb.cli.output import emit
from semdb.cli.parameters import Given, parameters_of
from semdb.cli.terminal import say
from semdb.errors import UsageError
from semdb.regions.requests import (
    DropRequest,
    TrainRequest,
)
from semdb.regions.results import RegionList

app = typer.Typer()


@app.command()
@parameters_of(TrainRequest, "words")
def train(given: Given, db: Db = DEFAULT_DB, format: Format = "table") -> None:
    """Learn regions from the corpus, and store them."""
    with opened(db) as database:
        result = database.regions.train(given.pop("words") or (), **given)
    emit(result, format, _draw_list)


@app.command("list")
def list_regions(db: Db = DEFAULT_DB, format: Format = "table") -> None:
    """List the stored regions."""
    with opened(db) as database:
        result = database.regions.stored()
    emit(result, format, _draw_list)


@app.command()
@parameters_of(DropRequest, "words")
def drop(
    given: Given,
    everything: Annotated[
        bool, typer.Option("--all", help="Drop the regions of all words.")
    ] = False,
    db: Db = DEFAULT_DB,
) -> None:
    """Take stored regions out."""
    if bool(words := given.pop("words")) == everything:
        raise UsageError("Name the words whose regions to drop, or give --all.")
    with opened(db) as database:
        result = database.regions.drop(words or None, **given)
    say(f"Regions dropped: {len(result.regions):,}.")


def _draw_list(result: RegionList) -> None:
    rows = [
        (r.word, r.pos, r.kind, r.tokens, r.space, r.uses, ", ".join(r.included))
        for r in result.regions
    ]
    if rows:
        semdb.cli.draw_table(rows, ("word", "pos", "kind", "tokens", "space", "uses", "includes"))
    else:
        say("No regions.")
