"""One build: spaces, and what hangs on the default one, from the stored parses."""

from collections.abc import Mapping
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any

from semdb.errors import NotBuiltError, UsageError
from semdb.preferences.build import write_preferences
from semdb.progress import Progress
from semdb.spaces.build import compute_space, write_space
from semdb.spaces.catalog import MIN_WORDS, find_space, needs_rebuild
from semdb.spaces.counts import Counts
from semdb.spaces.settings import PRESETS, STANDARD_SPACES, SpaceSettings
from semdb.store import documents, state
from semdb.store.connection import Store
from semdb.store.fillers import write_fillers
from semdb.store.regions import untrained_by_rebuild
from semdb.store.spaces import drop_space, stored_spaces
from semdb.substitution.weights import store_shipped_weights

Plan = dict[str, SpaceSettings]


def full_plan(store: Store) -> Plan:
    """The standard spaces and every other stored one, each with the settings that it has."""
    stored = {name: SpaceSettings(**space.settings) for name, space in stored_spaces(store).items()}
    return {name: PRESETS[name] for name in STANDARD_SPACES} | stored


def plan_after_ingest(store: Store) -> Plan:
    stored = stored_spaces(store)
    plan = full_plan(store).items()
    return {name: s for name, s in plan if name not in stored or needs_rebuild(store, stored[name])}


def requested_plan(
    store: Store, name: str | None, like: str | None, changes: Mapping[str, Any]
) -> Plan:
    if unknown := changes.keys() - {field.name for field in fields(SpaceSettings)}:
        raise UsageError(f"A space has no setting {min(unknown)!r}.")
    known = PRESETS | full_plan(store)
    if name is None:
        if like or changes.keys() - {"min_count"}:
            raise UsageError("Those settings describe one space. Name it with --space.")
        return {space: replace(settings, **changes) for space, settings in full_plan(store).items()}
    if not name.strip():
        raise UsageError("A space needs a name.")
    if like not in (None, *known):
        raise UsageError(f"--like takes one of {', '.join(known)}, not {like!r}.")
    if name not in known and not (like or changes):
        raise UsageError(
            f"There is no space or preset {name!r}. Choose from {', '.join(known)},"
            " or give a new space its settings."
        )
    base = PRESETS[like] if like in PRESETS else known.get(like or name, PRESETS["default"])
    if "window" in changes.get("contexts", "") and "window" not in base.contexts:
        base = replace(base, window=5)
    if changes.get("dimensions") == 0 and base.dimensions:
        base = replace(base, max_contexts=2000)
    settings = replace(base, **changes)
    if name in STANDARD_SPACES and not settings.dimensions:
        raise UsageError(f"`rank` needs {name!r} reduced. Use another --space name.")
    for setting in sorted(changes.keys() & {"window", "path_length", "path_value"}):
        if setting.startswith("path") != (settings.contexts == "path"):
            option = setting.replace("_", "-")
            raise UsageError(
                f"--{option} does not apply to {settings.contexts} contexts. See --contexts."
            )
    return {name: settings}


def drop_own_space(store: Store, name: str) -> None:
    if name in STANDARD_SPACES:
        raise UsageError(f"Other commands need the space {name!r}, so it can't be dropped.")
    drop_space(store, find_space(store, name).name)


def build(store: Store, plan: Plan, progress: Progress) -> None:
    """A space is replaced in one transaction, so a failure leaves the old one answering."""

    @lru_cache(maxsize=1)
    def counts_for(min_count: int | None) -> Counts:
        progress.stage("Reading the parses")
        return Counts(store, documents.counted_ids(store), min_count)

    built_at = state.corpus_state(store)
    for name, settings in plan.items():
        counts = counts_for(settings.min_count)
        if settings.min_count and len(counts.lemmas) < MIN_WORDS:
            raise NotBuiltError(
                f"Only {len(counts.lemmas)} words occur {settings.min_count:,} times, and a space"
                f" needs {MIN_WORDS}. Run `semdb build` with a lower --min-count."
            )
        try:
            space = compute_space(name, settings, counts, progress)
        except NotBuiltError:
            _give_up_spaces(store, plan)
            raise
        progress.stage(f"{name}: storing")
        with store.transaction(), untrained_by_rebuild(store, name):
            write_space(store, space, built_at)
            if name == "default":
                write_preferences(store, counts)
                store_shipped_weights(store)
        counts.forget_matrices()


def _give_up_spaces(store: Store, plan: Plan) -> None:
    """The corpus is too small. Vectors of text that has been removed must not go on answering."""
    with store.transaction():
        for name, space in stored_spaces(store).items():
            if name in plan and space.built_at.removals != state.corpus_state(store).removals:
                drop_space(store, name)
        if "default" not in stored_spaces(store):
            write_fillers(store, [])
        state.set_setting(store, "too_small_at", state.token_count(store))
