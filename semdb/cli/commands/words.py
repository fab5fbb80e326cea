"""Commands about words out of context."""

import textwrap
from itertools import zip_longest
from typing import Annotated, Literal

import typer

import semdb
from semdb.cli.batch import Line, run_lines
from semdb.cli.options import DEFAULT_DB, Batch, Db, Format, Pos, SpaceName, Top
from semdb.cli.output import emit
from semdb.cli.terminal import console, say, table
from semdb.errors import RareWordError, UsageError
from semdb.results.text import printable
from semdb.results.words import Filler, Preference, ProfileSlot, Similarity, WordReport

app = typer.Typer()

_SLOTS_SHOWN = 9
_COLUMN_WIDTH = 24
_GAP = 4


@app.command()
def query(
    word: Annotated[str | None, typer.Argument(help="A word, in any case or form.")] = None,
    word_option: Annotated[str | None, typer.Option("--word", help="The same as WORD.")] = None,
    db: Db = DEFAULT_DB,
    pos: Pos = None,
    top: Top = 10,
    space: SpaceName = "default",
    every_relation: Annotated[
        bool, typer.Option("--all", help=f"Draw every relation, not the {_SLOTS_SHOWN} commonest.")
    ] = False,
    format: Format = "table",
) -> None:
    """Show a word's neighbors, and the typical fillers of its relations."""
    if (word is None) == (word_option is None):
        raise UsageError("Give one word, as in `semdb query follow`.")
    with semdb.open(db, create=False) as database:
        report = database.query(word or word_option or "", pos=pos, top=top, space=space)
    emit(report, format, lambda r: _draw_word(r, every_relation))
    if report.too_rare:
        raise RareWordError(report.too_rare)


def _draw_word(report: WordReport, every_relation: bool) -> None:
    say(f"{report.word} ({report.pos}), frequency {report.frequency:,}", "bold")
    if report.other_readings:
        others = (f"{o.word} ({o.pos}, {o.frequency:,})" for o in report.other_readings[:4])
        say(f"Also, with --pos: {', '.join(others)}", "dim")
    if report.neighbors:
        say("\nNeighbors", "bold")
        say(", ".join(f"{n.word} {n.score:.2f}" for n in report.neighbors))

    slots = report.profile if every_relation else report.profile[:_SLOTS_SHOWN]
    across = max(1, (console().width + _GAP) // (_COLUMN_WIDTH + _GAP))
    for first in range(0, len(slots), across):
        _draw_slots(slots[first : first + across])
    if slots:
        hidden = len(report.profile) - len(slots)
        say(
            "\nFillers show count and logDice."
            + f" --all adds {hidden} rarer relations." * bool(hidden),
            "dim",
        )


def _draw_slots(slots: list[ProfileSlot]) -> None:
    """Side by side, each under its heading."""
    from rich.cells import cell_len, set_cell_size

    def cell(left: str, right: str = "") -> str:
        room = _COLUMN_WIDTH - len(right)
        left = printable(left)
        return (
            set_cell_size(left, room) + right
            if cell_len(left) <= room
            else f"{set_cell_size(left, room - 1)}…{right}"
        )

    headings = [[cell(line) for line in textwrap.wrap(s.heading, _COLUMN_WIDTH)] for s in slots]
    totals = [[cell(slot.relation, f" {slot.total:,}     ")] for slot in slots]
    fillers = [
        [cell(_filler_name(f, slot), f" {f.count:,} {f.score:4.1f}") for f in slot.fillers]
        for slot in slots
    ]
    say()
    for columns, style in ((headings, "bold"), (totals, "dim"), (fillers, None)):
        for cells in zip_longest(*columns, fillvalue=cell("")):
            say((" " * _GAP).join(cells).rstrip(), style)


def _filler_name(filler: Filler, slot: ProfileSlot) -> str:
    repeated = sum(other.word == filler.word for other in slot.fillers) > 1
    return f"{filler.word} ({filler.pos})" if repeated else filler.word


@app.command()
def similarity(
    a: Annotated[str | None, typer.Argument(help="A word.")] = None,
    b: Annotated[str | None, typer.Argument(help="Another word.")] = None,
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
    word: Annotated[str | None, typer.Argument(help="A word.")] = None,
    relation: Annotated[
        str | None, typer.Argument(help="A relation, such as obj or obl:with.")
    ] = None,
    filler: Annotated[str | None, typer.Argument(help="A filler to score, seen or unseen.")] = None,
    db: Db = DEFAULT_DB,
    pos: Pos = None,
    direction: Annotated[
        Literal["dependents", "heads"] | None,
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

        def answer(line: Line) -> Preference:
            return database.prefer(
                *(line.text(name) for name in ("word", "relation", "filler")),
                pos=line.optional("pos", str) or pos,
                direction=line.optional("direction", str) or direction,
                top=0,
            )

        if batch:
            run_lines(batch, answer)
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
