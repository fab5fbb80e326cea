"""Methods that compute and drop spaces."""

from typing import Any

from semdb.api.session import Session
from semdb.results.summary import SpaceInfo
from semdb.usage.summary import summarise_spaces


class Building(Session):
    def build(
        self, space: str | None = None, *, like: str | None = None, **settings: Any
    ) -> list[SpaceInfo]:
        """Compute one space, or all, from the stored parses. `settings` are `SpaceSettings`."""
        from semdb import building

        with self._store.sole_writer():
            plan = building.requested_plan(self._store, space, like, settings)
            building.build(self._store, plan, self._progress)
        return [info for info in summarise_spaces(self._store) if info.name in plan]

    def drop_space(self, space: str) -> None:
        """Take a space out, with its regions."""
        from semdb import building

        with self._store.sole_writer():
            building.drop_own_space(self._store, space)
