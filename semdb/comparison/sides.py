"""The two subcorpora that a comparison sets side by side."""

from collections.abc import Callable

from semdb.errors import FilterError, UsageError
from semdb.messages import counted
from semdb.store.filters import the_rest
from semdb.store.subcorpora import Subcorpus

SubcorpusByFilter = Callable[[str], Subcorpus]


def two_subcorpora(
    subcorpus: SubcorpusByFilter, where: str, against: str | None
) -> tuple[Subcorpus, Subcorpus]:
    """Without `against`, the second is the rest of the corpus."""
    first = subcorpus(where)
    try:
        second = subcorpus(the_rest(where) if against is None else against)
    except FilterError:
        if against is not None:
            raise
        raise UsageError(
            f"Every document that could has {where}, so there is nothing to compare them with."
        ) from None
    if first.document_ids == second.document_ids:
        raise UsageError(f"{where} and {against} select the same documents.")
    return first, second


def overlap_notes(a: Subcorpus, b: Subcorpus) -> list[str]:
    shared = len(set(a.document_ids) & set(b.document_ids))
    note = f"Differences are hidden by {counted(shared, 'document')} in both subcorpora."
    return [note] if shared else []
