"""Commands that write the store's contents out."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from semdb.cli.opening import opened
from semdb.cli.options import DEFAULT_DB, Db, Output, Pos, SpaceName, Where, joined_filter
from semdb.cli.terminal import complain
from semdb.exporting.formats import Destination, NeighborFormat, TableFormat, VectorFormat
from semdb.messages import counted

export = typer.Typer(no_args_is_help=True, help="Write data out for other programs.")
app = typer.Typer()
app.add_typer(export, name="export")


@export.command()
def triples(
    db: Db = DEFAULT_DB,
    output: Output = None,
    format: Annotated[
        TableFormat | None, typer.Option(help="By default csv for a .csv file, else tsv.")
    ] = None,
) -> None:
    """Write every triple and its count, in a fixed order."""
    with opened(db) as database:
        count = database.export_triples(_destination(output), format=format)
    _report(count, "triple", output)


@export.command()
def vectors(
    db: Db = DEFAULT_DB,
    output: Output = None,
    format: Annotated[
        VectorFormat | None,
        typer.Option(help="By default binary for a .bin file, npz for a .npz file, else text."),
    ] = None,
    space: SpaceName = "default",
    pos: Pos = None,
    min_count: Annotated[int, typer.Option(min=1, help="Leave out rarer words.")] = 1,
    plain_keys: Annotated[
        bool, typer.Option("--plain-keys", help="Keys like give_up, not give_up_VERB.")
    ] = False,
) -> None:
    """Write vectors in word2vec's formats, which gensim reads, or as NumPy arrays."""
    with opened(db) as database:
        count = database.export_vectors(
            _destination(output),
            format=format,
            space=space,
            pos=pos,
            min_count=min_count,
            plain_keys=plain_keys,
        )
    _report(count, "vector", output)


@export.command()
def neighbors(
    db: Db = DEFAULT_DB,
    output: Output = None,
    format: Annotated[
        NeighborFormat | None,
        typer.Option(help="By default solr for a .txt file, csv for a .csv file, else tsv."),
    ] = None,
    space: SpaceName = "default",
    pos: Pos = None,
    min_count: Annotated[
        int | None,
        typer.Option(min=1, help="Leave out rarer words: by default none, or 30 for solr."),
    ] = None,
    top: Annotated[
        int | None, typer.Option(help="Neighbors for each word: by default 10, or 3 for solr.")
    ] = None,
    min_score: Annotated[
        float | None, typer.Option(help="The lowest similarity: by default any, or 0.5 for solr.")
    ] = None,
) -> None:
    """Write each word's neighbors, as a table or as a search engine's synonyms."""
    with opened(db) as database:
        count = database.export_neighbors(
            _destination(output),
            format=format,
            space=space,
            pos=pos,
            min_count=min_count,
            top=top,
            min_score=min_score,
        )
    if not count:
        complain(
            "Note: No word has a neighbor that is near enough. Lower --min-score or --min-count."
        )
    _report(count, "row", output)


@export.command()
def matrix(db: Db = DEFAULT_DB, output: Output = None, space: SpaceName = "default") -> None:
    """Write the sparse matrix of words by contexts, with its labels, as a .npz file for SciPy."""
    with opened(db) as database:
        count = database.export_matrix(_destination(output), space=space)
    _report(count, "row", output)


@export.command()
def conllu(db: Db = DEFAULT_DB, output: Output = None, where: Where = None) -> None:
    """Write the parsed documents and their metadata as CoNLL-U."""
    with opened(db) as database:
        count = database.export_conllu(_destination(output), where=joined_filter(where))
    _report(count, "document", output)


def _destination(output: Path | None) -> Destination:
    return sys.stdout if output is None or str(output) == "-" else output


def _report(count: int, noun: str, output: Path | None) -> None:
    sys.stdout.flush()
    if _destination(output) is not sys.stdout:
        complain(f"Wrote {counted(count, noun)} to {output}.")
