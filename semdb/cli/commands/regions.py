"""Commands that ask about words as regions."""

from pathlib import Path
from typing import Annotated, Any

import typer

from semdb.cli.batch import Line, run_batch
from semdb.cli.commands import region_training
from semdb.cli.commands.region_training import USUAL, KindOption, TokensOption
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
)
from semdb.cli.output import emit
from semdb.cli.quotations import draw_sentences
from semdb.cli.terminal import console, say, table
from semdb.errors import UsageError
from semdb.regions.results import HoldingRegions, RegionOutline, Verdict
from semdb.substitution.requests import Request

region = typer.Typer(no_args_is_help=True, help="Words as regions of meaning.")
region.add_typer(region_training.app)
app = typer.Typer()
app.add_typer(region, name="region")


@region.command()
def show(
    word: Annotated[str, typer.Argument(help="A word.")],
    db: Db = DEFAULT_DB,
    pos: Pos = None,
    top: Top = 10,
    kind: KindOption = USUAL.kind,
    tokens: TokensOption = USUAL.tokens,
    space: SpaceName = USUAL.space,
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
    kind: KindOption = USUAL.kind,
    tokens: TokensOption = USUAL.tokens,
    space: SpaceName = USUAL.space,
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
        request = Request(line.text("sentence"), line.text("target"), *place)
        return request, line.optional("as", str) or word or line.text("as")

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
    side = "Inside" if verdict.inside else "Outside"
    say(f"{side} the region of {verdict.region}: membership {verdict.membership:.2f}", "bold")
    if verdict.nearest_uses:
        say(f"\nThe nearest uses of {verdict.region}:")
        draw_sentences(verdict.nearest_uses, "  ")


def _draw_holding(result: HoldingRegions) -> None:
    say(f"Regions that hold this use of {result.target} ({result.pos})", "bold")
    console().print(
        table([(v.region, v.membership) for v in result.regions], ("region", "membership"))
    )


@region.command()
def plot(
    words: Annotated[
        list[str] | None,
        typer.Argument(help="One to six words. With --sentence, by default its substitutes."),
    ] = None,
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
            words or (), output, pos=pos, sentence=sentence, target=target, offset=offset
        )
    say(f"Wrote {output}.")
