"""Commands that write the store's contents out."""

import sys
from pathlib import Path

import typer

from semdb.cli.opening import opened
from semdb.cli.options import DEFAULT_DB, Db, Output
from semdb.cli.parameters import Given, parameters_of
from semdb.cli.terminal import complain
from semdb.exporting import requests
from semdb.exporting.formats import Destination
from semdb.messages import counted

export = typer.Typer(no_args_is_help=True, help="Write data out for other programs.")
app = typer.Typer()
app.add_typer(export, name="export")


@export.command()
@parameters_of(requests.TriplesExport, omit=["output"])
def triples(given: Given, output: Output = None, db: Db = DEFAULT_DB) -> None:
    """Write every triple and its count, in a fixed order."""
    with opened(db) as database:
        count = database.export_triples(_destination(output), **given)
    _report(count, "triple", output)


@export.command()
@parameters_of(requests.VectorsExport, omit=["output"])
def vectors(given: Given, output: Output = None, db: Db = DEFAULT_DB) -> None:
    """Write vectors in word2vec's formats, which gensim reads, or as NumPy arrays."""
    with opened(db) as database:
        count = database.export_vectors(_destination(output), **given)
    _report(count, "vector", output)


@export.command()
@parameters_of(requests.NeighborsExport, omit=["output"])
def neighbors(given: Given, output: Output = None, db: Db = DEFAULT_DB) -> None:
    """Write each word's neighbors, as a table or as a search engine's synonyms."""
    with opened(db) as database:
        count = database.export_neighbors(_destination(output), **given)
    if not count:
        complain(
            "Note: No word has a neighbor that is near enough. Lower --min-score or --min-count."
        )
    _report(count, "row", output)


@export.command()
@parameters_of(requests.MatrixExport, omit=["output"])
def matrix(given: Given, output: Output = None, db: Db = DEFAULT_DB) -> None:
    """Write the sparse matrix of words by contexts, with its labels, as a .npz file for SciPy."""
    with opened(db) as database:
        count = database.export_matrix(_destination(output), **given)
    _report(count, "row", output)


@export.command()
@parameters_of(requests.ConlluExport, omit=["output"])
def conllu(given: Given, output: Output = None, db: Db = DEFAULT_DB) -> None:
    """Write the parsed documents and their metadata as CoNLL-U."""
    with opened(db) as database:
        count = database.export_conllu(_destination(output), **given)
    _report(count, "document", output)


def _destination(output: Path | None) -> Destination:
    return sys.stdout if output is None or str(output) == "-" else output


def _report(count: int, noun: str, output: Path | None) -> None:
    sys.stdout.flush()
    if _destination(output) is not sys.stdout:
        complain(f"Wrote {counted(count, noun)} to {output}.")
