"""Paths as a Unix shell would hand them over, since the shells of Windows leave them as typed.

Typer can do this, but for every argument, and the `c*` of `words` is no file name.
"""

import glob
import os
from collections.abc import Callable
from functools import wraps
from inspect import unwrap
from pathlib import Path
from typing import Any

import typer


def expand_paths_of(app: typer.Typer) -> None:
    for command in app.registered_commands:
        command.callback = command.callback and _expanding(unwrap(command.callback))
    for group in app.registered_groups:
        if group.typer_instance:
            expand_paths_of(group.typer_instance)


def _expanding(command: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(command)
    def run(**arguments: Any) -> Any:
        return command(**{name: _expanded(value) for name, value in arguments.items()})

    return run


def _expanded(value: Any) -> Any:
    """A pattern stands for files only where several may be given."""
    if isinstance(value, list) and all(isinstance(item, Path) for item in value):
        return [match for path in value for match in _matches(_expanded(path))]
    # Unlike Path's, this leaves a name such as Word's ~$notes.docx alone.
    return Path(os.path.expanduser(value)) if isinstance(value, Path) else value  # noqa: PTH111


def _matches(path: Path) -> list[Path]:
    found = [] if os.path.lexists(path) else glob.glob(str(path), recursive=True)  # noqa: PTH207
    return sorted(map(Path, found)) or [path]
