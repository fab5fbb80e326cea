"""Scoring the store on benchmarks."""

import typer

import semdb.cli
from semdb.cli.opening import opened
from semdb.cli.options import DEFAULT_DB, Db, Encoder, Format, Model
from semdb.cli.output import emit
from semdb.cli.parameters import Given, parameters_of
from semdb.evaluation.requests import EvaluationRequest
from semdb.evaluation.results import Evaluation

app = typer.Typer()


@app.command("eval")
@parameters_of(EvaluationRequest, "task", "path")
def evaluate(
    given: Given,
    model: Model = None,
    encoder: Encoder = None,
    db: Db = DEFAULT_DB,
    format: Format = "table",
) -> None:
    """Score the store on a public benchmark, or rerun a paper's experiment."""
    with opened(db, model=model, encoder=encoder) as database:
        result = database.evaluate(**given)
    emit(result, format, _draw_evaluation)


def _draw_evaluation(result: Evaluation) -> None:
    rows = [
        (
            f.subset,
            f.method,
            f.measure,
            f"{f.value:g}",
            "" if f.low is None else f"{f.low:g} to {f.high:g}",
            f.items,
            "" if f.coverage is None else f"{f.coverage:g}%",
        )
        for f in result.figures
    ]
    semdb.cli.draw_table(rows, ("subset", "method", "measure", "value", "95%", "items", "covered"))
