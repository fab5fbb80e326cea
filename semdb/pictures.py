"""Pictures as files, by matplotlib, which is an extra."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from semdb.errors import missing_extra

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@contextmanager
def picture(path: Path, **options: Any) -> Iterator["Figure"]:
    """A figure to draw on, which is then saved. Text with dollar signs stays text."""
    try:
        from matplotlib import rc_context  # noqa: PLC0415 (an optional extra)
        from matplotlib.figure import Figure  # noqa: PLC0415
    except ImportError:
        raise missing_extra("Drawing", "plot") from None

    with rc_context({"text.parse_math": False, "svg.fonttype": "none", "font.size": 10}):
        figure = Figure(dpi=120, **options)
        yield figure
        figure.savefig(path)
