"""Methods that add, remove and verify documents."""

import os
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from semdb.api.session import PathLike, Session
from semdb.errors import NotBuiltError
from semdb.results.upkeep import CheckReport, CorrectionReport, IngestReport, RemovalReport
from semdb.store.spaces import stored_spaces


class Upkeep(Session):
    def ingest(
        self, paths: PathLike | Iterable[PathLike], *, build: bool = True, **options: Any
    ) -> IngestReport:
        """Read, parse and store files and folders. `options` are those of `semdb ingest`."""
        from semdb.ingestion.options import IngestOptions
        from semdb.ingestion.run import ingest

        listed = [Path(path) for path in _one_or_many(paths)]
        settings = IngestOptions.from_keywords(**{"model": self._pretrained.model, **options})
        with self._store.sole_writer():
            report = ingest(self._store, listed, settings, self._progress)
            if build:
                built, notes = self._bring_up_to_date()
                report = replace(report, built=built, notes=[*report.notes, *notes])
        return report

    def remove(
        self, names: PathLike | Iterable[PathLike], *, build: bool = True, dry_run: bool = False
    ) -> RemovalReport:
        """Take out documents, by their name or that of their file, folder or collection."""
        from semdb.ingestion.removal import find_documents
        from semdb.store.counting import remove_documents

        with nullcontext() if dry_run else self._store.sole_writer():
            found = find_documents(self._store, _one_or_many(names))
            listed = list(dict.fromkeys(found.values()))
            if dry_run:
                return RemovalReport(0, listed)
            self._progress.stage("Removing")
            remove_documents(self._store, list(found))
            return RemovalReport(len(listed), listed, *self._refresh(build))

    def correct(self, table: PathLike | None, *, build: bool = True) -> CorrectionReport:
        """Apply a table of lemma corrections, in place of any earlier one. None undoes them."""
        from semdb.ingestion.correcting import apply_corrections

        with self._store.sole_writer():
            path = None if table is None else Path(table)
            entries, changed = apply_corrections(self._store, path, self._progress)
            return CorrectionReport(entries, changed, *self._refresh(build))

    def check(self) -> CheckReport:
        """Verify the file, and every count against the stored parses. Changes nothing."""
        from semdb.store.checking import check

        with self._store.transaction(write=False):
            return check(self._store, self._progress)

    def _refresh(self, build: bool) -> tuple[list[str], list[str]]:
        """`_bring_up_to_date`, but a store without vectors stays so."""
        return self._bring_up_to_date() if build and stored_spaces(self._store) else ([], [])

    def _bring_up_to_date(self) -> tuple[list[str], list[str]]:
        """Rebuild the spaces that lag too far. Returns their names, and notes for the user."""
        from semdb import building

        plan = building.plan_after_ingest(self._store)
        try:
            return building.build(self._store, plan, self._progress)
        except NotBuiltError as error:
            return [], [str(error)]


def _one_or_many(paths: PathLike | Iterable[PathLike]) -> list[str]:
    return [
        os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)
    ]
