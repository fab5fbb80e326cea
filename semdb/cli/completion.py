"""What the shell offers when Tab is pressed."""

import re
from collections.abc import Callable, Iterable

import typer

import semdb

_WORDS_OFFERED = 30
# The shell's script splits and expands what it is given, so only plain words are offered.
_PLAIN = re.compile(r"\w[\w.-]*")


def complete_word(ctx: typer.Context, incomplete: str) -> list[str]:
    return _offered(ctx, lambda db: (w.word for w in db.complete(incomplete, top=_WORDS_OFFERED)))


def complete_space(ctx: typer.Context) -> list[str]:
    return _offered(ctx, lambda db: (space.name for space in db.spaces()))


def _offered(ctx: typer.Context, names: Callable[["semdb.Database"], Iterable[str]]) -> list[str]:
    try:
        with semdb.open(ctx.params.get("db"), read_only=True) as database:
            return [name for name in dict.fromkeys(names(database)) if _PLAIN.fullmatch(name)]
    except semdb.SemdbError:
        return []
