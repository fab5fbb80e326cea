"""The options that belong to the command line, and not to a question."""

from pathlib import Path
from typing import Annotated, Literal

import typer

DEFAULT_DB = Path("semdb.db")
SLOTS_SHOWN = 9

Db = Annotated[Path, typer.Option("--db", envvar="SEMDB_DB", help="The database file.")]
FormatName = Literal["table", "json", "csv"]
Format = Annotated[FormatName, typer.Option("--format", help="How to print the answer.")]
EveryRelation = Annotated[
    bool, typer.Option("--all", help=f"Draw every relation, not the {SLOTS_SHOWN} commonest.")
]
Model = Annotated[
    str | None, typer.Option("--model", help="A spaCy model's name or folder, else $SEMDB_MODEL.")
]
Batch = Annotated[
    Path | None,
    typer.Option("--batch", help="Answer each line of a JSON Lines file (- for standard input)."),
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write to this file, not standard output.")
]
Encoder = Annotated[
    str | None,
    typer.Option(
        "--encoder", help="A masked language model's name or folder, else $SEMDB_ENCODER."
    ),
]
