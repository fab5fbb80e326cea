"""Turn a folder of text into one SQLite file that knows how every word in it is used."""

from typing import TYPE_CHECKING

from semdb.errors import SemdbError
from semdb.preferences.questions import SlotQuestion
from semdb.progress import Progress
from semdb.substitution.requests import Request

if TYPE_CHECKING:
    from semdb.database import Database, open

__all__ = ["Database", "Progress", "Request", "SemdbError", "SlotQuestion", "open"]


def __getattr__(name: str) -> object:
    """spaCy imports this package with every pipeline, for the component, so it starts empty."""
    if name in ("Database", "open"):
        from semdb import database

        return getattr(database, name)
    raise AttributeError(f"module 'semdb' has no attribute {name!r}")
