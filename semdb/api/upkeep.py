"""Methods that add, remove and verify documents."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from semdb.api.session import PathLike, Session
from semdb.errors import NotBuiltError, UsageError
from semdb.ingestion.results import CorrectionReport, IngestReport, RemovalReport, ReparseReport
from semdb.store.checking import CheckReport
from semdb.store.spaces import stored_spaces


class Upkeep(Session):
    def ingest(
        self,
        paths: PathLike | Iterable[Any] | None = None,
        *,
        texts: Iterable[Any] | None = None,
        build: bool = True,
        **options: Any,
    ) -> IngestReport:
        """Read, parse and store files, folders or texts. `options` are those of `semdb ingest`.

        `texts` takes strings, dicts with a `text` and metadata, or a DataFrame. They can come in
        place of `paths` too, as long as the strings are plainly not paths.
        """
        from semdb.corpus.memory import paths_or_records, records_of
        from semdb.ingestion.options import IngestOptions
        from semdb.ingestion.run import ingest
        from semdb.store.inputs import record_input

        if (paths is None) == (texts is None):
            raise UsageError("Give `ingest` either paths or `texts`.")
        listed, records = paths_or_records(paths) if texts is None else ([], records_of(texts))
        settings = IngestOptions.from_keywords(**{"model": self._pretrained.model, **options})
        with self._store.sole_writer():
            report = ingest(self._store, listed, records, settings, self._progress)
            if settings.metadata:
                record_input(self._store, Path(settings.metadata))
            if build:
                built, notes = self._bring_up_to_date()
                report = replace(report, built=built, notes=[*report.notes, *notes])
        return report

    def remove(
        self, names: PathLike | Iterable[PathLike], *, build: bool = True, dry_run: bool = False
    ) -> RemovalReport:
        """Take out documents, by their name or that of their file, folder or collection."""
        from semdb.ingestion import removal

        given = _one_or_many(names)
        if dry_run:
            return RemovalReport(
                0, list(dict.fromkeys(removal.find_documents(self._store, given).values()))
            )
        with self._store.sole_writer():
            removed = removal.remove(self._store, given, self._progress)
            built, notes = self._refresh(build)
            removal.finish(self._store)
        return RemovalReport(len(removed), removed, built, notes)

    def correct(self, table: PathLike | None, *, build: bool = True) -> CorrectionReport:
        """Apply a table of lemma corrections, in place of any earlier one. None undoes them."""
        from semdb.ingestion.correcting import apply_corrections
        from semdb.store.inputs import record_input

        with self._store.sole_writer():
            path = None if table is None else Path(table)
            report = apply_corrections(self._store, path, self._progress)
            if path:
                record_input(self._store, path)
            built, notes = self._refresh(build)
        return replace(report, built=built, notes=[*report.notes, *notes])

    def reparse(
        self, *, build: bool = True, workers: int | None = None, scheduler: str | None = None
    ) -> ReparseReport:
        """Parse again, from the store's own text, whatever was parsed by older rules."""
        from semdb.ingestion.options import IngestOptions
        from semdb.ingestion.reparsing import reparse

        options = IngestOptions(model=self._pretrained.model, workers=workers, scheduler=scheduler)
        with self._store.sole_writer():
            report = reparse(self._store, options, self._progress)
            built, notes = self._refresh(build)
        return replace(report, built=built, notes=notes)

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
        from semdb.building import build as building

        plan = building.plan_after_ingest(self._store)
        try:
            return building.build(self._store, plan, self._progress)
        except NotBuiltError as error:
            return [], [str(error)]


def _one_or_many(paths: PathLike | Iterable[PathLike]) -> list[str]:
    return [
        os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)
    ]
