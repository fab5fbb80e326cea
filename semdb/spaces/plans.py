"""Working out which spaces a `build` computes, and with which settings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from semdb.errors import UsageError
from semdb.messages import command, naming, option
from semdb.spaces.settings import DEFAULT_MEMORY, PRESETS, STANDARD_SPACES, SpaceSettings
from semdb.spaces.sizes import size_in_bytes
from semdb.store.connection import Store
from semdb.store.spaces import stored_spaces

Plan = dict[str, SpaceSettings]


def full_plan(store: Store) -> Plan:
    """The standard spaces and every other stored one, each with the settings that it has."""
    stored = {name: SpaceSettings(**space.settings) for name, space in stored_spaces(store).items()}
    # A budget describes the machine, so a missing space takes it over.
    memory = min((settings.memory for settings in stored.values()), default=DEFAULT_MEMORY)
    return {name: replace(PRESETS[name], memory=memory) for name in STANDARD_SPACES} | stored


def requested_plan(
    store: Store, name: str | None, like: str | None, changes: Mapping[str, Any]
) -> Plan:
    if "memory" in changes:
        changes = {**changes, "memory": size_in_bytes(changes["memory"])}
    existing = full_plan(store)
    if name is None:
        if changes.get("where") is not None:
            raise _needs_own_name(changes["where"])
        if like or changes.keys() - {"min_count", "memory"}:
            raise UsageError(naming("Those settings describe one space. Name it with {space}."))
        return {space: replace(settings, **changes) for space, settings in existing.items()}
    if not name.strip():
        raise UsageError("A space needs a name.")
    settings = replace(_starting_point(existing, name, like, changes), **changes)
    _check(name, settings, changes)
    return {name: settings}


def _starting_point(
    existing: Plan, name: str, like: str | None, changes: Mapping[str, Any]
) -> SpaceSettings:
    known = PRESETS | existing
    if like not in (None, *known):
        message = option("like") + f" takes one of {', '.join(known)}, not {like!r}."
        raise UsageError(message, parameter="like", value=like, suggestions=known)
    if name not in known and not (like or changes.keys() - {"memory"}):
        raise UsageError(
            f"There is no space or preset {name!r}. Choose from {', '.join(known)},"
            " or give a new space its settings."
        )
    base = PRESETS[like] if like in PRESETS else known.get(like or name, PRESETS["default"])
    # `like` changes how a space is computed, and not its budget or its text.
    base = replace(base, memory=existing.get(name, existing["default"]).memory)
    if name in existing:
        base = replace(base, where=existing[name].where)
    if "window" in changes.get("contexts", "") and "window" not in base.contexts:
        base = replace(base, window=PRESETS["bow"].window)
    if changes.get("dimensions") == 0 and base.dimensions:
        base = replace(base, max_contexts=PRESETS["bow"].max_contexts)
    return base


def _check(name: str, settings: SpaceSettings, changes: Mapping[str, Any]) -> None:
    # Other commands take a preset's name to mean the whole corpus.
    if name in PRESETS and settings.where is not None:
        raise _needs_own_name(settings.where, name)
    if name in STANDARD_SPACES and not settings.dimensions:
        raise UsageError(
            f"`rank` needs {name!r} reduced. Use another " + option("space") + " name."
        )
    for setting in sorted(changes.keys() & {"window", "path_length", "path_value"}):
        if setting.startswith("path") != (settings.contexts == "path"):
            raise UsageError(
                option(setting)
                + f" does not apply to {settings.contexts} contexts. See "
                + option("contexts")
                + ".",
                parameter=setting,
            )


def _needs_own_name(where: str, preset: str = "default") -> UsageError:
    like = None if preset == "default" else preset
    return UsageError(
        f"The space {preset!r} is always of the whole corpus. Give a subcorpus a name of its own: "
        + command("build", space="NAME", like=like, where=where)
        + "."
    )
