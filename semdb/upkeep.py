"""The half of the public object that adds, removes and verifies documents."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from semdb.errors import NotBuiltError
from semdb.loaded import Pretrained
from semdb.progress import Progress
from semdb.results.upkeep import IngestReport
from semdb.store.connection import Store

PathLike = str | os.PathLike[str]


class Upkeep:
    def __init__(self, store: Store, pretrained: Pretrained, progress: Progress) -> None:
        self._store, self._pretrained, self._progress = store, pretrained, progress

    def ingest(
        self, paths: PathLike | Iterable[PathLike], *, build: bool = True, **options: Any
    ) -> IngestReport:
        """Read, parse and store files and folders. `options` are those of `semdb ingest`."""
        from semdb.ingestion.options import IngestOptions
        from semdb.ingestion.run import ingest

        listed = [
            Path(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)
        ]
        settings = IngestOptions.from_keywords(model=self._pretrained.model, **options)
        with self._store.sole_writer():
            report = ingest(self._store, listed, settings, self._progress)
            if build:
                built, notes = self._bring_up_to_date()
                report = replace(report, built=built, notes=[*report.notes, *notes])
        return report

    def _bring_up_to_date(self) -> tuple[list[str], list[str]]:
        """Rebuild the spaces that lag too far. Returns their names, and notes for the user."""
        from semdb import building

        plan = building.plan_after_ingest(self._store)
        try:
            building.build(self._store, plan, self._progress)
        except NotBuiltError as error:
            return [], [str(error)]
        return list(plan), []
