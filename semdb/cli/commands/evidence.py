"""Commands that show the corpus's sentences."""

from typing import Annotated

import typer

import semdb
from semdb.cli.options import (
    DEFAULT_DB,
    AnyPos,
    Db,
    Direction,
    Format,
    PartOfSpeech,
    Pos,
    Top,
    Where,
    Word,
    joined_filter,
)
from semdb.cli.output import emit
from semdb.cli.quotations import draw_keyword_lines, draw_sentences
from semdb.cli.terminal import say
from semdb.messages import counted
from semdb.search.results import Examples, Order
from semdb.senses.results import Senses

app = typer.Typer()


@app.command()
def examples(
    word: Word,
    db: Db = DEFAULT_DB,
    pos: AnyPos = None,
    relation: Annotated[
        str | None, typer.Option("--rel", help="Only in this relation, such as obj or obl:with.")
    ] = None,
    direction: Annotated[
        Direction | None, typer.Option(help="What the fillers are to the word. By default, either.")
    ] = None,
    filler: Annotated[
        str | None, typer.Option("--with", help="Only with this word at the relation's other end.")
    ] = None,
    filler_pos: Annotated[
        PartOfSpeech | None,
        typer.Option("--with-pos", case_sensitive=False, help="That word's part of speech."),
    ] = None,
    where: Where = None,
    order: Annotated[
        Order | None,
        typer.Option(help="The clearest first (the default), as in the text, or a random sample."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, help="Draw another random sample, the same each time.")
    ] = None,
    top: Top = 20,
    page: Annotated[int, typer.Option(min=1, help="Which page of --top sentences.")] = 1,
    kwic: Annotated[bool, typer.Option("--kwic", help="Keyword-in-context lines.")] = False,
    format: Format = "table",
) -> None:
    """Show a word's sentences, or those behind any count of its profile."""
    with semdb.open(db, create=False) as database:
        result = database.examples(
            word,
            pos=pos,
            relation=relation,
            direction=direction,
            filler=filler,
            filler_pos=filler_pos,
            where=joined_filter(where),
            order=order,
            seed=seed,
            page=page,
            top=top,
        )
    emit(result, format, lambda r: _draw_examples(r, kwic))


def _draw_examples(result: Examples, kwic: bool) -> None:
    within = f" where {result.where}" if result.where else ""
    say(f"{result.word} ({result.pos}): {counted(result.total, 'occurrence')}{within}", "bold")
    say(f"{result.heading}\n" if result.heading != result.word else "", "dim")
    (draw_keyword_lines if kwic else draw_sentences)(result.examples)
    if result.page < result.pages:
        say(f"\nPage {result.page:,} of {result.pages:,}. --page {result.page + 1} goes on.", "dim")


@app.command()
def senses(
    word: Word,
    db: Db = DEFAULT_DB,
    pos: Pos = None,
    where: Where = None,
    groups: Annotated[
        int | None, typer.Option(help="How many. By default, as many as the uses call for.")
    ] = None,
    sentences: Annotated[
        int, typer.Option("--examples", min=0, help="How many sentences to show for each.")
    ] = 3,
    format: Format = "table",
) -> None:
    """Group a word's uses by meaning, and show each group's fillers, substitutes and sentences."""
    with semdb.open(db, create=False) as database:
        result = database.senses(
            word, pos=pos, where=joined_filter(where), groups=groups, examples=sentences
        )
    emit(result, format, _draw_senses)


def _draw_senses(result: Senses) -> None:
    within = f" where {result.where}" if result.where else ""
    sample = f"{result.sampled:,} of " * (result.sampled < result.frequency)
    say(f"{result.word} ({result.pos}), from {sample}its {result.frequency:,} uses{within}", "bold")
    for number, sense in enumerate(result.senses, 1):
        substitutes = ", ".join(substitute.word for substitute in sense.substitutes)
        say(f"\n{number}. {substitutes or result.word} ({sense.share:.0%})", "bold")
        say(", ".join(filler.phrase for filler in sense.fillers))
        draw_sentences(sense.examples, indent="  ")
