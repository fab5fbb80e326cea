"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from semdb.cli.completion import complete_space, complete_word
from semdb.errors import UsageError
from semdb.store.filters import all_of

DEFAULT_DB = Path("semdb.db")
SLOTS_SHOWN = 9

Db = Annotated[Path, typer.Option("--db", envvar="SEMDB_DB", help="The database file.")]
FormatName = Literal["table", "json", "csv"]
Format = Annotated[FormatName, typer.Option("--format", help="How to print the answer.")]
Direction = Literal["dependents", "heads"]
PartOfSpeech = Literal["noun", "verb", "adj", "adv", "propn", "pron"]
_WORD = typer.Argument(help="A word, in any case or form.", autocompletion=complete_word)
Word = Annotated[str, _WORD]
OptionalWord = Annotated[str | None, _WORD]
EveryRelation = Annotated[
    bool, typer.Option("--all", help=f"Draw every relation, not the {SLOTS_SHOWN} commonest.")
]
Pos = Annotated[
    PartOfSpeech | None,
    typer.Option("--pos", case_sensitive=False, help="The word's part of speech."),
]
AnyPos = Annotated[
    Literal[PartOfSpeech, "function", "number", "symbol"] | None,
    typer.Option("--pos", case_sensitive=False, help="The word's part of speech."),
]
Top = Annotated[int, typer.Option("--top", min=1, help="How many results to give.")]
Where = Annotated[
    list[str] | None,
    typer.Option("--where", help="Only documents like this, as in 'year>=1900 and genre=fiction'."),
]
SpaceName = Annotated[
    str,
    typer.Option("--space", help="The space whose vectors answer.", autocompletion=complete_space),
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
Offset = Annotated[
    int | None, typer.Option("--offset", min=0, help="The target's character position, from 0.")
]
Encoder = Annotated[
    str | None,
    typer.Option(
        "--encoder", help="An ONNX encoder's Hugging Face name or folder, else $SEMDB_ENCODER."
    ),
]


def joined_filter(where: list[str] | None) -> str | None:
    """An option that is given several times selects what meets all."""
    return all_of(*where or ())


def listed_words(text: str | None) -> list[str] | None:
    """The words of an option such as `--candidates a,b`."""
    if text is None:
        return None
    if words := [word.strip() for word in text.split(",") if word.strip()]:
        return words
    raise UsageError(f"{text!r} lists no words. Write them as a,b,c.")
