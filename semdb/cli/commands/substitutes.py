"""Commands about a word in a sentence, and what the ranker learns from."""

from pathlib import Path
from typing import Annotated

import typer

from semdb.cli.batch import Line, run_batch
from semdb.cli.opening import opened
from semdb.cli.options import (
    DEFAULT_DB,
    Batch,
    Db,
    Encoder,
    Format,
    Model,
    Offset,
    Pos,
    Top,
    listed_words,
)
from semdb.cli.output import emit
from semdb.cli.terminal import console, say, table
from semdb.errors import UsageError
from semdb.substitution.requests import Method, Request
from semdb.substitution.results import Ranking

app = typer.Typer()


@app.command()
def rank(
    sentence: Annotated[str | None, typer.Argument(help="A sentence, in quotes.")] = None,
    target: Annotated[str | None, typer.Argument(help="One of its words, in any form.")] = None,
    db: Db = DEFAULT_DB,
    pos: Pos = None,
    offset: Offset = None,
    candidates: Annotated[str | None, typer.Option(help="Rank these words, as in a,b,c.")] = None,
    top: Top = 10,
    explain: Annotated[bool, typer.Option("--explain", help="Show what raised each one.")] = False,
    method: Annotated[Method, typer.Option(help="How to score.")] = "default",
    space: Annotated[
        str | None, typer.Option(help="The space for the 2008 paper's methods.")
    ] = None,
    threshold: Annotated[float, typer.Option(help="θ of selpref-cut.")] = 10,
    power: Annotated[float, typer.Option(help="n of selpref-pow.")] = 20,
    model: Model = None,
    encoder: Encoder = None,
    batch: Batch = None,
    format: Format = "table",
) -> None:
    """List substitutes for a word in a sentence, best first."""
    if (batch is None and target is None) or (batch and sentence):
        raise UsageError(
            'Give a sentence and a word, as in `semdb rank "the color ran" run`, or --batch FILE.'
        )
    given = listed_words(candidates)
    options = {
        "method": method,
        "top": top,
        "explain": explain,
        "space": space,
        "threshold": threshold,
        "power": power,
    }

    def read(line: Line) -> Request:
        listed = line.optional("candidates", list)
        return Request(
            line.text("sentence"),
            line.text("target"),
            line.optional("offset", int),
            pos=line.optional("pos", str) or pos,
            candidates=given if listed is None else listed,
        )

    with opened(db, model=model, encoder=encoder) as database:
        if batch:
            run_batch(batch, read, lambda requests: database.rank_many(requests, **options))
            return
        ranking = database.rank(
            sentence or "", target or "", offset=offset, pos=pos, candidates=given, **options
        )
    emit(ranking, format, _draw_ranking)


def _draw_ranking(ranking: Ranking) -> None:
    contexts = f" in {', '.join(ranking.contexts)}" if ranking.contexts else ""
    say(f"{ranking.target} ({ranking.pos}){contexts}", "bold")
    if not any(substitute.reasons for substitute in ranking.substitutes):
        console().print(
            table(
                [(s.word, s.form, s.score) for s in ranking.substitutes], ("word", "form", "score")
            )
        )
        return
    for substitute in ranking.substitutes:
        say(
            f"\n{substitute.form}"
            + ("" if substitute.score is None else f"  {substitute.score:.3f}"),
            "bold",
        )
        for reason in map(str, substitute.reasons):
            say(f"  {reason}")


@app.command()
def lexicon(
    path: Annotated[
        Path | None, typer.Argument(help="WordNet's folder, or a CSV or TSV table.")
    ] = None,
    db: Db = DEFAULT_DB,
    drop: Annotated[bool, typer.Option("--drop", help="Take the lexicon out again.")] = False,
) -> None:
    """Load WordNet, or a table of word relations, as further evidence for rank."""
    if (path is None) != drop:
        raise UsageError("Give the path of a lexicon, or --drop.")
    with opened(db) as database:
        count = database.load_lexicon(path)
    say(f"The lexicon has {count:,} relations.")


@app.command()
def refit(
    path: Annotated[Path | None, typer.Argument(help="Labelled sentences, as JSON Lines.")] = None,
    db: Db = DEFAULT_DB,
    neural: Annotated[
        bool, typer.Option("--neural", help="Fit the weights of --method neural.")
    ] = False,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the shipped weights.")] = False,
    model: Model = None,
    encoder: Encoder = None,
) -> None:
    """Fit the ranker's weights to your own labelled sentences."""
    if (path is None) != reset:
        raise UsageError("Give a file of labelled sentences, or --reset.")
    with opened(db, model=model, encoder=encoder) as database:
        used = database.refit(path, neural=neural)
    for kind, count in used.items():
        say(f"Fitted the weights for {kind} candidates on {count:,} sentences.")
    if reset:
        say("The ranker has its shipped weights.")
