"""Commands that score a pair of words."""

import typer

import semdb.cli
from semdb.cli.batch import run_batch
from semdb.cli.options import (
    DEFAULT_DB,
    Batch,
    Db,
    Format,
)
from semdb.cli.output import emit
from semdb.cli.parameters import Given, need_either, parameters_of
from semdb.cli.terminal import say
from semdb.preferences.requests import PreferRequest
from semdb.preferences.results import Preference
from semdb.words.requests import SimilarityRequest
from semdb.words.results import Similarity

app = typer.Typer()


@app.command()
@parameters_of(SimilarityRequest, "a", "b", optional=True)
def similarity(
    given: Given, batch: Batch = None, db: Db = DEFAULT_DB, format: Format = "table"
) -> None:
    """Score how alike two words are, and show the contexts that they share."""
    need_either(given, ["a", "b"], batch, "two words, as in `semdb similarity river stream`")
    with semdb.open(db, create=False) as database:
        if batch:
            answer = database.similarity_many
            run_batch(batch, SimilarityRequest, given | {"top": 0}, answer, "a", "b", "pos")
        else:
            emit(database.similarity(**given), format, _draw_similarity)


def _draw_similarity(result: Similarity) -> None:
    a, b = result.a, result.b
    say(f"{a.word} ({a.pos}) and {b.word} ({b.pos}): {result.score:.3f}", "bold")
    if result.shared:
        rows = [
            (c.word, c.relation, c.direction.removesuffix("s"), c.count_a, c.count_b)
            for c in result.shared
        ]
        semdb.cli.draw_table(rows, ("shared context", "relation", "as", a.word, b.word))


@app.command()
@parameters_of(PreferRequest, "word", "relation", "filler", optional=True)
def prefer(
    given: Given, batch: Batch = None, db: Db = DEFAULT_DB, format: Format = "table"
) -> None:
    """Show what a word expects in a relation, or how plausible one filler is."""
    example = "a word and a relation, as in `semdb prefer follow obj`"
    need_either(given, ["word", "relation"], batch, example)
    with semdb.open(db, create=False) as database:
        if batch:
            keys, answer = ("word", "relation", "filler", "pos", "direction"), database.prefer_many
            run_batch(batch, PreferRequest, given | {"top": 0}, answer, *keys, needs="filler")
        else:
            emit(database.prefer(**given), format, _draw_preference)


def _draw_preference(result: Preference) -> None:
    say(f"{result.heading} ({result.pos}, {result.relation}): {result.total:,} in all", "bold")
    rows = [
        (f.word, f.pos, f.count, f"1 in {1 / f.score:,.{int(f.score > 0.1)}f}")
        for f in result.fillers
    ]
    semdb.cli.draw_table(rows, ("filler", "pos", "count", "probability"))
    if result.similar:
        say("Seen fillers like it: " + ", ".join(f"{f.word} ({f.count:,})" for f in result.similar))
