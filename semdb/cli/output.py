"""An answer as a table, JSON or CSV."""

import json
import sys
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from semdb.cli.options import FormatName
from semdb.cli.terminal import complain
from semdb.cli.wording import for_shell


def emit(result: Any, format_name: FormatName, draw: Callable[[Any], None]) -> None:
    """Print a result by `draw`, as JSON or as CSV. Notes go to standard error."""
    if format_name == "json":
        print(json.dumps(worded(asdict(result)), indent=2))
    elif format_name == "csv":
        replace(result, **worded(vars(result))).write_csv(sys.stdout)
    else:
        draw(result)
    sys.stdout.flush()
    for note in getattr(result, "notes", ()):
        complain("Note: " + note)


def worded(value: Any) -> Any:
    """Plain data, with the messages in it worded for the shell."""
    if isinstance(value, dict):
        return {key: worded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [worded(item) for item in value]
    return for_shell(value) if isinstance(value, str) else value
