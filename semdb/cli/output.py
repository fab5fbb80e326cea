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
        print(json.dumps(for_shell(asdict(result)), indent=2))
    elif format_name == "csv":
        replace(result, **for_shell(vars(result))).write_csv(sys.stdout)
    else:
        draw(result)
    sys.stdout.flush()
    for note in getattr(result, "notes", ()):
        complain("Note: " + note)
