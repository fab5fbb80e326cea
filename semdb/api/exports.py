"""Methods that hand the store's contents to other programs."""

from collections.abc import Iterator

from semdb.api.session import Session
from semdb.store import triples


class Exports(Session):
    def triples(self) -> Iterator[tuple[str, str, str, str, str, int]]:
        """(head, head_pos, relation, dependent, dependent_pos, count), in a fixed order."""
        return triples.all_triples(self._store)
