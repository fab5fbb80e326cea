"""How long jobs report on themselves."""


class Progress:
    """Hears about a job and does nothing. Subclass it to show progress."""

    def stage(self, name: str, total: float | None = None) -> None:
        """A stage begins, with `total` units of work if that is known."""

    def advance(self, amount: float, tokens: int = 0) -> None:
        """Some more units are done, which held this many tokens."""

    def warn(self, message: str) -> None:
        """Something that the user should know, and that does not stop the job."""


SILENT = Progress()
