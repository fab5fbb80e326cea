"""Commands about words as regions."""

from pathlib import Path
from typing import Annotated, Any

import typer

from semdb.cli.batch import Line, run_batch
from semdb.cli.opening import opened
from semdb.cli.options import (
    DEFAULT_DB,
    Batch,
    Db,
    Format,
    Model,
    Offset,
    Pos,
    SpaceName,
    Top,
    listed_words,
)
from semdb.cli.output import emit
from semdb.cli.terminal import console, say, table
from semdb.errors import UsageError
from semdb.regions.settings import Kind, Tokens
from semdb.results.regions import HoldingRegions, RegionList, RegionOutline, Verdict
from semdb.results.text import printable
from semdb.substitution.requests import Request

region = typer.Typer(no_args_is_help=True, help="Words as regions of meaning.")
app = typer.Typer()
app.add_typer(region, name="region")

KindOption = Annotated[Kind, typer.Option("--kind", help="The model of the region.")]
TokensOption = Annotated[
    Tokens,
    typer.Option("--tokens", help="How a use is represented. All but context are the paper's."),
]


@region.command()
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
    kind: KindOption = "combined",
    tokens: TokensOption = "context",
    space: SpaceName = "default",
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


@region.command("list")
def list_regions(db: Db = DEFAULT_DB, format: Format = "table") -> None:
    """List the stored regions."""
    with opened(db) as database:
        result = database.regions.stored()
    emit(result, format, _draw_list)


@region.command()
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


@region.command()
def show(
    word: Annotated[str, typer.Argument(help="A word.")],
    db: Db = DEFAULT_DB,
    pos: Pos = None,
    top: Top = 10,
    kind: KindOption = "combined",
    tokens: TokensOption = "context",
    space: SpaceName = "default",
    format: Format = "table",
) -> None:
    """Show the contexts at the core of a region, and those on either side of its boundary."""
    with opened(db) as database:
        result = database.regions.outline(
            word, pos=pos, top=top, kind=kind, tokens=tokens, space=space
        )
    emit(result, format, _draw_outline)


def _draw_outline(result: RegionOutline) -> None:
    info = result.region
    say(f"{info.word} ({info.pos}): {info.kind} region, from {info.uses:,} uses", "bold")
    for title, contexts in (
        ("At the core", result.core),
        ("Just inside", result.edge),
        ("Just outside", result.beyond),
    ):
        if contexts:
            say()
            console().print(
                table([tuple(vars(c).values()) for c in contexts], (title, "count", "membership"))
            )


@region.command()
def classify(
    sentence: Annotated[str | None, typer.Argument(help="A sentence, in quotes.")] = None,
    target: Annotated[str | None, typer.Argument(help="One of its words, in any form.")] = None,
    word: Annotated[str | None, typer.Option("--as", help="The word whose region to test.")] = None,
    db: Db = DEFAULT_DB,
    pos: Pos = None,
    offset: Offset = None,
    top: Top = 10,
    kind: KindOption = "combined",
    tokens: TokensOption = "context",
    space: SpaceName = "default",
    model: Model = None,
    batch: Batch = None,
    format: Format = "table",
) -> None:
    """Say whether a use lies in a word's region. Without --as, list the regions that hold it."""
    if (batch is None and target is None) or (batch and sentence):
        raise UsageError(
            'Give a sentence and a word, as in `"the color ran" run`, or --batch FILE.'
        )
    settings: dict[str, Any] = {"kind": kind, "tokens": tokens, "space": space}

    def read(line: Line) -> tuple[Request, str]:
        place = line.optional("offset", int), line.optional("pos", str) or pos
        return Request(line.text("sentence"), line.text("target"), *place), line.optional(
            "as", str
        ) or word or line.text("as")

    with opened(db, model=model) as database:
        regions, use = database.regions, (sentence or "", target or "")
        if batch:
            run_batch(batch, read, lambda questions: regions.classify_many(questions, **settings))
        elif word is None:
            holding = regions.holding(*use, offset=offset, pos=pos, top=top, **settings)
            emit(holding, format, _draw_holding)
        else:
            verdict = regions.classify(*use, word, offset=offset, pos=pos, **settings)
            emit(verdict, format, _draw_verdict)


def _draw_verdict(verdict: Verdict) -> None:
    from rich.text import Text

    side = "Inside" if verdict.inside else "Outside"
    say(f"{side} the region of {verdict.region}: membership {verdict.membership:.2f}", "bold")
    if verdict.nearest_uses:
        say(f"\nThe nearest uses of {verdict.region}:")
    for use in verdict.nearest_uses:
        before, word, after = map(
            printable, (use.text[: use.start], use.text[use.start : use.stop], use.text[use.stop :])
        )
        console().print(
            Text.assemble(
                "- ", before, (word, "bold"), after, (f" [{printable(use.document)}]", "dim")
            )
        )


def _draw_holding(result: HoldingRegions) -> None:
    say(f"Regions that hold this use of {result.target} ({result.pos})", "bold")
    console().print(
        table([(v.region, v.membership) for v in result.regions], ("region", "membership"))
    )


@region.command()
def plot(
    words: Annotated[list[str], typer.Argument(help="One to six words.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A .png or .svg file.")] = Path(
        "regions.png"
    ),
    sentence: Annotated[
        str | None, typer.Option(help="Also mark the use in this sentence.")
    ] = None,
    target: Annotated[str | None, typer.Option(help="The word of --sentence to mark.")] = None,
    offset: Offset = None,
    db: Db = DEFAULT_DB,
    pos: Pos = None,
    model: Model = None,
) -> None:
    """Draw the regions of a few words, with their tokens."""
    with opened(db, model=model) as database:
        database.regions.plot(
            words, output, pos=pos, sentence=sentence, target=target, offset=offset
        )
    say(f"Wrote {output}.")
