"""Building spaces from the stored parses. With the default one come preferences and weights."""

from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import NamedTuple, TypeVar

from semdb.building.requests import BuildRequest
from semdb.errors import FilterError, NotBuiltError, UsageError
from semdb.ingestion.results import CorrectionReport, IngestReport, RemovalReport, ReparseReport
from semdb.messages import joined, naming
from semdb.preferences.build import write_preferences
from semdb.progress import Progress
from semdb.regions.context.model import PART_WEIGHTS
from semdb.spaces import catalog
from semdb.spaces.budget import fit_to_budget
from semdb.spaces.build import compute_space, write_space
from semdb.spaces.counts import Counts
from semdb.spaces.plans import Plan, full_plan, requested_plan
from semdb.spaces.selections import corpus_of, record_selection
from semdb.spaces.settings import STANDARD_SPACES, SpaceSettings
from semdb.store import state
from semdb.store.connection import Store
from semdb.store.fillers import write_fillers
from semdb.store.regions import untrained_by_rebuild
from semdb.store.selection import choose_documents
from semdb.store.spaces import Origin, drop_space, stored_spaces
from semdb.store.subcorpora import Subcorpus
from semdb.substitution.weights import COMBINED_WEIGHTS, COUNTS_WEIGHTS
from semdb.summary.contents import summarise_spaces
from semdb.summary.results import SpaceInfo


class Outcome(NamedTuple):
    built: list[str]
    notes: list[str]


Report = TypeVar("Report", IngestReport, ReparseReport, RemovalReport, CorrectionReport)


def catch_up(store: Store, report: Report, progress: Progress) -> Report:
    """After a change to the text: rebuild the spaces that lag too far, and report that too."""
    stored = stored_spaces(store)
    plan = {
        name: settings
        for name, settings in full_plan(store).items()
        if name not in stored or catalog.needs_rebuild(store, stored[name])
    }
    try:
        outcome: Outcome = build(store, plan, progress)
    except NotBuiltError as error:
        outcome = Outcome([], [error.message])
    return replace(report, built=outcome.built, notes=[*report.notes, *outcome.notes])


def build_on_request(store: Store, request: BuildRequest, progress: Progress) -> list[SpaceInfo]:
    """A wrong filter, minimum count or budget is refused before any space is touched."""
    plan = requested_plan(store, request.space, request.like, request.changes)
    # A new filter is checked for misspellings.
    notes = [] if request.where is None else choose_documents(store, request.where).notes
    text_of = cache(partial(corpus_of, store))
    for settings in plan.values():
        if request.space or settings.where is None:
            fit_to_budget(text_of(settings.where), settings)
    outcome = build(store, plan, progress)
    for note in notes + outcome.notes:
        progress.warn(note)
    return [info for info in summarise_spaces(store) if info.name in outcome.built]


def build(store: Store, plan: Plan, progress: Progress) -> Outcome:
    """Build what can be built, with a note on the rest. It is an error if nothing can be."""
    outcome = Outcome([], [])
    text_of = lru_cache(1)(partial(corpus_of, store))
    for name, settings in plan.items():
        progress.stage(f"{name}: reading the parses")
        try:
            _build_space(text_of(settings.where), name, settings, progress)
        except (NotBuiltError, FilterError) as error:
            if isinstance(error, catalog.TooSmallError) and name in STANDARD_SPACES:
                state.set_setting(store, "too_small_at", state.token_count(store))
            notes = [error.message, *_give_up(store, name)]
            outcome.notes.extend(note for note in notes if note not in outcome.notes)
        else:
            outcome.built.append(name)
            outcome.notes.extend(catalog.cut_notes(catalog.find_space(store, name)))
    if plan and not outcome.built:
        raise NotBuiltError(joined(" ", outcome.notes))
    return outcome


def _build_space(corpus: Subcorpus, name: str, settings: SpaceSettings, progress: Progress) -> None:
    """The space is replaced in one transaction, so a failure leaves the old one answering."""
    store = corpus.store
    fit = fit_to_budget(corpus, settings)
    counts = Counts(corpus, fit.min_count, fit.workers)
    space = compute_space(name, settings, fit.cut, counts, progress)
    selection = record_selection(corpus) if settings.where else None
    origin = Origin(state.corpus_state(store), selection, fit.cut)
    progress.stage(f"{name}: storing")
    with store.transaction(), untrained_by_rebuild(store, name):
        write_space(store, space, origin)
        if name == "default":
            write_preferences(store, counts)
            for shipped in (COUNTS_WEIGHTS, COMBINED_WEIGHTS, PART_WEIGHTS):
                shipped.copy_into(store)


def _give_up(store: Store, name: str) -> list[str]:
    """The space can't be built. Vectors of text that has been removed must not go on answering."""
    space = stored_spaces(store).get(name)
    if space is None or not catalog.may_hold_removed_text(store, space):
        return []
    with store.transaction():
        drop_space(store, name)
        if name == "default":
            write_fillers(store, [])
    if name in STANDARD_SPACES:  # the next build makes it again
        return []
    where = space.settings.get("where")
    return [
        f"The space {name!r} can't be built again from what is left, so it is dropped."
        + (naming(" It had {where}.", where=where) if where else "")
    ]


def drop_own_space(store: Store, name: str) -> None:
    if name in STANDARD_SPACES:
        raise UsageError(f"Other commands need the space {name!r}, so it can't be dropped.")
    drop_space(store, catalog.find_space(store, name).name)
