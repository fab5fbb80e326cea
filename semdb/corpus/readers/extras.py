"""Readers whose libraries come with the `documents` extra."""

import importlib.util

from semdb.errors import InputError, missing_extra


def require(module: str, format_name: str) -> None:
    if importlib.util.find_spec(module) is None:
        raise InputError(str(missing_extra(f"reading {format_name}", "documents")))
