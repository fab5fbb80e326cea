"""How long jobs report on themselves."""

from collections.abc import Iterator
from contextlib import contextmanager


class Progress:
    """Hears about a job and does nothing. Subclass it to show progress."""

    def stage(self, name: str, total: float | None = None) -> None:
        """A stage begins, with `total` units of work if that is known."""

    def advance(self, amount: float, tokens: int = 0) -> None:
        """Some more units are done, which held this many tokens."""

    def warn(self, message: str) -> None:
        """Something that the user should know, and that does not stop the job."""

    @contextmanager
    def interlude(self, name: str, total: float | None = None) -> Iterator[None]:
        """A stage that may fall in the middle of another, as a download does."""
        self.stage(name, total)
        yield


class ResumingProgress(Progress):
    """Passes all on to a listener, and after an interlude tells it again of the stage in hand."""

    def __init__(self, listener: Progress) -> None:
        self._listener = listener
        self._stage: tuple[str, float | None] | None = None
        self._done = 0.0

    def begin_job(self) -> None:
        self._stage = None

    def stage(self, name: str, total: float | None = None) -> None:
        self._stage, self._done = (name, total), 0.0
        self._listener.stage(name, total)

    def advance(self, amount: float, tokens: int = 0) -> None:
        self._done += amount
        self._listener.advance(amount, tokens)

    def warn(self, message: str) -> None:
        self._listener.warn(message)

    @contextmanager
    def interlude(self, name: str, total: float | None = None) -> Iterator[None]:
        stage, done = self._stage, self._done
        self.stage(name, total)
        yield
        self.stage(*stage or ("Working", None))
        if stage and done:
            self.advance(done)


SILENT = Progress()
