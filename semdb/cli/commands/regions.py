"""Commands that ask about words as regions."""

from pathlib import Path
from typing import Annotated

import typer

import semdb.cli
from semdb.cli.batch import run_batch
from semdb.cli.commands import region_training
from semdb.cli.opening import opened
from semdb.cli.options import (
    DEFAULT_DB,
    Batch,
    Db,
    Format,
    Model,
)
from semdb.cli.output import emit
from semdb.cli.parameters import Given, need_either, only, parameters_of
from semdb.cli.terminal import say
from semdb.regions.requests import (
    ClassifyRequest,
    HoldingRequest,
    OutlineRequest,
    RegionMapRequest,
)
from semdb.regions.results import HoldingRegions, RegionOutline, Verdict

region = typer.Typer(no_args_is_help=True, help="Words as regions of meaning.")
region.add_typer(region_training.app)
app = typer.Typer()
app.add_typer(region, name="region")


@region.command()
@parameters_of(OutlineRequest, "word")
def show(given: Given, db: Db = DEFAULT_DB, format: Format = "table") -> None:
    """Show the contexts at the core of a region, and those on either side of its boundary."""
    with opened(db) as database:
        result = database.regions.outline(**given)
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
            semdb.cli.draw_table(
                [tuple(vars(c).values()) for c in contexts], (title, "count", "membership")
            )


@region.command()
@parameters_of(HoldingRequest, "sentence", "target", optional=True, omit=["examples"])
def classify(
    given: Given,
    word: Annotated[str | None, typer.Option("--as", help="The word whose region to test.")] = None,
    batch: Batch = None,
    model: Model = None,
    db: Db = DEFAULT_DB,
    format: Format = "table",
) -> None:
    """Say whether a use lies in a word's region. Without --as, list the regions that hold it."""
    example = 'a sentence and a word, as in `"the color ran" run`'
    need_either(given, ["sentence", "target"], batch, example)
    one_word: Given = only(given, ClassifyRequest) | {"word": word}
    with opened(db, model=model) as database:
        if batch:
            keys, answer = ("sentence", "target", "offset", "pos"), database.regions.classify_many
            shared = one_word | {"offset": None, "examples": 0}
            run_batch(batch, ClassifyRequest, shared, answer, *keys, word="as")
        elif word is None:
            emit(database.regions.holding(**given), format, _draw_holding)
        else:
            emit(database.regions.classify(**one_word), format, _draw_verdict)


def _draw_verdict(verdict: Verdict) -> None:
    side = "Inside" if verdict.inside else "Outside"
    say(f"{side} the region of {verdict.region}: membership {verdict.membership:.2f}", "bold")
    if verdict.nearest_uses:
        say(f"\nThe nearest uses of {verdict.region}:")
        semdb.cli.draw_sentences(verdict.nearest_uses, "  ")


def _draw_holding(result: HoldingRegions) -> None:
    say(f"Regions that hold this use of {result.target} ({result.pos})", "bold")
    semdb.cli.draw_table(
        [(v.region, v.membership) for v in result.regions], ("region", "membership")
    )


@region.command()
@parameters_of(RegionMapRequest, "words", omit=["examples"])
def plot(
    given: Given,
    output: Annotated[Path, typer.Option("--output", "-o", help="A .png or .svg file.")] = Path(
        "regions.png"
    ),
    model: Model = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Draw the regions of a few words, with their tokens."""
    with opened(db, model=model) as database:
        database.regions.plot(given.pop("words") or (), output, **given)
    say(f"Wrote {output}.")
