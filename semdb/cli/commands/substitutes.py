"""Commands about a word in a sentence, and what the ranker learns from."""

from pathlib import Path
from typing import Annotated

import typer

import semdb.cli
from semdb.cli.batch import run_batch
from semdb.cli.opening import opened
from semdb.cli.options import (
    DEFAULT_DB,
    Batch,
    Db,
    Encoder,
    Format,
    Model,
)
from semdb.cli.output import emit
from semdb.cli.parameters import Given, need_either, parameters_of
from semdb.cli.terminal import Fixed, say
from semdb.errors import UsageError
from semdb.substitution.requests import MODEL_METHODS, RankRequest
from semdb.substitution.results import Ranking

app = typer.Typer()


@app.command()
@parameters_of(RankRequest, "sentence", "target", optional=True)
def rank(
    given: Given,
    batch: Batch = None,
    model: Model = None,
    encoder: Encoder = None,
    db: Db = DEFAULT_DB,
    format: Format = "table",
) -> None:
    """List substitutes for a word in a sentence, best first."""
    example = 'a sentence and a word, as in `semdb rank "the color ran" run`'
    need_either(given, ["sentence", "target"], batch, example)
    with opened(db, model=model, encoder=encoder) as database:
        if batch:
            keys = "sentence", "target", "offset", "pos", "candidates"
            run_batch(batch, RankRequest, given | {"offset": None}, database.rank_many, *keys)
            return
        ranking = database.rank(**given)
    emit(ranking, format, _draw_ranking)


def _draw_ranking(ranking: Ranking) -> None:
    contexts = f" in {', '.join(ranking.contexts)}" if ranking.contexts else ""
    say(f"{ranking.target} ({ranking.pos}){contexts}", "bold")
    listed, has_fit = ranking.substitutes, ranking.method in MODEL_METHODS
    if not any(substitute.reasons for substitute in listed):
        fit = [[Fixed(s.fit or 0, 2)] * has_fit for s in listed]
        rows = [
            (s.word, s.form, s.score, *own, s.frequency) for s, own in zip(listed, fit, strict=True)
        ]
        semdb.cli.draw_table(rows, ("word", "form", "score", *["fit"] * has_fit, "in corpus"))
        return
    for substitute in listed:
        score = "" if substitute.score is None else f"  {substitute.score:.3f}"
        say(f"\n{substitute.form}{score}" + f", fit {substitute.fit or 0:.2f}" * has_fit, "bold")
        say(f"  {substitute.sentence}", "dim")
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
