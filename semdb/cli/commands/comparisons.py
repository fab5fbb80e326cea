"""Commands that set words and subcorpora against each other."""

from itertools import groupby

import typer

import semdb.cli
from semdb.cli.columns import Column, Line, draw_columns, word_names
from semdb.cli.options import (
    DEFAULT_DB,
    SLOTS_SHOWN,
    Db,
    EveryRelation,
    Format,
)
from semdb.cli.output import emit
from semdb.cli.parameters import Given, only, parameters_of
from semdb.cli.terminal import Fixed, say
from semdb.comparison.requests import CompareRequest, SubcorporaRequest, TrendRequest
from semdb.comparison.results import ComparedFiller, Comparison, SubcorpusComparison, Trend
from semdb.errors import UsageError
from semdb.messages import counted

app = typer.Typer()

_BAR_WIDTH = 30


@app.command()
@parameters_of(CompareRequest, "a", "b", optional=True)
def compare(
    given: Given,
    every_relation: EveryRelation = False,
    db: Db = DEFAULT_DB,
    format: Format = "table",
) -> None:
    """Compare two words; one word in two subcorpora; or, with no word, the subcorpora."""
    with semdb.open(db, create=False) as database:
        if given["a"] is not None:
            emit(database.compare(**given), format, lambda r: _draw_comparison(r, every_relation))
        elif given["where"] is not None:
            emit(
                database.compare_subcorpora(**only(given, SubcorporaRequest)), format, _draw_corpora
            )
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
        semdb.cli.draw_table(rows, ("word", "pos", "A", "B", "log ratio", "log-likelihood"))
    if result.changed:
        say("\nUsed most differently", "bold")
    for word in result.changed:
        uses = f"{word.count_a:,} and {word.count_b:,} uses"
        say(f"{word.word} ({word.pos}): {word.score:.2f}, from {uses}")
        for letter, contexts in (("A", word.contexts_a), ("B", word.contexts_b)):
            if contexts:
                say(f"  {letter}: {', '.join(contexts)}", "dim")


@app.command()
@parameters_of(TrendRequest, "words")
def trend(given: Given, db: Db = DEFAULT_DB, format: Format = "table") -> None:
    """Show how often words occur along a numeric field, such as the year."""
    with semdb.open(db, create=False) as database:
        result = database.trend(given.pop("words"), **given)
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
        semdb.cli.draw_table(rows, (result.field, "tokens", "count", "per million", ""))
