"""What a run has to tell the user: skipped files and records, warnings and notes."""

from collections import Counter

from semdb.errors import InputError
from semdb.progress import Progress

FILES_TO_NAME = 10
_WARNINGS_PER_FILE = 20


class _StrictStop(InputError):
    """Ends a strict run. Its message names the file already."""


class RunLog:
    def __init__(self, progress: Progress, *, strict: bool) -> None:
        self.progress, self._strict = progress, strict
        self.skips: Counter[str] = Counter()
        self.problems: list[str] = []
        self.notes: list[str] = []
        self.warnings: list[str] = []

    def skip(self, file: object, reason: str, *, harmless: bool = False) -> None:
        """Name a file or record that is left out, or stop a strict run there."""
        if self._strict and not harmless:
            raise _StrictStop(f"{file}: " + reason)
        self.skips[str(file)] += 1
        if self.skips[str(file)] <= _WARNINGS_PER_FILE:
            self.problems.append(f"{file}: " + reason)
            self.progress.warn(f"Skipped {file}: " + reason)
        elif self.skips[str(file)] == _WARNINGS_PER_FILE + 1:
            self.progress.warn(f"Skipping more of {file} without naming each place.")

    def skip_failed(self, file: object, error: InputError) -> None:
        if isinstance(error, _StrictStop):
            raise error
        self.skip(file, error.message)

    def warn(self, message: str) -> None:
        """Say it now, since a run may take all night, and keep it for the report."""
        self.progress.warn("Warning: " + message)
        self.warnings.append(message)
