"""Turn a folder of text into one SQLite file that knows how every word in it is used."""

from semdb.database import Database, open
from semdb.errors import SemdbError
from semdb.progress import Progress
from semdb.substitution.requests import Request

__all__ = ["Database", "Progress", "Request", "SemdbError", "open"]
