"""Applying a table of corrections to text that is already parsed."""

from pathlib import Path

from semdb.corpus.corrections import read_corrections
from semdb.ingestion.results import CorrectionReport
from semdb.parsing.words import PARTS_OF_SPEECH
from semdb.progress import Progress
from semdb.store import counting, forms, state
from semdb.store.connection import Store
from semdb.store.corrections import replace_corrections, stored_corrections
from semdb.store.inputs import record_input


def apply_corrections(store: Store, table: Path | None, progress: Progress) -> CorrectionReport:
    corrections = read_corrections(table, PARTS_OF_SPEECH) if table else {}
    dropped = [
        f"{lemma}{f' ({pos})' * bool(pos)} → {target}"
        for (lemma, pos), target in sorted(stored_corrections(store).items())
        if corrections.get((lemma, pos)) != target
    ]
    progress.stage("Counting with the corrections")
    with store.transaction():
        replace_corrections(store, corrections)
        if changed := forms.reassign_words(store):
            counting.count_afresh(store)
            state.add_to(store, "removals", 1)  # some words have gone, so no vector may stay
    if table:
        record_input(store, table)
    note = (
        f"This table takes the place of the last one, which drops {', '.join(dropped)}."
        " To keep them, put both tables' rows in one."
    )
    notes = [note] if dropped and table else []
    return CorrectionReport(len(corrections), changed, notes=notes, dropped=dropped)
