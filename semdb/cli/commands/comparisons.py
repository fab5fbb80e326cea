"""Commands that set words and subcorpora against each other."""

from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

import semdb
from semdb.cli.columns import Column, Line, draw_columns, word_names
from semdb.cli.completion import complete_word
from semdb.cli.options import (
    DEFAULT_DB,
    SLOTS_SHOWN,
    AnyPos,
    Db,
    EveryRelation,
    Format,
    OptionalWord,
    Top,
    Where,
    joined_filter,
)
from semdb.cli.output import emit
from semdb.cli.terminal import Fixed, console, say, table
from semdb.comparison.results import ComparedFiller, Comparison, SubcorpusComparison, Trend
from semdb.errors import UsageError
from semdb.messages import counted

app = typer.Typer()

_BAR_WIDTH = 30


@app.command()
def compare(
    a: OptionalWord = None,
    b: OptionalWord = None,
    db: Db = DEFAULT_DB,
    pos: AnyPos = None,
    where: Where = None,
    against: Annotated[
        list[str] | None, typer.Option(help="The second subcorpus. By default, the rest.")
    ] = None,
    top: Top = 10,
    every_relation: EveryRelation = False,
    format: Format = "table",
) -> None:
    """Compare two words; one word in two subcorpora; or, with no word, the subcorpora."""
    first, second = joined_filter(where), joined_filter(against)
    with semdb.open(db, create=False) as database:
        if a is not None:
            result = database.compare(a, b, pos=pos, where=first, against=second, top=top)
            emit(result, format, lambda r: _draw_comparison(r, every_relation))
        elif first is not None:
            corpora = database.compare_subcorpora(first, second, pos=pos, top=top)
            emit(corpora, format, _draw_corpora)
        else:
            raise UsageError(
                "Give two words, or a subcorpus, as in `semdb compare follow pursue` or"
                " `semdb compare --where 'year<1900'`."
            )


def _draw_comparison(result: Comparison, every_relation: bool) -> None:
    sides = {"A": result.a, "B": result.b}
    for letter, side in sides.items():
        within = f" where {side.where}" if side.where else ""
        rate = f"{counted(side.frequency, 'use')}, {side.per_million:,.1f} per million"
        say(f"{letter}: {side.word} ({side.pos}){within}: {rate}", "bold")
        if side.neighbors:
            say(f"Neighbors: {', '.join(neighbor.word for neighbor in side.neighbors)}")
    if result.similarity is not None:
        say(f"Similarity: {result.similarity:.2f}")

    slots = result.slots if every_relation else result.slots[:SLOTS_SHOWN]
    for slot in slots:
        say(f"\n{slot.heading} ({slot.relation}: {slot.total_a:,} and {slot.total_b:,})", "bold")
        lists = [_lines(fillers) for fillers in (slot.more_a, slot.shared, slot.more_b)]
        captions = ("more with A", "with both", "more with B")
        columns = zip(captions, lists, strict=True)
        draw_columns([Column("", (caption, "A     B"), lines) for caption, lines in columns])
    if hidden := len(result.slots) - len(slots):
        say(f"\n--all adds {hidden} relations.", "dim")


def _lines(fillers: list[ComparedFiller]) -> list[Line]:
    names = word_names([(filler.word, filler.pos) for filler in fillers])
    return [(name, f"{f.count_a:,} {f.count_b:5,}") for name, f in zip(names, fillers, strict=True)]


def _draw_corpora(result: SubcorpusComparison) -> None:
    for letter, side in (("A", result.a), ("B", result.b)):
        size = f"{counted(side.documents, 'document')}, {side.tokens:,} tokens"
        say(f"{letter}: {side.where}: {size}", "bold")
    for letter, keywords in (("A", result.key_a), ("B", result.key_b)):
        say(f"\nKey to {letter}", "bold")
        rows = [
            (k.word, k.pos, k.count_a, k.count_b, Fixed(k.log_ratio, 1), round(k.score))
            for k in keywords
        ]
        console().print(table(rows, ("word", "pos", "A", "B", "log ratio", "log-likelihood")))
    if result.changed:
        say("\nUsed most differently", "bold")
    for word in result.changed:
        uses = f"{word.count_a:,} and {word.count_b:,} uses"
        say(f"{word.word} ({word.pos}): {word.score:.2f}, from {uses}")
        for letter, contexts in (("A", word.contexts_a), ("B", word.contexts_b)):
            if contexts:
                say(f"  {letter}: {', '.join(contexts)}", "dim")


@app.command()
def trend(
    words: Annotated[
        list[str], typer.Argument(help="One word, or a few.", autocompletion=complete_word)
    ],
    db: Db = DEFAULT_DB,
    over: Annotated[str, typer.Option(help="A field that holds numbers or dates.")] = "year",
    step: Annotated[float | None, typer.Option(help="How much of it makes one point.")] = None,
    pos: AnyPos = None,
    where: Where = None,
    plot: Annotated[Path | None, typer.Option(help="Draw it, as PNG or SVG.")] = None,
    format: Format = "table",
) -> None:
    """Show how often words occur along a numeric field, such as the year."""
    with semdb.open(db, create=False) as database:
        result = database.trend(
            *words, over=over, step=step, pos=pos, where=joined_filter(where), plot=plot
        )
    emit(result, format, _draw_trend)


def _draw_trend(result: Trend) -> None:
    scale = _BAR_WIDTH / (max(point.per_million for point in result.points) or 1)
    for (word, pos), points in groupby(result.points, key=lambda point: (point.word, point.pos)):
        say(f"{word} ({pos})" + f" where {result.where}" * bool(result.where), "bold")
        rows = [
            (
                str(p.start),
                p.tokens,
                p.count,
                Fixed(p.per_million, 1),
                "█" * round(scale * p.per_million),
            )
            for p in points
        ]
        console().print(table(rows, (result.field, "tokens", "count", "per million", "")))
