"""The command that computes spaces."""

from typing import Annotated

import typer

from semdb.building.requests import BuildRequest
from semdb.cli.opening import opened
from semdb.cli.options import DEFAULT_DB, Db
from semdb.cli.parameters import Given, parameters_of
from semdb.cli.terminal import say
from semdb.errors import UsageError

app = typer.Typer()


@app.command()
@parameters_of(BuildRequest, omit=["same_pos"])
def build(
    given: Given,
    drop: Annotated[
        str | None, typer.Option(help="Take this space out, and build nothing.")
    ] = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Compute spaces from the stored parses. Without --space, all that the store should have."""
    with opened(db) as database:
        if drop is not None:
            if any(value is not None for value in given.values()):
                raise UsageError("--drop takes no other options.")
            database.drop_space(drop)
            say(f"Dropped {drop}.")
            return
        built = database.build(**given)
    for info in built:
        say(f"Built {info.name}: {info.words:,} words, {info.dimensions:,} dimensions.")
