"""Opening the store for a command that may take a while."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import semdb.cli


@contextmanager
def opened(
    db: Path, *, create: bool = False, model: str | None = None, encoder: str | None = None
) -> Iterator["semdb.Database"]:
    """A store whose jobs show their progress."""
    with (
        semdb.cli.ProgressBar() as progress,
        semdb.open(db, create=create, model=model, encoder=encoder, progress=progress) as database,
    ):
        yield database
