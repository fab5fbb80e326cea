"""Scoring the store on benchmarks."""

from pathlib import Path
from typing import Annotated

import typer

from semdb.cli.opening import opened
from semdb.cli.options import DEFAULT_DB, Db, Encoder, Format, Model
from semdb.cli.output import emit
from semdb.cli.terminal import console, table
from semdb.evaluation.results import Evaluation
from semdb.evaluation.task_names import Task

app = typer.Typer()


@app.command("eval")
def evaluate(
    task: Annotated[Task, typer.Argument(help="A benchmark's format, or a paper's experiment.")],
    path: Annotated[Path, typer.Argument(help="The benchmark's file or folder.")],
    db: Db = DEFAULT_DB,
    method: Annotated[
        str | None, typer.Option(help="The method of rank to score; for regions, KIND,TOKENS.")
    ] = None,
    space: Annotated[str | None, typer.Option(help="The space to score.")] = None,
    model: Model = None,
    encoder: Encoder = None,
    format: Format = "table",
) -> None:
    """Score the store on a public benchmark, or rerun a paper's experiment."""
    with opened(db, model=model, encoder=encoder) as database:
        result = database.evaluate(task, path, method=method, space=space)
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
    console().print(
        table(rows, ("subset", "method", "measure", "value", "95%", "items", "covered"))
    )
