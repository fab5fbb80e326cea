"""Methods that compute and drop spaces."""

from typing import Any

from semdb.api.session import Session
from semdb.summary.contents import summarise_spaces
from semdb.summary.results import SpaceInfo


class Building(Session):
    def build(
        self,
        space: str | None = None,
        *,
        like: str | None = None,
        where: str | None = None,
        memory: str | int | None = None,
        **settings: Any,
    ) -> list[SpaceInfo]:
        """Compute one space, or all, from the stored parses. `settings` are `SpaceSettings`.

        `where` makes a named space from a subcorpus. `memory` is in bytes, or like "2GB".
        """
        from semdb.building import build as building

        given = {"where": where, "memory": memory}
        settings |= {name: value for name, value in given.items() if value is not None}
        with self._store.sole_writer():
            outcome = building.build_on_request(self._store, space, like, settings, self._progress)
        for note in outcome.notes:
            self._progress.warn(note)
        return [info for info in summarise_spaces(self._store) if info.name in outcome.built]

    def drop_space(self, space: str) -> None:
        """Take a space out, with its regions."""
        from semdb.building import build as building

        with self._store.sole_writer():
            building.drop_own_space(self._store, space)
