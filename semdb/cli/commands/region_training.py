"""Commands that store regions, list them and drop them."""

from typing import Annotated, Any

import typer

from semdb.cli.opening import opened
from semdb.cli.options import (
    DEFAULT_DB,
    Db,
    Format,
    Pos,
    SpaceName,
    listed_words,
)
from semdb.cli.output import emit
from semdb.cli.terminal import console, say, table
from semdb.errors import UsageError
from semdb.regions.results import RegionList
from semdb.regions.settings import Kind, RegionSettings, Tokens

app = typer.Typer()

USUAL: Any = RegionSettings()
KindOption = Annotated[Kind, typer.Option("--kind", help="The model of the region.")]
TokensOption = Annotated[
    Tokens,
    typer.Option("--tokens", help="How a use is represented. All but context are the paper's."),
]


@app.command()
def train(
    words: Annotated[list[str] | None, typer.Argument(help="The words to train.")] = None,
    db: Db = DEFAULT_DB,
    pos: Pos = None,
    min_count: Annotated[
        int | None, typer.Option(min=1, help="Train all words this frequent.")
    ] = None,
    include: Annotated[
        str | None, typer.Option(help="Widen with these words' uses, as in a,b.")
    ] = None,
    hyponyms: Annotated[
        bool, typer.Option("--hyponyms", help="Widen with the lexicon's hyponyms.")
    ] = False,
    kind: KindOption = USUAL.kind,
    tokens: TokensOption = USUAL.tokens,
    space: SpaceName = USUAL.space,
    format: Format = "table",
) -> None:
    """Learn regions from the corpus, and store them."""
    with opened(db) as database:
        result = database.regions.train(
            *(words or ()),
            pos=pos,
            min_count=min_count,
            include=listed_words(include) or (),
            hyponyms=hyponyms,
            kind=kind,
            tokens=tokens,
            space=space,
        )
    emit(result, format, _draw_list)


@app.command("list")
def list_regions(db: Db = DEFAULT_DB, format: Format = "table") -> None:
    """List the stored regions."""
    with opened(db) as database:
        result = database.regions.stored()
    emit(result, format, _draw_list)


@app.command()
def drop(
    words: Annotated[list[str] | None, typer.Argument(help="The words whose regions go.")] = None,
    db: Db = DEFAULT_DB,
    pos: Pos = None,
    kind: Annotated[Kind | None, typer.Option(help="Only regions of this kind.")] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Drop the regions of all words.")
    ] = False,
) -> None:
    """Take stored regions out."""
    if bool(words) == everything:
        raise UsageError("Name the words whose regions to drop, or give --all.")
    with opened(db) as database:
        result = database.regions.drop(words or None, pos=pos, kind=kind)
    say(f"Regions dropped: {len(result.regions):,}.")


def _draw_list(result: RegionList) -> None:
    rows = [
        (r.word, r.pos, r.kind, r.tokens, r.space, r.uses, ", ".join(r.included))
        for r in result.regions
    ]
    if rows:
        console().print(table(rows, ("word", "pos", "kind", "tokens", "space", "uses", "includes")))
    else:
        say("No regions.")
