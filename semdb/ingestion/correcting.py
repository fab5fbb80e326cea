"""Applying a table of corrections to text that is already parsed."""

from pathlib import Path

from semdb.corpus.corrections import read_corrections
from semdb.parsing.words import PARTS_OF_SPEECH
from semdb.progress import Progress
from semdb.store import counting, forms, state
from semdb.store.connection import Store
from semdb.store.corrections import replace_corrections


def apply_corrections(store: Store, table: Path | None, progress: Progress) -> tuple[int, int]:
    """Returns the number of corrections, and of forms that now count as another word."""
    corrections = read_corrections(table, PARTS_OF_SPEECH) if table else {}
    progress.stage("Counting with the corrections")
    with store.transaction():
        replace_corrections(store, corrections)
        if changed := forms.reassign_words(store):
            counting.count_afresh(store)
            state.add_to(store, "removals", 1)  # some words have gone, so no vector may stay
    return len(corrections), changed
