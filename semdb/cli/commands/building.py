"""The command that computes spaces."""

from typing import Annotated, Any

import typer

from semdb.cli.opening import opened
from semdb.cli.options import DEFAULT_DB, Db, Where, joined_filter
from semdb.cli.terminal import say
from semdb.errors import UsageError
from semdb.spaces.settings import PRESETS, Contexts, PathValue, Similarity, Weighting

app = typer.Typer()


@app.command()
def build(
    db: Db = DEFAULT_DB,
    space: Annotated[
        str | None, typer.Option(help=f"One space: a name of your own, or {', '.join(PRESETS)}.")
    ] = None,
    like: Annotated[
        str | None, typer.Option(help="Start from this space's or preset's settings.")
    ] = None,
    where: Where = None,
    memory: Annotated[
        str | None,
        typer.Option(metavar="SIZE", help="Use at most this much, as in 2GB. At first it is 4GB."),
    ] = None,
    contexts: Annotated[Contexts | None, typer.Option(help="What counts as a context.")] = None,
    window: Annotated[int | None, typer.Option(help="Words on each side.")] = None,
    path_length: Annotated[
        int | None, typer.Option(help="The longest dependency path, 1 to 4.")
    ] = None,
    path_value: Annotated[PathValue | None, typer.Option(help="What one path counts for.")] = None,
    max_contexts: Annotated[
        int | None, typer.Option(help="Keep this many frequent contexts.")
    ] = None,
    weighting: Annotated[Weighting | None, typer.Option(help="How counts become weights.")] = None,
    dimensions: Annotated[
        int | None, typer.Option(help="Reduce to this many; 0 for no SVD.")
    ] = None,
    similarity: Annotated[Similarity | None, typer.Option(help="How vectors are compared.")] = None,
    min_count: Annotated[int | None, typer.Option(help="Rarer words get no vector.")] = None,
    drop: Annotated[
        str | None, typer.Option(help="Take this space out, and build nothing.")
    ] = None,
) -> None:
    """Compute spaces from the stored parses. Without --space, all that the store should have."""
    given: dict[str, Any] = {
        "where": joined_filter(where),
        "memory": memory,
        "contexts": contexts,
        "window": window,
        "path_length": path_length,
        "path_value": path_value,
        "max_contexts": max_contexts,
        "weighting": weighting,
        "dimensions": dimensions,
        "similarity": similarity,
        "min_count": min_count,
    }
    settings = {name: value for name, value in given.items() if value is not None}
    with opened(db) as database:
        if drop is not None:
            if space or like or settings:
                raise UsageError("--drop takes no other options.")
            database.drop_space(drop)
            say(f"Dropped {drop}.")
            return
        built = database.build(space, like=like, **settings)
    for info in built:
        say(f"Built {info.name}: {info.words:,} words, {info.dimensions:,} dimensions.")
