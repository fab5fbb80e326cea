"""Commands that score a pair of words."""

from typing import Annotated

import typer

import semdb
from semdb.cli.batch import Line, run_batch, run_lines
from semdb.cli.options import (
    DEFAULT_DB,
    Batch,
    Db,
    Direction,
    Format,
    OptionalWord,
    Pos,
    SpaceName,
    Top,
)
from semdb.cli.output import emit
from semdb.cli.terminal import console, say, table
from semdb.errors import UsageError
from semdb.preferences.results import Preference
from semdb.words.results import Similarity

app = typer.Typer()


@app.command()
def similarity(
    a: OptionalWord = None,
    b: OptionalWord = None,
    db: Db = DEFAULT_DB,
    pos: Pos = None,
    top: Top = 10,
    space: SpaceName = "default",
    batch: Batch = None,
    format: Format = "table",
) -> None:
    """Score how alike two words are, and show the contexts that they share."""
    if (batch is None and b is None) or (batch and a):
        raise UsageError("Give two words, as in `semdb similarity river stream`, or --batch FILE.")
    with semdb.open(db, create=False) as database:

        def answer(line: Line) -> Similarity:
            words = line.text("a"), line.text("b")
            return database.similarity(
                *words, pos=line.optional("pos", str) or pos, space=space, top=0
            )

        if batch:
            run_lines(batch, answer)
            return
        result = database.similarity(a or "", b or "", pos=pos, space=space, top=top)
    emit(result, format, _draw_similarity)


def _draw_similarity(result: Similarity) -> None:
    a, b = result.a, result.b
    say(f"{a.word} ({a.pos}) and {b.word} ({b.pos}): {result.score:.3f}", "bold")
    if result.shared:
        rows = [
            (c.word, c.relation, c.direction.removesuffix("s"), c.count_a, c.count_b)
            for c in result.shared
        ]
        console().print(table(rows, ("shared context", "relation", "as", a.word, b.word)))


@app.command()
def prefer(
    word: OptionalWord = None,
    relation: Annotated[
        str | None, typer.Argument(help="A relation, such as obj or obl:with.")
    ] = None,
    filler: Annotated[str | None, typer.Argument(help="A filler to score, seen or unseen.")] = None,
    db: Db = DEFAULT_DB,
    pos: Pos = None,
    direction: Annotated[
        Direction | None,
        typer.Option(help="What the fillers are to the word. By default, whichever is usual."),
    ] = None,
    top: Top = 10,
    batch: Batch = None,
    format: Format = "table",
) -> None:
    """Show what a word expects in a relation, or how plausible one filler is."""
    if (batch is None and relation is None) or (batch and word):
        raise UsageError(
            "Give a word and a relation, as in `semdb prefer follow obj`, or --batch FILE."
        )
    with semdb.open(db, create=False) as database:

        def read(line: Line) -> semdb.SlotQuestion:
            return semdb.SlotQuestion(
                line.text("word"),
                line.text("relation"),
                line.text("filler"),
                line.optional("pos", str) or pos,
                line.optional("direction", str) or direction,
            )

        if batch:
            run_batch(batch, read, lambda questions: database.prefer_many(questions, top=0))
            return
        result = database.prefer(
            word or "", relation or "", filler, pos=pos, direction=direction, top=top
        )
    emit(result, format, _draw_preference)


def _draw_preference(result: Preference) -> None:
    say(f"{result.heading} ({result.pos}, {result.relation}): {result.total:,} in all", "bold")
    rows = [
        (f.word, f.pos, f.count, f"1 in {1 / f.score:,.{int(f.score > 0.1)}f}")
        for f in result.fillers
    ]
    console().print(table(rows, ("filler", "pos", "count", "probability")))
    if result.similar:
        say("Seen fillers like it: " + ", ".join(f"{f.word} ({f.count:,})" for f in result.similar))
