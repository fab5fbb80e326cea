"""Commands that show how a word is used, and how often."""

from typing import Annotated

import typer

import semdb.cli
from semdb.cli.columns import Column, draw_columns, word_names
from semdb.cli.completion import complete_word
from semdb.cli.options import (
    DEFAULT_DB,
    SLOTS_SHOWN,
    Db,
    EveryRelation,
    Format,
)
from semdb.cli.output import emit
from semdb.cli.parameters import Given, parameters_of
from semdb.cli.terminal import Fixed, say
from semdb.errors import RareWordError, UsageError
from semdb.messages import counted
from semdb.parsing.words import PARTS_OF_SPEECH
from semdb.preferences.association import Measure
from semdb.words.requests import QueryRequest, WordListRequest
from semdb.words.results import ProfileSlot, WordList, WordReport

app = typer.Typer()

_MEASURE_NAMES = {"logdice": "logDice", "pmi": "PMI", "loglik": "log-likelihood"}


@app.command()
@parameters_of(QueryRequest, "word", optional=True)
def query(
    given: Given,
    word_option: Annotated[
        str | None, typer.Option("--word", help="The same as WORD.", autocompletion=complete_word)
    ] = None,
    every_relation: EveryRelation = False,
    db: Db = DEFAULT_DB,
    format: Format = "table",
) -> None:
    """Show a word's neighbors, and the typical fillers of its relations."""
    if ((word := given.pop("word")) is None) == (word_option is None):
        raise UsageError("Give one word, as in `semdb query follow`.")
    with semdb.open(db, create=False) as database:
        report = database.query(word or word_option or "", **given)
    emit(report, format, lambda r: _draw_word(r, every_relation))
    if report.too_rare:
        raise RareWordError(report.too_rare)


def _draw_word(report: WordReport, every_relation: bool) -> None:
    within = f" where {report.where}" if report.where else ""
    say(f"{report.word} ({report.pos}), frequency {report.frequency:,}{within}", "bold")
    if report.other_readings:
        others = (f"{o.word} ({o.pos}, {o.frequency:,})" for o in report.other_readings[:3])
        say(f"Also, with --pos: {', '.join(others)}", "dim")
    if report.neighbors:
        say("\nNeighbors", "bold")
        say(", ".join(f"{n.word} {n.score:.2f}" for n in report.neighbors))

    slots = report.profile if every_relation else report.profile[:SLOTS_SHOWN]
    draw_columns([_column(slot, report.measure) for slot in slots])
    if slots:
        floor = f" seen {report.min_count} times or more" * (report.min_count > 1)
        hidden = len(report.profile) - len(slots)
        say(
            f"\nFillers{floor} show count and {_MEASURE_NAMES[report.measure]}."
            + f" --all adds {hidden} relations." * bool(hidden),
            "dim",
        )
    elif report.pos in PARTS_OF_SPEECH:
        say(f"\nNo filler is seen {counted(report.min_count, 'time')} or more.", "dim")


def _column(slot: ProfileSlot, measure: Measure) -> Column:
    # One sighting of a rare word gets a high score, and should not head the list.
    fillers = sorted(slot.fillers, key=lambda filler: filler.count == 1)
    scores = [f"{f.score:4.{int(measure != 'loglik')}f}" for f in fillers]
    width = max(map(len, scores), default=0)
    names = word_names([(filler.word, filler.pos) for filler in fillers])
    figures = [f"{f.count:,} {s:>{width}}" for f, s in zip(fillers, scores, strict=True)]
    caption = slot.relation, f"{slot.total:,} {'':{width}}"
    return Column(slot.heading, caption, list(zip(names, figures, strict=True)))


@app.command()
@parameters_of(WordListRequest, "pattern")
def words(given: Given, db: Db = DEFAULT_DB, format: Format = "table") -> None:
    """List the most frequent words, with their dispersion over documents."""
    with semdb.open(db, create=False) as database:
        result = database.words(**given)
    emit(result, format, _draw_words)


def _draw_words(result: WordList) -> None:
    if result.words:
        rows = [
            (
                w.word,
                w.pos,
                w.frequency,
                Fixed(w.per_million, 1),
                w.documents,
                Fixed(w.dispersion, 2),
            )
            for w in result.words
        ]
        header = ("word", "pos", "frequency", "per million", "documents", "dispersion")
        semdb.cli.draw_table(rows, header)
    within = f" where {result.where}" if result.where else ""
    say(
        f"{len(result.words):,} of {result.total:,} words, in"
        f" {counted(result.documents, 'document')} of {result.tokens:,} tokens{within}.",
        "dim",
    )
